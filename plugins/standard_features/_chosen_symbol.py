"""`kind = "chosen_symbol"`."""

from collections.abc import Iterator
from dataclasses import dataclass

from luckyqt import Choice, Note, Pay, Paytable, Play, Prize, Problem, Window, tr
from luckyqt.fastforms import Chosen, FastFeature

from ._checks import MAX_CREDITS, Checks, needs_free_spins
from ._pictures import picture
from ._tables import highest_reached

_NAME = "Chosen symbol"


@dataclass(frozen=True, kw_only=True)
class ChosenSymbol(FastFeature):
    """One symbol is drawn for the free spins, and also pays by the reels that show it."""

    kind = "chosen_symbol"
    original_keys = ()

    pays: dict[str, dict[int, int]]

    def begin(self, play: Play) -> Choice | None:
        if not play.free or play.state:
            return None
        play.state = play.draw(dict.fromkeys(self.pays, 1))
        return Choice(play.state, [*self.pays], _NAME)

    def pay(self, window: Window, play: Play) -> Iterator[Window | Pay]:
        if not play.free:
            return
        symbol, table = play.state, self.pays[play.state]
        reels = {reel for reel, _ in play.landed.cells(symbol)}
        if stakes := table.get(count := highest_reached(table, len(reels))):
            cells = [cell for cell in window.cells() if cell[0] in reels]
            yield window.replaced(dict.fromkeys(cells, symbol))
            yield Pay(stakes * window.cost, _name(symbol, count), cells=cells)

    def fast_form(self, paytable: Paytable) -> Chosen:
        def pay(symbol: str, reels: int) -> tuple[str, int]:
            count = highest_reached(self.pays[symbol], reels)
            return _name(symbol, count), self.pays[symbol].get(count, 0) * paytable.cost

        counts = range(len(paytable.reels) + 1)
        return Chosen({symbol: [pay(symbol, reels) for reels in counts] for symbol in self.pays})

    def named_symbols(self) -> list[str]:
        return [*self.pays]

    def check(self, paytable: Paytable) -> None:
        with Checks() as checks:
            checks.entries(self.pays, "pays")
            for symbol, table in self.pays.items():
                if table:  # A symbol with no pays can still be drawn.
                    checks.by_count(table, MAX_CREDITS, "pays", symbol)

    def prizes(self, paytable: Paytable) -> list[Prize]:
        return [
            Prize(_name(symbol, count), table[count] * paytable.cost, (symbol,) * count)
            for symbol, table in self.pays.items()
            for count in sorted(table, reverse=True)
            if table[count] and count <= len(paytable.reels)
        ]

    def doubts(self, paytable: Paytable) -> list[Problem]:
        return needs_free_spins(paytable)

    def shown_names(self, paytable: Paytable) -> dict[str, str]:
        return {_NAME: tr("Chosen symbol")} | {
            _name(symbol, n): tr(
                "{n} × chosen {symbol}", n=n, symbol=paytable.symbols[symbol].label
            )
            for symbol, table in self.pays.items()
            for n in table
        }

    def help_notes(self, paytable: Paytable) -> list[Note]:
        text = tr(
            "Before the free spins, one symbol is drawn. When enough reels show it, side by side "
            "or not, it fills them and pays again."
        )
        return [Note(text, tr("Chosen symbol"), image=picture("chosen-symbol"))]


def _name(symbol: str, reels: int) -> str:
    return f"{reels} × chosen {symbol}"
