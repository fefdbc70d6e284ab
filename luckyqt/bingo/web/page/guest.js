// One guest's seat: what the host has said, the marks, the claims, and what outlasts a reload.

import { sameCards, winningSquares } from "./cards.js";
import { Link } from "./link.js";

export const MAX_WARNINGS = 3;

const DOUBLE_TAP_MS = 1500;
// Longer than the host waits for others to share a win, which may be its only answer.
const ANSWER_MS = 4000;
const REMARK_MS = 6000;
const QUIET_IN_PLAY_MS = 20000;
const QUIET_MS = 60000;
const THIS_TAB = Math.random();

// Storage throws when it is full or forbidden. The game then lasts as long as the page does.
function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(`bingo.${key}`));
  } catch {
    return null;
  }
}

function remember(key, value) {
  try {
    localStorage.setItem(`bingo.${key}`, JSON.stringify(value));
  } catch {
    // See above.
  }
}

function isNewestTab() {
  return (recall("tab") ?? THIS_TAB) === THIS_TAB;
}

export class Guest {
  // `changed` is called after anything that may show, with any balls that are new to the guest.
  constructor(changed) {
    this.changed = changed;
    this.choices = { name: "", cards: 1, autoMark: false, smallCards: false, ...recall("choices") };
    this.room = null; // The status that the join form goes by.
    this.stand();
  }

  stand() {
    this.link?.close();
    this.settleClaim();
    this.seat = null;
    this.status = null;
    this.refusal = null;
    this.remark = null;
    this.signatures = []; // None while queued.
    this.warnings = 0;
    this.isJoining = false;
    this.isLost = false;
    this.isAway = false; // The seat is in another tab, or the room has closed.
  }

  get stage() {
    return this.status.plan.stages[this.status.stage];
  }

  get isInPlay() {
    return ["calling", "checking"].includes(this.status?.phase);
  }

  get isDealtIn() {
    return this.signatures.length > 0;
  }

  get isOut() {
    return this.warnings >= MAX_WARNINGS;
  }

  get canClaim() {
    return this.isInPlay && this.isDealtIn && !this.isOut && !this.isAway;
  }

  get cards() {
    return this.isDealtIn || this.status.phase === "closed" ? this.seat.cards : [];
  }

  get hasWon() {
    const winners = this.status.result?.winners ?? [];
    return winners.some((winner) => this.cards.some((card) => sameCards(card, winner.card)));
  }

  // Coming and going

  arrive() {
    const kept = recall("seat");
    const isWhole = kept?.id && Array.isArray(kept.cards) && Array.isArray(kept.marks);
    if (isWhole) this.seat = kept;
    if (this.seat) this.connect();
    else this.lookIn();
  }

  lookIn(refusal = null) {
    this.stand();
    this.refusal = refusal;
    this.link = new Link({
      hello: () => ({ type: "listen" }),
      hear: (event) => {
        if (event.event === "status") this.room = event;
        else if (event.event === "refused") this.refusal ??= event;
        else return;
        // A host that refuses may yet open again, so only a status ends the asking.
        if (event.event === "status") this.link.close();
        this.changed();
      },
    });
    this.changed();
  }

  join(name, cards) {
    if (this.isJoining) return;
    this.choose({ name, cards });
    this.isJoining = true;
    this.connect();
  }

  connect() {
    this.link?.close();
    this.refusal = null;
    this.isAway = false;
    remember("tab", THIS_TAB);
    const { name, cards } = this.choices;
    this.link = new Link({
      hello: () =>
        this.seat
          ? { type: "resume", id: this.seat.id }
          : { type: "join", name, cards, stay: true },
      hear: (event) => this.hear(event),
      dropped: () => {
        this.isLost = true;
        this.changed();
      },
      mayConnect: () => this.mayConnect(),
      patience: () => (this.isInPlay && !this.status.paused ? QUIET_IN_PLAY_MS : QUIET_MS),
    });
    this.changed();
  }

  // A tab that slept through being replaced must not take the seat back from behind the new one.
  mayConnect() {
    if (!document.hidden || isNewestTab()) return true;
    this.refused({ code: "replaced" });
    this.changed();
    return false;
  }

  leave() {
    // A connection of its own keeps trying, so the seat is freed even if the Wi-Fi is down now.
    const { id } = this.seat;
    this.link.close();
    const farewell = new Link({
      hello: () => ({ type: "resume", id }),
      hear: () => {
        farewell.send({ type: "leave" });
        farewell.close();
      },
    });
    this.giveSeatUp();
  }

  giveSeatUp(refusal) {
    if (recall("seat")?.id === this.seat?.id) remember("seat", null);
    this.lookIn(refusal);
  }

  keepSeat() {
    if (this.seat && !this.isAway) remember("seat", this.seat);
  }

  // What the host says

