"""`kind = "multiplier"`."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from math import prod
from typing import Literal

from luckyqt import Multiplier, Note, Paytable, Play, Window, tr
from luckyqt.fastforms import Count, DrawnFactor, FastFeature, ReadFactor

from ._checks import MAX_FACTOR, Checks
from ._pictures import picture
from ._tables import possible, span

_NAME = "Multiplier"
_COMBINE: dict[str, Callable[[list[int]], int]] = {"sum": sum, "product": prod, "largest": max}


@dataclass(frozen=True, kw_only=True)
class WinMultiplier(FastFeature):
    """Wins are multiplied by a drawn factor, or by those of some symbols."""

    kind = "multiplier"
    original_keys = ()

    draw: dict[int, int] | None = None
    symbols: dict[str, int] | None = None
    combine: Literal["sum", "product", "largest"] = "sum"
    each: Literal["spin", "window", "round"] = "spin"

    def multiply_window(self, window: Window, play: Play) -> Multiplier | None:
        return self._multiplier(play) if self.each == "window" and play.wins else None

    def multiply(self, window: Window, play: Play) -> Multiplier | None:
        return None if self.each == "window" else self._multiplier(play)

    def _multiplier(self, play: Play) -> Multiplier | None:
        if self.symbols:
            cells = play.landed.cells(*self.symbols)
            factors = [self.symbols[play.landed.at(cell)] for cell in cells] or [1]
            return Multiplier(_COMBINE[self.combine](factors), _NAME, cells)
        factor = play.state or play.draw(self.draw or {})
        if self.each == "round":
            play.state = factor
        return Multiplier(factor, _NAME)

    def fast_form(self, paytable: Paytable) -> DrawnFactor | ReadFactor:
        symbols = self.symbols
        if not symbols:
            return DrawnFactor(_NAME, self.draw or {}, self.each)
        each: Literal["window", "spin"] = "window" if self.each == "window" else "spin"
        if self.combine == "sum":
            return ReadFactor(_NAME, [Count(symbols)], partial(max, 1), each)

        def combined(*counts: int) -> int:
            shown = [f for f, n in zip(symbols.values(), counts, strict=True) for _ in range(n)]
            return _COMBINE[self.combine](shown or [1])

        return ReadFactor(_NAME, [Count({symbol: 1}) for symbol in symbols], combined, each)

    def named_symbols(self) -> list[str]:
        return [*(self.symbols or ())]

    def badges(self, bet: int) -> dict[str, str]:
        return {name: tr("×{n:,}", n=factor) for name, factor in (self.symbols or {}).items()}

    def check(self, paytable: Paytable) -> None:
        with Checks() as checks:
            if self.draw is not None and self.symbols is not None:
                checks.add(tr("cannot be used with draw. Make two features of them."), "symbols")
            elif self.draw is not None:
                checks.drawn_numbers(self.draw, 1, MAX_FACTOR)
            elif self.symbols is not None:
                checks.table(self.symbols, 1, MAX_FACTOR, "symbols")
            else:
                checks.add(tr("is required, unless there are symbols."), "draw")

    def shown_names(self, paytable: Paytable) -> dict[str, str]:
        return {_NAME: tr("Multiplier")}

    def help_notes(self, paytable: Paytable) -> list[Note]:
        if not self.symbols:
            factors = span(possible(self.draw or {}))
            text = {
                "spin": tr("A spin’s wins are multiplied by {n}, drawn at random.", n=factors),
                "window": tr("Each set of wins is multiplied by {n}, drawn at random.", n=factors),
                "round": tr("Wins are multiplied by {n}, drawn once for the round.", n=factors),
            }[self.each]
            return [Note(text, tr("Multiplier"), image=picture("multiplier"))]
        sentences = [
            tr("{name} multiplies wins by {n:,}.", name=paytable.label(name), n=factor)
            for name, factor in self.symbols.items()
        ]
        several = {
            "sum": tr("Several in view are added together."),
            "product": tr("Several in view are multiplied together."),
            "largest": tr("Of several in view, the largest counts."),
        }[self.combine]
        return [Note(" ".join([*sentences, several]), tr("Multiplier"), [*self.symbols])]
