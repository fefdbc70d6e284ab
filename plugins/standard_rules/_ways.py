"""`kind = "ways"`: runs of reels from the left, on any rows."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import repeat

from luckyqt import Note, Pay, Paytable, Prize, Window, tr
from luckyqt.fastforms import Automaton, BoardRule, Boards, BoardWins, FastWindowRule, Paid

from ._counts import ByCount, PayByCount, pays_problems, refuse, run_prizes
from ._prepared import Prepared
from ._wild_notes import wild_notes
from ._wilds import Wild, WildMultiplier, factors_of, wild_problems, wilds_of
from ._words import stand_ins

_Worth = dict[str, int]
"""For one paying symbol, how many of it each symbol counts as."""


@dataclass(frozen=True)
class Ways(FastWindowRule, BoardRule, Prepared[dict[str, tuple[_Worth, PayByCount]]]):
    kind = "ways"
    original_keys = ("pays", "wild")

    pays: dict[str, ByCount]
    wild: Wild = None
    wild_multiplier: WildMultiplier = 1

    def pay(self, window: Window) -> list[Pay]:
        columns, pays = window.columns, []
        for worth, table in self._prepared.values():
            length, counting = 0, worth.keys()
            for column in columns:
                if counting.isdisjoint(column):
                    break
                length += 1
            name, credits = table[length]
            if credits:
                cells = []
                for reel in range(length):
                    credits *= _count(worth, columns[reel])
                    cells += [(reel, row) for row, s in enumerate(columns[reel]) if s in worth]
                pays.append(Pay(credits, name, cells=cells))
        return pays

    def _prepare(self) -> dict[str, tuple[_Worth, PayByCount]]:
        wilds = factors_of(self.wild, self.wild_multiplier)
        return {s: ({s: 1} | wilds, PayByCount(s, table)) for s, table in self.pays.items()}

    def automata(self, paytable: Paytable) -> list[Automaton[tuple[str, ...], int, int]]:
        def step(table: PayByCount, ways: int, count: int, reel: int) -> tuple[int, Paid]:
            """The state is the number of ways so far, and 0 once the run has ended."""
            if count and reel < len(paytable.reels) - 1:
                return ways * count, ()
            name, credits = table[reel + bool(count)]
            return 0, ((name, credits * ways * (count or 1)),)

        return [
            Automaton(1, partial(_count, worth), partial(step, table))
            for worth, table in self._prepared.values()
        ]

    def wins_on(self, boards: Boards, cost: int) -> Iterable[BoardWins]:
        from ._boards import ways_wins

        return (ways_wins(boards, worth, table) for worth, table in self._prepared.values())

    def describe(self) -> str:
        wilds = factors_of(self.wild, self.wild_multiplier)
        counts = [
            tr("Each “{wild}” counts as {factor:,} symbols.", wild=wild, factor=factor)
            for wild, factor in wilds.items()
            if factor > 1
        ]
        return " ".join([_how_it_pays(), *stand_ins(wilds), *counts])

    def help_notes(self, paytable: Paytable) -> Iterable[Note]:
        def worth(wild: str) -> Iterator[str]:
            if (factor := factors_of(self.wild, self.wild_multiplier)[wild]) > 1:
                yield tr("Each counts as {factor:,} symbols on its reel.", factor=factor)

        return [Note(_how_it_pays()), *wild_notes(paytable, self.pays, self.wild, worth)]

    def named_symbols(self) -> Iterable[str]:
        return [*self.pays, *wilds_of(self.wild)]

    def check(self, paytable: Paytable) -> None:
        refuse(*wild_problems(self.wild, self.wild_multiplier), *pays_problems(self.pays))

    def prizes(self, paytable: Paytable) -> Iterable[Prize]:
        return run_prizes(self.pays, len(paytable.reels))


def _count(worth: _Worth, column: tuple[str, ...]) -> int:
    return sum(map(worth.get, column, repeat(0)))


def _how_it_pays() -> str:
    return tr("A symbol on neighbouring reels from the left pays on any rows, for each way.")