  hear(event) {
    // There is nothing to show for these, as a status with the result comes next.
    if (event.event === "stage_won" || event.event === "game_over") this.settleClaim();

    if (event.event === "queued" || event.event === "joined") this.sit(event);
    else if (event.event === "status") this.follow(event);
    else if (event.event === "ball") this.status?.balls.push(event.number);
    else if (event.event === "warning") this.warn(event.warnings);
    else if (event.event === "ignored") this.claimIgnored();
    else if (event.event === "refused") this.refused(event);
    else return;
    if (event.event === "ball" && this.status) this.status.result = null;
    // Not after `joined`, when the balls may still be those of the game before.
    const news = ["status", "ball"].includes(event.event) ? this.takeBallsIn() : [];
    this.keepSeat();
    this.changed(news);
  }

  sit({ id, name, cards, signatures = [], warnings = 0 }) {
    this.seat = { cards: [], marks: [], ...this.seat, id, name };
    this.signatures = signatures;
    this.isJoining = false;
    if (cards && !sameCards(cards, this.seat.cards)) {
      this.seat.cards = cards;
      this.seat.marks = cards.map(() => []);
      this.remark = null;
      this.settleClaim();
    } else if (this.claim && warnings > this.warnings) {
      this.warn(warnings); // The claim got through, and only its answer was lost.
    }
    this.warnings = warnings;
  }

  follow(status) {
    this.status = status;
    this.statusAt = Date.now();
    this.isLost = false;
    if (this.claim && this.claim.socket !== this.link.socket) this.sendClaim();
  }

  takeBallsIn() {
    if (!this.seat || !this.status) return [];
    const { game, balls } = this.status;
    const heard = this.seat.game === game ? this.seat.heard : 0;
    Object.assign(this.seat, { game, heard: balls.length });
    this.markForGuest();
    return balls.slice(heard);
  }

  refused(refusal) {
    if (refusal.code === "replaced" && this.link.hasStray && isNewestTab()) {
      this.link.hasStray = false; // This tab has replaced itself, so there is nobody to yield to.
      this.link.retry();
    } else if (!["replaced", "closed"].includes(refusal.code)) {
      this.giveSeatUp(refusal);
    } else if (this.seat && this.status) {
      this.link.close();
      this.settleClaim();
      Object.assign(this, { refusal, isAway: true, isLost: false });
    } else {
      this.lookIn(refusal);
    }
  }

  warn(warnings) {
    this.warnings = warnings;
    this.settleClaim();
    this.makeRemark("warned");
  }

  makeRemark(remark) {
    this.remark = remark;
    clearTimeout(this.remarkTimer);
    this.remarkTimer = setTimeout(() => {
      this.remark = null;
      this.changed();
    }, REMARK_MS);
  }

  // What the guest does

  choose(choices) {
    remember("choices", Object.assign(this.choices, choices));
    this.markForGuest();
    this.keepSeat();
    this.changed();
  }

  toggleMark(index, number) {
    const marks = this.seat.marks[index];
    if (marks.includes(number)) marks.splice(marks.indexOf(number), 1);
    else marks.push(number);
    this.keepSeat();
    this.changed();
  }

  markForGuest() {
    const isWanted = this.choices.autoMark && this.status?.auto_mark;
    if (!isWanted || !this.isDealtIn || !(this.isInPlay || this.status.phase === "over")) return;
    this.seat.marks = this.seat.cards.map((card, index) => {
      const called = card.flat().filter((number) => this.status.balls.includes(number));
      return [...new Set([...this.seat.marks[index], ...called])];
    });
  }

  // Claims

  get winningCard() {
    const { pattern } = this.stage;
    return this.cards.findIndex((card) => winningSquares(card, this.status.balls, pattern).size);
  }

  callBingo() {
    if (!this.canClaim) return;
    const isTrue = this.winningCard >= 0;
    const isRepeat = this.claim || Date.now() - this.claimedAt < DOUBLE_TAP_MS;
    if (isTrue ? this.claim?.isTrue : isRepeat) return;
    this.claimedAt = Date.now();
    this.claim = { isTrue, stage: this.status.stage, socket: undefined };
    this.remark = null;
    if (this.link.isHeard && !this.isLost) this.sendClaim();
    else this.link.renew();
    this.changed();
  }

  sendClaim() {
    const { claim, seat, winningCard } = this;
    // What was right for a stage that has since ended would be crying wolf in this one.
    if (!this.canClaim || (claim.stage !== this.status.stage && winningCard < 0)) {
      this.dropClaim();
      return;
    }
    const counts = seat.marks.map((marks) => marks.length);
    const index = winningCard >= 0 ? winningCard : counts.indexOf(Math.max(...counts));
    const [card, signature] = [seat.cards[index], this.signatures[index]];
    this.link.send({ type: "claim", id: seat.id, card, signature });
    Object.assign(claim, { isTrue: winningCard >= 0, socket: this.link.socket });
    clearTimeout(this.claimTimer);
    this.claimTimer = setTimeout(() => this.link.renew(), ANSWER_MS);
  }

  claimIgnored() {
    // A true claim that was sent twice is ignored the second time, and still counts.
    if (this.status.phase === "checking" && this.claim?.isTrue) clearTimeout(this.claimTimer);
    else this.dropClaim();
  }

  dropClaim() {
    this.settleClaim();
    if (!this.hasWon) this.makeRemark("too_late");
  }

  settleClaim() {
    clearTimeout(this.claimTimer);
    this.claim = null;
  }
}
