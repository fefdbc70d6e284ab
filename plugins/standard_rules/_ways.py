"""`kind = "ways"`: runs of reels from the left, on any rows."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from itertools import takewhile
from math import prod

from luckyqt import Pay, Paytable, Prize, Window, tr
from luckyqt.fastforms import Automaton, FastWindowRule, Paid

from ._counts import ByCount, pays_problems, reached, refuse, run_name, run_prizes


@dataclass(frozen=True)
class Ways(FastWindowRule):
    kind = "ways"
    original_keys = ("pays", "wild")

    pays: dict[str, ByCount]
    wild: str | None = None

    def pay(self, window: Window) -> list[Pay]:
        pays = []
        for symbol in self.pays:
            counts = list(takewhile(bool, (self._count(symbol, c) for c in window.columns)))
            name, credits = self._run_pay(symbol, len(counts), prod(counts))
            if credits:
                cells = window.cells(symbol, self.wild or symbol)
                pays.append(Pay(credits, name, cells=[c for c in cells if c[0] < len(counts)]))
        return pays

    def _count(self, symbol: str, column: tuple[str, ...]) -> int:
        return column.count(symbol) + (column.count(self.wild) if self.wild != symbol else 0)

    def _run_pay(self, symbol: str, length: int, ways: int) -> tuple[str, int]:
        count, credits = reached(self.pays[symbol], length)
        return run_name(symbol, count), credits * ways

    def automata(self, paytable: Paytable) -> list[Automaton[tuple[str, ...], int, int]]:
        def step(symbol: str, ways: int, count: int, reel: int) -> tuple[int, Paid]:
            """The state is the number of ways so far, and 0 once the run has ended."""
            if not count:
                return 0, (self._run_pay(symbol, reel, ways),)
            if reel == len(paytable.reels) - 1:
                return 0, (self._run_pay(symbol, reel + 1, ways * count),)
            return ways * count, ()

        return [
            Automaton(1, partial(self._count, symbol), partial(step, symbol))
            for symbol in self.pays
        ]

    def describe(self) -> str:
        text = tr("A symbol on neighbouring reels from the left pays on any rows, for each way.")
        if self.wild:
            text += " " + tr("“{wild}” stands in for any symbol.", wild=self.wild)
        return text

    def named_symbols(self) -> Iterable[str]:
        return [*self.pays, *filter(None, [self.wild])]

    def check(self, paytable: Paytable) -> None:
        refuse(*pays_problems(self.pays))

    def prizes(self, paytable: Paytable) -> Iterable[Prize]:
        return run_prizes(self.pays, len(paytable.reels))
