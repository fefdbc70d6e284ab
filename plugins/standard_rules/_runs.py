"""A run of one symbol and wilds on a payline: how it grows by one reel, and what it pays."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from operator import mul
from typing import Literal, NamedTuple

from ._counts import ByCount, PayByCount
from ._wilds import Factors

Direction = Literal["left", "both", "anywhere"]
Combine = Literal["largest", "product", "sum"]

_PRICES_KEPT = 1 << 16


def _added(factor: int, other: int) -> int:
    """A 1 is no multiplier, and adds nothing."""
    return factor * other if factor == 1 or other == 1 else factor + other


COMBINED: dict[Combine, Callable[[int, int], int]] = {"largest": max, "product": mul, "sum": _added}


class RunPay(NamedTuple):
    """One that pays nothing is `NO_PAY`, and has no length."""

    credits: int
    length: int
    name: str

    @property
    def rank(self) -> tuple[int, int]:
        """The greater is the better run. Of two that are equal, the one further right pays."""
        return self.credits, self.length


NO_PAY = RunPay(0, 0, "")


class Run(NamedTuple):
    """It opens with `lead` wilds. With no `symbol` it is all wilds."""

    symbol: str | None = None
    lead: int = 0
    length: int = 0
    factor: int = 1
    lead_factor: int = 1
    """That of the opening wilds alone. Only a run that grows leftwards keeps it."""


class Runs:
    """The runs of one rule."""

    def __init__(self, pays: Mapping[str, ByCount], wilds: Factors, combine: Combine) -> None:
        self.wilds, self.combined = wilds, COMBINED[combine]
        self._pays = {symbol: PayByCount(symbol, table) for symbol, table in pays.items()}
        self._first_wild = next(iter(wilds), None)
        self._price = lru_cache(_PRICES_KEPT)(self._work_out_price)

    def opening(self, line: tuple[str, ...]) -> RunPay:
        """The pay of the run that starts on the first reel of `line`."""
        wilds, symbol, lead, length, factor = self.wilds, None, 0, 0, 1
        for shown in line:
            if shown in wilds:
                factor = self.combined(factor, wilds[shown])
                lead += symbol is None
            elif symbol is None:
                symbol = shown
            elif shown != symbol:
                break
            length += 1
        return self._price(symbol, lead, length, factor)

    def followed_by(self, run: Run, symbol: str) -> Run | None:
        """None if `symbol` ends the run."""
        own, lead, length, factor, _ = run
        if symbol in self.wilds:
            factor = self.combined(factor, self.wilds[symbol])
            return Run(own, lead + (own is None), length + 1, factor)
        return Run(symbol, lead, length + 1, factor) if own in (None, symbol) else None

    def opened_by(self, run: Run, symbol: str) -> Run:
        """The run that starts one reel earlier, at `symbol`."""
        own, lead, length, factor, lead_factor = run
        if symbol in self.wilds:
            more, combined = self.wilds[symbol], self.combined
            return Run(
                own, lead + 1, length + 1, combined(factor, more), combined(lead_factor, more)
            )
        if own in (None, symbol):
            return Run(symbol, 0, length + 1, factor)
        return Run(symbol, 0, lead + 1, lead_factor)

    def price(self, run: Run) -> RunPay:
        return self._price(*run[:4])

    def factors(self, reels: int, most: int) -> set[int] | None:
        """Every multiplier that a run on so many reels can have. None if there are over `most`."""
        found, each = {1}, {*self.wilds.values()}
        for _ in range(reels):
            found |= {self.combined(factor, more) for factor in found for more in each}
            if len(found) > most:
                return None
        return found

    def _work_out_price(self, symbol: str | None, lead: int, length: int, factor: int) -> RunPay:
        own = self._table_pay(self._first_wild, lead, 1)
        return max(own, self._table_pay(symbol, length, factor))

    def _table_pay(self, symbol: str | None, length: int, factor: int) -> RunPay:
        if symbol is None or symbol not in self._pays:
            return NO_PAY
        name, credits = self._pays[symbol][length]
        return RunPay(credits * factor, length, name) if credits else NO_PAY
