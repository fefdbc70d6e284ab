// The screen that a seated guest plays on.

import {
  ballName,
  CardView,
  colourOf,
  sameCards,
  squaresOf,
  waysToCome,
  winningSquares,
} from "./cards.js";
import { BigBall, Board, PatternPicture, showRecentCalls } from "./display.js";
import { MAX_WARNINGS } from "./guest.js";
import {
  announce,
  element,
  label,
  notice,
  outcome,
  patternTitle,
  prizeText,
  say,
  setAttribute,
  winnerName,
  write,
} from "./words.js";

const MOST_WINNING_CARDS = 4;
const CONFETTI = 48;
const SECOND_TAP_MS = 500;

const part = (id) => document.getElementById(id);

export class Hall {
  constructor(guest) {
    this.guest = guest;
    this.ball = new BigBall(part("ball"));
    this.board = new Board(part("board-lamps"), part("board-words"));
    this.pattern = new PatternPicture(part("pattern"));
    this.plainTitle = document.title;
    this.cards = [];
    this.views = [];
    this.told = {};
    const actions = {
      bingo: () => guest.callBingo(),
      "come-back": () => guest.arrive(),
      "auto-mark": () => guest.choose({ autoMark: !guest.choices.autoMark }),
      "small-cards": () => guest.choose({ smallCards: !guest.choices.smallCards }),
      "show-board": () => this.openBoard(!this.isBoardOpen),
      leave: () => this.askToLeave(true),
      stay: () => this.askToLeave(false),
      go: () => {
        this.askToLeave(false);
        guest.leave();
      },
    };
    for (const [id, action] of Object.entries(actions)) part(id).addEventListener("click", action);
  }

  show(newBalls) {
    const { status, statusAt } = this.guest;
    const focused = document.activeElement;
    const isOver = ["over", "closed"].includes(status.phase);
    write(part("title"), status.title || this.plainTitle);
    // After the last game the host has put its balls away, and the result still has them.
    const called = isOver && status.result ? { ...status, balls: status.result.balls } : status;
    this.ball.show(called, statusAt);
    this.board.show(called);
    showRecentCalls(part("recent"), called);
    this.showCall(called.balls.length, isOver);
    this.tellBalls(newBalls);
    this.showCards(isOver);
    this.showResult(isOver);
    this.showGoal(isOver);
    this.showStanding();
    this.showControls();
    // New cards, or a button that has gone, would leave a screen reader at the top of the page.
    if (focused !== document.body && !focused.getClientRects().length) this.takeFocus();
  }

  takeFocus() {
    part(part("goal").hidden ? "outcome" : "pattern-title").focus({ preventScroll: true });
  }

  tellBalls(balls) {
    const names = balls.map((number) => ballName(number, this.guest.status.plan.variant));
    if (names.length > 1) announce(say("missed", { balls: names.join(", ") }));
    else if (names.length) announce(names[0]);
  }

  tellOnce(topic, text) {
    if (text && text !== this.told[topic]) announce(text);
    this.told[topic] = text;
  }

  showCall(count, isOver) {
    const game = isOver ? "" : say("game", { number: this.guest.status.game });
    write(part("call"), count ? say("call", { count }) : game);
  }

  showGoal(isOver) {
    const { status, stage } = this.guest;
    const count = status.plan.stages.length;
    part("goal").hidden = isOver && Boolean(status.result);
    write(part("game-name"), status.plan.name);
    const pattern = patternTitle(stage.pattern);
    write(part("pattern-title"), pattern);
    write(part("prize"), prizeText(stage.prize));
    write(part("stage"), count > 1 ? say("stage", { number: status.stage + 1, count }) : "");
    this.pattern.show(isOver && status.result ? status.result.pattern : stage.pattern);
    const goal = `${say("to_win", { pattern })} ${prizeText(stage.prize)}`;
    this.tellOnce("goal", isOver ? "" : goal);
  }

  showCards(isOver) {
    const { guest } = this;
    const { cards, seat, hasWon } = guest;
    const { result } = guest.status;
    if (!sameCards(cards, this.cards)) {
      if (cards.length && this.cards.length) announce(say("new_cards"));
      this.cards = cards;
      this.views = cards.map((card, index) => {
        const name = say("card", { number: index + 1 });
        return new CardView(card, name, (number) => guest.toggleMark(index, number));
      });
      part("cards").replaceChildren(...this.views.map((view) => view.element));
      window.scrollTo(0, 0);
    }
    // A square that only a later stage wants must still look worth marking.
    const wanted = squaresOf(isOver && result ? result.pattern.ways : waysToCome(guest.status));
    this.views.forEach((view, index) => {
      const winning = hasWon
        ? winningSquares(cards[index], result.balls, result.pattern)
        : new Set();
      view.show(seat.marks[index], winning, wanted);
    });
    const canShrink = cards.length > 1 && this.views[0].variant === 75;
    part("small-cards").hidden = !canShrink;
    part("cards").hidden = !cards.length;
    part("cards").classList.toggle("several", cards.length > 1);
    part("cards").classList.toggle("tickets", this.views[0]?.variant === 90);
    part("cards").classList.toggle("small", canShrink && guest.choices.smallCards);
  }

