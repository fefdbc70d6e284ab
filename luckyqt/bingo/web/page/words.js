// Putting the game into the guest's language, for the eye and for a screen reader.

const TEXTS = JSON.parse(document.getElementById("texts").textContent);
const NUMBERS = new Intl.NumberFormat(document.documentElement.lang);
const MOST_NAMES = 4;
const MOST_ANNOUNCEMENTS = 6;

export function say(key, values = {}) {
  return TEXTS[key].replace(/\{(\w+)\}/g, (_, name) =>
    typeof values[name] === "number" ? NUMBERS.format(values[name]) : values[name],
  );
}

export function patternTitle({ name, title }) {
  return TEXTS[`pattern ${name} ${title}`] ?? title;
}

// Data only ever reaches the page as text, never as markup.
export function element(tag, className = "", text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

// Rewriting the same words would have a screen reader lose its place.
export function write(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

export function setAttribute(target, name, value) {
  if (target.getAttribute(name) !== String(value)) target.setAttribute(name, value);
}

export function label(target, name) {
  setAttribute(target, "aria-label", name);
}

export function announce(text) {
  const announcer = document.getElementById("announcer");
  announcer.append(element("p", "", text));
  if (announcer.children.length > MOST_ANNOUNCEMENTS) announcer.firstElementChild.remove();
}

export function refusalText({ code, limit, message }) {
  return `refused_${code}` in TEXTS ? say(`refused_${code}`, { limit }) : message;
}

export function prizeText(prize) {
  return prize ? say("prize", { prize }) : "";
}

// A paper winner's name comes in English, as `paper_names.py` makes it.
export function winnerName({ name }) {
  const [, alone, holder, number] = name.match(/^Card (\d+)$|^(.+) \(card (\d+)\)$/) ?? [];
  if (alone) return say("card", { number: alone });
  return holder ? say("holder", { name: holder, number }) : name;
}

function namesOf(winners) {
  const names = winners.slice(0, MOST_NAMES).map(winnerName).join(", ");
  const count = winners.length - MOST_NAMES;
  return count > 0 ? say("more_names", { names, count }) : names;
}

export function outcome({ winners }, hasWon) {
  if (!winners.length) return say("nobody_won");
  const mine = winners.length > 1 ? "you_share" : "you_won";
  return say(hasWon ? mine : "others_won", { names: namesOf(winners) });
}

function lastOutcome({ winners }) {
  return say(winners.length ? "last_won" : "last_not_won", { names: namesOf(winners) });
}

// The one thing most worth telling, if any, and its tone.
export function notice(guest, maximum) {
  const { phase, paused, result } = guest.status;
  if (guest.isAway) return [refusalText(guest.refusal), "plain"];
  if (guest.isLost) return [say(guest.claim ? "claim_waits" : "reconnecting"), "bad"];
  if (phase === "closed") return [say("no_more_games"), "plain"];
  if (phase === "over") return [say("stay_seated"), "plain"];
  if (phase === "checking") {
    const others = guest.canClaim ? "checking" : "checking_others";
    return [say(guest.claim?.isTrue ? "checking_yours" : others), "good"];
  }
  if (guest.remark === "too_late") return [say("too_late"), "plain"];
  if (guest.remark === "warned" && !guest.isOut) {
    return [say("warned", { count: guest.warnings, maximum }), "bad"];
  }
  if (result && !result.ends_game) {
    const pattern = patternTitle(guest.stage.pattern);
    const next = guest.canClaim ? say("play_on", { pattern }) : "";
    return [`${outcome(result, guest.hasWon)} ${next}`.trim(), "good"];
  }
  if (guest.isOut) return [say("out"), "bad"];
  if (paused) return [say("paused"), "plain"];
  if (!guest.isDealtIn) return [say("queued"), "plain"];
  if (guest.isInPlay) return ["", "plain"];
  const opening = result ? lastOutcome(result) : say("welcome", guest.seat);
  return [`${opening} ${say(phase === "countdown" ? "countdown" : "waiting")}`, "plain"];
}
