"""`kind = "clusters"`: groups of a symbol that are joined side by side."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache, partial

from luckyqt import Note, Pay, Paytable, Window, tr
from luckyqt.fastforms import BoardRule, Boards, BoardWins

from ._by_number import ByNumber
from ._counts import ByCount, PayByCount
from ._groups import Groups
from ._prepared import Prepared
from ._wild_notes import wild_notes
from ._wilds import wilds_of
from ._words import stand_ins


class _Payer:
    def __init__(self, pays: Mapping[str, ByCount], wilds: tuple[str, ...]) -> None:
        self.tables = {symbol: PayByCount(symbol, table) for symbol, table in pays.items()}
        self._smallest = min((size for table in pays.values() for size in table), default=1)
        self._groups = cache(partial(Groups, [*pays], wilds))

    def pay(self, window: Window) -> list[Pay]:
        columns, pays = window.columns, []
        groups = self._groups(len(columns), len(columns[0]))
        for symbol, cells in groups.in_window(window, self._smallest):
            name, credits = self.tables[symbol][len(cells)]
            if credits and symbol in map(window.at, cells):
                pays.append(Pay(credits, name, cells=cells))
        return pays


@dataclass(frozen=True)
class Clusters(ByNumber, BoardRule, Prepared[_Payer]):
    kind = "clusters"

    def pay(self, window: Window) -> list[Pay]:
        return self._prepared.pay(window)

    def _prepare(self) -> _Payer:
        return _Payer(self.pays, wilds_of(self.wild))

    def wins_on(self, boards: Boards, cost: int) -> Iterable[BoardWins]:
        from ._boards import cluster_wins

        return cluster_wins(boards, self._prepared.tables, wilds_of(self.wild))

    def describe(self) -> str:
        return " ".join([_how_it_pays(), *stand_ins(wilds_of(self.wild))])

    def help_notes(self, paytable: Paytable) -> Iterable[Note]:
        sharing = tr("It can be part of several groups, but each needs one real symbol.")
        wilds = wild_notes(paytable, self.pays, self.wild, lambda _: [sharing])
        return [Note(_how_it_pays()), *wilds]


def _how_it_pays() -> str:
    return tr("A group of one symbol pays by its size. Cells join at their sides, not at corners.")
