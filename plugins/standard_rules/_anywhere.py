"""`kind = "anywhere"`: each symbol by its count in the window, wilds included."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from itertools import chain

from luckyqt import Note, Pay, Paytable, Window, tr
from luckyqt.fastforms import Automaton, BoardRule, Boards, BoardWins, Count, FastWindowRule, Paid

from ._by_number import ByNumber
from ._counts import PayByCount
from ._prepared import Prepared
from ._wild_notes import wild_notes
from ._wilds import wilds_of
from ._words import stand_ins


@dataclass(frozen=True)
class Anywhere(ByNumber, FastWindowRule, BoardRule, Prepared[dict[str, PayByCount]]):
    kind = "anywhere"

    def pay(self, window: Window) -> list[Pay]:
        shown, wilds, pays = [*chain(*window.columns)], wilds_of(self.wild), []
        wild_count = sum(map(shown.count, wilds))
        for symbol, table in self._prepared.items():
            name, credits = table[wild_count + (0 if symbol in wilds else shown.count(symbol))]
            if credits:
                pays.append(Pay(credits, name, cells=window.cells(symbol, *wilds)))
        return pays

    def _prepare(self) -> dict[str, PayByCount]:
        return {symbol: PayByCount(symbol, table) for symbol, table in self.pays.items()}

    def automata(self, paytable: Paytable) -> list[Automaton[tuple[str, ...], int, int]]:
        def count(symbols: set[str], column: tuple[str, ...]) -> int:
            return sum(map(column.count, symbols))

        def step(symbol: str, so_far: int, count: int, reel: int) -> tuple[int, Paid]:
            """Counts above the highest that pays are all one state."""
            total = min(so_far + count, max(self.pays[symbol], default=0))
            if reel < len(paytable.reels) - 1:
                return total, ()
            return 0, (self._prepared[symbol][total],)

        return [
            Automaton(0, partial(count, {symbol, *wilds_of(self.wild)}), partial(step, symbol))
            for symbol in self.pays
        ]

    def wins_on(self, boards: Boards, cost: int) -> Iterable[BoardWins]:
        from ._boards import counted_wins

        for symbol, table in self._prepared.items():
            count = Count(dict.fromkeys([symbol, *wilds_of(self.wild)], 1))
            yield counted_wins(boards, count, table.__getitem__)

    def describe(self) -> str:
        return " ".join([_how_it_pays(), *stand_ins(wilds_of(self.wild))])

    def help_notes(self, paytable: Paytable) -> Iterable[Note]:
        return [Note(_how_it_pays()), *wild_notes(paytable, self.pays, self.wild)]


def _how_it_pays() -> str:
    return tr("A symbol pays by how many of it show, wherever they are.")
