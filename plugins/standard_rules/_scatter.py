"""`kind = "scatter"`: a count of one symbol anywhere in the window."""

from collections.abc import Iterable
from dataclasses import dataclass

from luckyqt import Pay, Paytable, Prize, Window, tr
from luckyqt.fastforms import Automaton, FastWindowRule, Paid

from ._counts import ByCount, reached, refuse, run_name, run_prizes, table_problems


@dataclass(frozen=True)
class Scatter(FastWindowRule):
    kind = "scatter"
    original_keys = ("symbol", "pays")

    symbol: str
    pays: ByCount

    def pay(self, window: Window) -> Pay:
        cells = window.cells(self.symbol)
        name, credits = self._count_pay(len(cells), window.cost)
        return Pay(credits, name, cells=cells)

    def _count_pay(self, shown: int, cost: int) -> tuple[str, int]:
        count, stakes = reached(self.pays, shown)
        return run_name(self.symbol, count), stakes * cost

    def automata(self, paytable: Paytable) -> list[Automaton[tuple[str, ...], int, int]]:
        def step(so_far: int, count: int, reel: int) -> tuple[int, Paid]:
            total, is_last = so_far + count, reel == len(paytable.reels) - 1
            return total, (self._count_pay(total, paytable.cost),) if is_last else ()

        return [Automaton(0, lambda column: column.count(self.symbol), step)]

    def describe(self) -> str:
        return tr("“{symbol}” pays anywhere.", symbol=self.symbol)

    def named_symbols(self) -> Iterable[str]:
        return [self.symbol]

    def check(self, paytable: Paytable) -> None:
        refuse(*table_problems(("pays",), self.pays))

    def prizes(self, paytable: Paytable) -> Iterable[Prize]:
        cells = len(paytable.reels) * paytable.rows
        return run_prizes({self.symbol: self.pays}, cells, paytable.cost)
