"""`kind = "lines"`: runs of a symbol along each payline."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import Any

from luckyqt import Pay, Paytable, Prize, tr
from luckyqt.fastforms import Automaton, FastLineRule, LineCounter

from ._counts import (
    MAX_MULTIPLIER,
    ByCount,
    pays_problems,
    range_problems,
    reached,
    refuse,
    run_name,
    run_prizes,
)
from ._line_automata import LineSteps
from ._line_counter import RunCounter
from ._runs import Direction, Run, RunPay


@dataclass(frozen=True)
class Lines(FastLineRule):
    kind = "lines"
    original_keys = ("pays", "wild", "wild_multiplier", "direction")

    pays: dict[str, ByCount]
    wild: str | None = None
    wild_multiplier: int = 1
    direction: Direction = "left"

    def pay(self, line: tuple[str, ...]) -> list[Pay]:
        width = len(line)
        if self.direction == "anywhere":
            runs = [(self._opening_run(line[start:]), start) for start in range(width)]
            runs = [max(runs, key=lambda run: (run[0].rank, run))]
        else:
            left = self._opening_run(line)
            runs = [(left, 0)]
            if self.direction == "both" and not (left.credits and left.length == width):
                right = self._opening_run(line[::-1])
                runs.append((right, width - right.length))
        return [
            Pay(run.credits, run.name, range(start, start + run.length))
            for run, start in runs
            if run.credits
        ]

    def _opening_run(self, line: tuple[str, ...]) -> RunPay:
        lead = next((i for i, shown in enumerate(line) if shown != self.wild), len(line))
        symbol = line[lead] if lead < len(line) else None
        length = next((i for i, s in enumerate(line) if s not in (symbol, self.wild)), len(line))
        return self._price(Run(symbol, lead, length, self.wild in line[:length]))

    def _price(self, run: Run) -> RunPay:
        own = self._table_pay(self.wild, run.lead, 1)
        if run.symbol is None:
            return own
        factor = self.wild_multiplier if run.has_wild else 1
        return max(own, self._table_pay(run.symbol, run.length, factor))

    def _table_pay(self, symbol: str | None, length: int, factor: int) -> RunPay:
        count, credits = reached(self.pays.get(symbol or "", {}), length)
        return RunPay(credits * factor, length, run_name(symbol or "", count) if credits else "")

    def automata(self, paytable: Paytable) -> list[Automaton[str, str, Any]]:
        steps = LineSteps(self.wild, cache(self._price), len(paytable.reels))
        return [steps.automaton(self.direction)]

    def line_counter(self, paytable: Paytable) -> LineCounter:
        runs = RunCounter(self.wild, cache(self._price))
        return {"left": runs.left, "both": runs.both, "anywhere": runs.anywhere}[self.direction]

    def describe(self) -> str:
        text = {
            "left": tr("Runs on a payline pay from the left."),
            "both": tr("Runs on a payline pay from the left and from the right."),
            "anywhere": tr("The best run on a payline pays, wherever it starts."),
        }[self.direction]
        if self.wild:
            text += " " + tr("“{wild}” stands in for any symbol.", wild=self.wild)
            if self.wild_multiplier > 1:
                text += " " + tr("Such a win counts × {factor}.", factor=self.wild_multiplier)
        return text

    def named_symbols(self) -> Iterable[str]:
        return [*self.pays, *filter(None, [self.wild])]

    def check(self, paytable: Paytable) -> None:
        refuse(
            *range_problems(("wild_multiplier",), self.wild_multiplier, 1, MAX_MULTIPLIER),
            *pays_problems(self.pays),
        )

    def prizes(self, paytable: Paytable) -> Iterable[Prize]:
        return run_prizes(self.pays, len(paytable.reels))
