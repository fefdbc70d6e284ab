"""`kind = "lines"`: runs of a symbol along each payline."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from luckyqt import Note, Pay, Paytable, Prize, Problem, tr
from luckyqt.fastforms import Automaton, FastLineRule, LineCounter

from ._counts import ByCount, pays_problems, refuse, run_prizes
from ._line_automata import LineSteps
from ._line_counter import line_counter
from ._prepared import Prepared
from ._runs import COMBINED, NO_PAY, Combine, Direction, RunPay, Runs
from ._wild_notes import wild_notes
from ._wilds import Wild, WildMultiplier, factors_of, wild_problems, wilds_of
from ._words import stand_ins


@dataclass(frozen=True)
class Lines(FastLineRule, Prepared[Runs]):
    kind = "lines"
    original_keys = ("pays", "wild", "wild_multiplier", "direction")

    pays: dict[str, ByCount]
    wild: Wild = None
    wild_multiplier: WildMultiplier = 1
    direction: Direction = "left"
    combine: Combine = "largest"

    def pay(self, line: tuple[str, ...]) -> list[Pay]:
        runs = self._prepared
        if self.direction == "anywhere":
            return _best_run(runs, line)
        left = runs.opening(line)
        pays = [_placed(left, 0)] if left.credits else []
        if self.direction == "both" and left.length < len(line):
            right = runs.opening(line[::-1])
            if right.credits:
                pays.append(_placed(right, len(line) - right.length))
        return pays

    def _prepare(self) -> Runs:
        return Runs(self.pays, factors_of(self.wild, self.wild_multiplier), self.combine)

    def automata(self, paytable: Paytable) -> list[Automaton[str, str, Any]]:
        named = self.line_counter(paytable) is None
        return [LineSteps(self._prepared, len(paytable.reels), named).automaton(self.direction)]

    def line_counter(self, paytable: Paytable) -> LineCounter | None:
        reels, symbols = len(paytable.reels), len(paytable.symbols)
        return line_counter(self._prepared, self.direction, reels, symbols)

    def describe(self) -> str:
        wilds = factors_of(self.wild, self.wild_multiplier)
        sentences, factors = [self._how_it_pays(), *stand_ins(wilds)], {*wilds.values()}
        if len(factors) == 1 and self.combine == "largest":
            sentences += [tr("Such a win counts × {factor}.", factor=f) for f in factors - {1}]
        else:
            sentences += [
                tr("A win with “{wild}” counts × {factor:,}.", wild=wild, factor=factor)
                for wild, factor in wilds.items()
                if factor > 1
            ]
            sentences += self._how_wilds_combine()
        return " ".join(sentences)

    def help_notes(self, paytable: Paytable) -> Iterable[Note]:
        how = Note(" ".join([self._how_it_pays(), *self._how_wilds_combine()]))
        return [how, *wild_notes(paytable, self.pays, self.wild, self._what_a_wild_adds)]

    def _what_a_wild_adds(self, wild: str) -> Iterator[str]:
        wilds = factors_of(self.wild, self.wild_multiplier)
        if wilds[wild] > 1:
            yield tr("It multiplies a win that it helps by {factor:,}.", factor=wilds[wild])
        if wild == next(iter(wilds)) and any(self.pays.get(wild, {}).values()):
            if len(wilds) > 1:
                yield tr(
                    "Any mix of wilds at the start of a run pays as this one, if that is more."
                )
            else:
                yield tr("Wilds at the start of a run pay their own prize, if that is more.")
            if max(wilds.values()) > 1:
                yield tr("Wilds do not multiply that prize.")

    def _how_it_pays(self) -> str:
        return {
            "left": tr("Runs on a payline pay from the left."),
            "both": tr("Runs on a payline pay from the left and from the right."),
            "anywhere": tr("The best run on a payline pays, wherever it starts."),
        }[self.direction]

    def _how_wilds_combine(self) -> Iterator[str]:
        factors = {*factors_of(self.wild, self.wild_multiplier).values()} - {1}
        if not factors:
            return
        if self.combine == "product":
            yield tr("With several wilds in a run, their multipliers are multiplied together.")
        elif self.combine == "sum":
            yield tr("With several wilds in a run, their multipliers are added up.")
        elif len(factors) > 1:
            yield tr("With several wilds in a run, only the largest multiplier counts.")
        else:
            yield tr("A run is multiplied only once, however many wilds it has.")

    def named_symbols(self) -> Iterable[str]:
        return [*self.pays, *wilds_of(self.wild)]

    def check(self, paytable: Paytable) -> None:
        problems = [*wild_problems(self.wild, self.wild_multiplier), *pays_problems(self.pays)]
        if self.combine not in COMBINED:
            problems.append(Problem(("combine",), tr('must be "largest", "product" or "sum".')))
        refuse(*problems)

    def prizes(self, paytable: Paytable) -> Iterable[Prize]:
        unpaid = wilds_of(self.wild)[1:]
        pays = {symbol: table for symbol, table in self.pays.items() if symbol not in unpaid}
        return run_prizes(pays, len(paytable.reels))


def _best_run(runs: Runs, line: tuple[str, ...]) -> list[Pay]:
    best, best_start = NO_PAY, 0
    for start in range(len(line)):
        run = runs.opening(line[start:])
        if run.credits and run.rank >= best.rank:
            best, best_start = run, start
    return [_placed(best, best_start)] if best.credits else []


def _placed(run: RunPay, start: int) -> Pay:
    return Pay(run.credits, run.name, range(start, start + run.length))
