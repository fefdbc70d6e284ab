"""`kind = "scatter"`: a count of symbols, wherever they land."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial

from luckyqt import Counted, Note, Pay, Paytable, Prize, Window, tr
from luckyqt.fastforms import Automaton, BoardRule, Boards, BoardWins, Count, FastWindowRule, Paid

from ._counts import ByCount, reached, refuse, run_name, run_prizes, table_problems
from ._words import all_of, any_of


@dataclass(frozen=True)
class Scatter(Counted, FastWindowRule, BoardRule):
    kind = "scatter"
    original_keys = ("symbol", "pays")
    counts_as_scatter = True

    pays: ByCount
    times_cost: bool = True

    def pay(self, window: Window) -> Pay:
        name, credits = self._count_pay(self.count_in(window), window.cost)
        return Pay(credits, name, cells=self.counted_cells(window))

    def _count_pay(self, shown: int, cost: int) -> tuple[str, int]:
        count, pay = reached(self.pays, shown)
        return run_name(self.counted_symbols[0], count), pay * cost if self.times_cost else pay

    def _counted_reels(self, paytable: Paytable) -> list[int]:
        return sorted({*(self.on_reels or range(len(paytable.reels)))})

    def automata(self, paytable: Paytable) -> list[Automaton[tuple[str, ...], int, int]]:
        reels = self._counted_reels(paytable)

        def step(so_far: int, count: int, reel: int) -> tuple[int, Paid]:
            total, is_last = so_far + count * (reel in reels), reel == len(paytable.reels) - 1
            return total, (self._count_pay(total, paytable.cost),) if is_last else ()

        # A token does not know its reel, so each column is read as if it counted.
        return [Automaton(0, partial(self.count_on, reels[0]), step)]

    def wins_on(self, boards: Boards, cost: int) -> Iterable[BoardWins]:
        from ._boards import counted_wins

        return [counted_wins(boards, Count.of(self), partial(self._count_pay, cost=cost))]

    def describe(self) -> str:
        names = [tr("“{name}”", name=symbol) for symbol in self.counted_symbols]
        return " ".join(self._how_it_pays(any_of(names)))

    def help_notes(self, paytable: Paytable) -> Iterable[Note]:
        symbols = [*dict.fromkeys(self.counted_symbols)]
        sentences = [*self._how_it_pays(paytable.label(*symbols))]
        # The rows of the pays already include the cost, so “times the stake” alone would mislead.
        top = max((prize.credits for prize in self.prizes(paytable)), default=0)
        if top and self.times_cost:
            sentences.append(tr("It pays up to {n:,} × the stake.", n=top // paytable.cost))
        elif top:
            sentences.append(tr("It pays up to {n:,} for each unit bet.", n=top))
        return [Note(" ".join(sentences), tr("Scatter"), symbols)]

    def _how_it_pays(self, symbols: str) -> Iterator[str]:
        reels = [str(reel + 1) for reel in sorted({*(self.on_reels or ())})]
        if not reels:
            yield tr("{symbols} pays anywhere.", symbols=symbols)
        elif len(reels) == 1:
            yield tr("{symbols} pays anywhere on reel {reel}.", symbols=symbols, reel=reels[0])
        else:
            yield tr(
                "{symbols} pays anywhere on reels {reels}.", symbols=symbols, reels=all_of(reels)
            )
        if len({*self.counted_symbols}) > 1:
            yield tr("They count together, in any mix.")
        if self.count == "reels":
            yield tr("Several on one reel count as one.")

    def named_symbols(self) -> Iterable[str]:
        return [*self.counted_symbols]

    def check(self, paytable: Paytable) -> None:
        refuse(*self.counting_problems(len(paytable.reels)), *table_problems(("pays",), self.pays))

    def prizes(self, paytable: Paytable) -> list[Prize]:
        most = len(self._counted_reels(paytable)) * (1 if self.count == "reels" else paytable.rows)
        factor = paytable.cost if self.times_cost else 1
        return [*run_prizes({self.counted_symbols[0]: self.pays}, most, factor)]
