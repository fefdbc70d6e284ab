// The caller's displays: the big ball, the last calls, the board and the pattern.

import { ballName, colourOf, columnOf, LETTERS, letterOf, squaresOf, waysToCome } from "./cards.js";
import { element, label, patternTitle, say, write } from "./words.js";

const RECENT_CALLS = 4;
const NEXT_WAY_MS = 1400;

const stillness = matchMedia("(prefers-reduced-motion: reduce)");

export function ball(colour, heading, face) {
  const paper = element("span", "paper");
  paper.append(element("small", "", heading), element("b", "", face));
  const view = element("span", `ball ${colour}`);
  view.append(paper);
  return view;
}

function colourOfBall(number, variant) {
  return colourOf(columnOf(number, variant));
}

export class BigBall {
  constructor(view) {
    this.view = view;
  }

  // `since` is when the status came, which its countdown runs from.
  show(status, since) {
    clearTimeout(this.timer);
    const { variant } = status.plan;
    const number = status.balls[status.balls.length - 1];
    if (status.phase === "countdown") {
      const left = status.seconds_left * 1000 - (status.paused ? 0 : Date.now() - since);
      const seconds = Math.max(0, Math.ceil(left / 1000));
      const minutes = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
      const time = seconds < 60 ? String(seconds) : minutes;
      this.put("gold timer", say("starts_in"), time, say("starts_in_time", { time }));
      if (left > 0 && !status.paused) {
        this.timer = setTimeout(() => this.show(status, since), left % 1000 || 1000);
      }
    } else if (number) {
      const name = say("current_ball", { ball: ballName(number, variant) });
      this.put(`${colourOfBall(number, variant)} rolling`, letterOf(number, variant), number, name);
    } else {
      this.put(
        "gold worded",
        "",
        status.phase === "closed" ? LETTERS : say("ready"),
        say("none_called"),
      );
    }
  }

  put(look, heading, face, name) {
    if (this.shown === `${name} ${face}`) return;
    this.shown = `${name} ${face}`;
    label(this.view, name);
    this.view.replaceChildren(ball(look, heading, face));
  }
}

export function showRecentCalls(view, { balls, plan: { variant } }) {
  const calls = balls.slice(-RECENT_CALLS - 1, -1).reverse();
  if (view.dataset.calls === String(calls)) return;
  view.dataset.calls = calls;
  view.replaceChildren(
    ...calls.map((number) => element("li", `sphere ${colourOfBall(number, variant)}`, number)),
  );
}

export class Board {
  constructor(lamps, words) {
    Object.assign(this, { lamps, words });
  }

  build(variant) {
    this.variant = variant;
    this.numbers = Array.from({ length: variant }, (_, index) => element("span", "", index + 1));
    this.lamps.className = `of-${variant}`;
    if (variant === 90) {
      this.lamps.replaceChildren(...this.numbers);
      return;
    }
    const bands = [...LETTERS].map((letter, column) => {
      const band = element("div", `band ${colourOf(column)}`);
      const numbers = element("div", "numbers");
      numbers.append(...this.numbers.slice(column * 15, column * 15 + 15));
      band.append(element("b", "head", letter), numbers);
      return band;
    });
    this.lamps.replaceChildren(...bands);
  }

  show({ balls, plan, stage }) {
    const { variant } = plan;
    if (variant !== this.variant) this.build(variant);
    const needsABall = ([row, column]) => variant === 90 || row !== 2 || column !== 2;
    const squares = waysToCome({ plan, stage }).flat().filter(needsABall);
    const used = new Set(squares.map(([, column]) => column));
    this.numbers.forEach((view, index) => {
      const column = columnOf(index + 1, variant);
      const call = balls.indexOf(index + 1);
      const uncalled = plan.skip_unused && !used.has(column) ? "skipped" : "";
      const called = call === balls.length - 1 ? "sphere newest" : "sphere";
      view.className = `number ${colourOf(column)} ${call < 0 ? uncalled : called}`;
    });
    const names = [...balls].sort((a, b) => a - b).map((number) => ballName(number, variant));
    write(this.words, names.join(", ") || say("none_called"));
  }
}

export class PatternPicture {
  constructor(view) {
    this.view = view;
  }

  show(pattern) {
    if (JSON.stringify(pattern) === this.shown) return;
    this.shown = JSON.stringify(pattern);
    const [rows, columns] = pattern.variant === 75 ? [5, 5] : [3, 9];
    const bulbs = Array.from({ length: rows * columns }, () => element("i"));
    this.view.className = `plate of-${pattern.variant}`;
    this.view.replaceChildren(...bulbs);
    label(this.view, describe(pattern));

    const { ways, need } = pattern;
    let first = 0;
    const lightNext = () => {
      const lit = squaresOf([...ways, ...ways].slice(first, first + need));
      bulbs.forEach((bulb, n) => {
        bulb.classList.toggle("lit", lit.has(`${Math.floor(n / columns)},${n % columns}`));
      });
      first = (first + 1) % ways.length;
    };
    lightNext();
    clearInterval(this.timer);
    if (ways.length > need) {
      this.timer = setInterval(() => stillness.matches || lightNext(), NEXT_WAY_MS);
    }
  }
}

// A host can draw any pattern, so its title alone may not tell someone who cannot see it.
function describe(pattern) {
  const { ways, need } = pattern;
  const example = ways.slice(0, need).flat();
  const rows = [...new Set(example.map(([row]) => row))].sort().map((row) => {
    const columns = new Set(example.filter(([r]) => r === row).map(([, column]) => column + 1));
    return say("squares_of_row", { row: row + 1, columns: [...columns].sort().join(", ") });
  });
  const squares = rows.join(" ");
  const shape = ways.length > need ? say("for_example", { squares }) : squares;
  return `${say("to_win", { pattern: patternTitle(pattern) })} ${shape}`;
}