  showResult(isOver) {
    const { status, hasWon } = this.guest;
    const isPast = status.result?.ends_game && !isOver;
    const result = isPast ? null : status.result;
    const shown = JSON.stringify([result, hasWon]);
    if (shown === this.shownResult) return;
    this.shownResult = shown;
    part("result").hidden = !result;
    if (!result) return;

    part("result").classList.toggle("mine", hasWon);
    write(part("outcome"), outcome(result, hasWon));
    const prize = result.winners.length ? prizeText(result.prize) : "";
    part("won-with").replaceChildren(
      element("span", "", patternTitle(result.pattern)),
      element("span", "", prize),
    );
    const winners = result.winners.slice(0, MOST_WINNING_CARDS);
    part("winning-cards").replaceChildren(...winners.map((winner) => winningCard(winner, result)));
    if (hasWon) celebrate();
    if (result.ends_game) {
      part("cards").before(part("result"));
      announce(`${outcome(result, hasWon)} ${prize}`);
      this.openBoard(false);
      window.scrollTo(0, 0);
    } else {
      // Play goes on, so no square may move under a finger. The notice names the winner.
      part("cards").after(part("result"));
    }
  }

  showStanding() {
    const { warnings, seat } = this.guest;
    const [text, tone] = notice(this.guest, MAX_WARNINGS);
    write(part("notice"), text);
    part("notice").className = `notice ${tone}`;
    this.tellOnce("notice", text);
    label(part("warnings"), say("warnings", { count: warnings, maximum: MAX_WARNINGS }));
    [...part("warnings").children].forEach((lamp, index) => {
      lamp.classList.toggle("lit", index < warnings);
    });
    write(part("playing-as"), say("playing_as", seat));
  }

  showControls() {
    const { status, choices, canClaim, isAway, refusal } = this.guest;
    part("bingo").hidden = isAway;
    // Not `disabled`, which would drop the focus.
    setAttribute(part("bingo"), "aria-disabled", !canClaim);
    part("come-back").hidden = !isAway;
    write(part("come-back"), say(refusal?.code === "replaced" ? "play_here" : "join_again"));
    part("auto-mark").hidden = !status.auto_mark;
    setAttribute(part("auto-mark"), "aria-pressed", choices.autoMark);
    setAttribute(part("small-cards"), "aria-pressed", choices.smallCards);
  }

  // The board lies under the cards, and can be brought up to wherever the guest has scrolled.
  openBoard(isOpen) {
    this.isBoardOpen = isOpen;
    part(isOpen ? "drawer" : "shelf").append(part("board"));
    setAttribute(part("show-board"), "aria-pressed", isOpen);
  }

  askToLeave(isAsking) {
    part("leaving").hidden = !isAsking;
    part("extras").hidden = isAsking;
    part(isAsking ? "stay" : "leave").focus();
    if (!isAsking) return;
    window.scrollTo(0, document.body.scrollHeight);
    // The answer comes up under the finger that asked, where a double tap would hit it.
    part("go").disabled = true;
    setTimeout(() => part("go").removeAttribute("disabled"), SECOND_TAP_MS);
  }
}

function winningCard(winner, { balls, pattern }) {
  const { card } = winner;
  const name = winnerName(winner);
  const view = new CardView(card, say("winner", { name }));
  const winning = winningSquares(card, balls, pattern);
  view.show(balls, winning, winning);
  const figure = element("figure", `of-${view.variant}`);
  figure.append(view.element, element("figcaption", "", name));
  return figure;
}

function celebrate() {
  const pieces = Array.from({ length: CONFETTI }, (_, index) => {
    const piece = element("i", index % 3 ? colourOf(index) : "gold");
    piece.style.left = `${Math.random() * 100}%`;
    piece.style.animationDelay = `${Math.random() * 1.5}s`;
    piece.style.animationDuration = `${2 + Math.random() * 1.5}s`;
    return piece;
  });
  part("confetti").replaceChildren(...pieces);
}
