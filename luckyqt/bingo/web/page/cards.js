// Cards of both kinds: their columns, what wins on them, and how they are drawn.

import { element, label, say, setAttribute } from "./words.js";

export const LETTERS = "BINGO";

const STEPS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

export function columnOf(number, variant) {
  return variant === 75 ? Math.floor((number - 1) / 15) : Math.min(8, Math.floor(number / 10));
}

export function colourOf(column) {
  return `colour-${column % LETTERS.length}`;
}

export function letterOf(number, variant) {
  return variant === 75 ? LETTERS[columnOf(number, variant)] : "";
}

export function ballName(number, variant) {
  return `${letterOf(number, variant)} ${number}`.trim();
}

export function sameCards(one, other) {
  return JSON.stringify(one) === JSON.stringify(other);
}

// Squares are kept in sets as "row,column".
export function squaresOf(ways) {
  return new Set(ways.flat().map(String));
}

export function waysToCome({ plan, stage }) {
  return plan.stages.slice(stage).flatMap(({ pattern }) => pattern.ways);
}

// Empty unless the card wins.
export function winningSquares(card, balls, { ways, need }) {
  const isCovered = ([row, column]) =>
    card[row]?.[column] === 0 || balls.includes(card[row]?.[column]);
  const complete = ways.filter((way) => way.every(isCovered));
  return squaresOf(complete.length >= need ? complete : []);
}

export class CardView {
  // Without `tapped`, the card is only to look at.
  constructor(card, name, tapped) {
    this.variant = card.length === 5 ? 75 : 90;
    this.squares = [];
    this.element = group(`card plate of-${this.variant}`, name);
    if (this.variant === 75) this.element.append(heads());
    card.forEach((numbers, row) => {
      const line = group("row", say("row", { row: row + 1 }));
      line.append(...numbers.map((number, column) => this.addSquare(number, row, column, tapped)));
      this.element.append(line);
    });
    if (!tapped) return;
    this.buttons = this.squares.filter(({ number }) => number);
    this.buttons[0].view.tabIndex = 0;
    this.element.addEventListener("keydown", (event) => this.move(event));
  }

  addSquare(number, row, column, tapped) {
    if (!number && this.variant === 90) return element("span", `blank ${colourOf(column)}`);
    const isButton = Boolean(tapped && number);
    const look = `square ${colourOf(column)} ${number ? `dab-${number % 3}` : "free"}`;
    const view = element(isButton ? "button" : "span", look);
    view.append(element("span", "", number || say("free")));
    if (isButton) {
      view.tabIndex = -1; // A card is one stop for Tab, and arrows move within it.
      view.addEventListener("click", () => tapped(number));
    } else {
      view.setAttribute("role", "img");
    }
    this.squares.push({ view, number, row, column, isButton });
    return view;
  }

  // `wanted` are the squares that the pattern can use.
  show(marks, winning, wanted) {
    for (const { view, number, row, column, isButton } of this.squares) {
      const place = `${row},${column}`;
      const isMarked = !number || marks.includes(number);
      const square = number ? ballName(number, this.variant) : say("free_square");
      view.classList.toggle("marked", isMarked);
      view.classList.toggle("winning", winning.has(place));
      view.classList.toggle("spare", !wanted.has(place));
      label(view, winning.has(place) ? say("winning_square", { square }) : square);
      if (isButton) setAttribute(view, "aria-pressed", isMarked);
    }
  }

  move(event) {
    const from = this.buttons.find(({ view }) => view === event.target);
    if (!from || !(event.key in STEPS)) return;
    event.preventDefault();
    const [down, across] = STEPS[event.key];
    const ahead = this.buttons.filter(
      ({ row, column }) =>
        Math.sign(row - from.row) === down && Math.sign(column - from.column) === across,
    );
    const to = down + across > 0 ? ahead.shift() : ahead.pop();
    if (!to) return;
    for (const { view } of this.buttons) view.tabIndex = view === to.view ? 0 : -1;
    to.view.focus();
  }
}

function group(className, name) {
  const view = element("div", className);
  view.setAttribute("role", "group");
  label(view, name);
  return view;
}

function heads() {
  const row = element("div", "row");
  row.setAttribute("aria-hidden", "true");
  row.append(...[...LETTERS].map((letter, n) => element("span", `head ${colourOf(n)}`, letter)));
  return row;
}
