"""What tuning may change. A design is the original with each lever moved by a whole amount."""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import ClassVar, Literal, NamedTuple

import numpy as np

from luckyqt.engine.paytable import Paytable, with_reels
from luckyqt.engine.reel import Reel
from luckyqt.odds.arrays import Array
from luckyqt.odds.tuning.slopes import Place, Slope

Which = Literal["base", "free", "both"]
Key = int | str
"""A stop or a symbol."""
Lever = tuple[Place, Key]
Amounts = frozenset[tuple[Lever, int]]

_LEAST_COST = 0.2


class Move(NamedTuple):
    amounts: Amounts
    cost: float
    """How much it would disturb the design."""
    effect: Array


class Edit(NamedTuple):
    """Of a stop's weight, of a symbol's count, of a strip's length, or a swap of two symbols."""

    what: Literal["weight", "count", "length", "swap"]
    place: Place
    symbols: tuple[str, ...]
    numbers: tuple[int, int] | None = None
    """Before and after."""
    stop: int | None = None


def added(*some: Amounts) -> Amounts:
    sums = defaultdict[Lever, int](int)
    for amounts in some:
        for lever, amount in amounts:
            sums[lever] += amount
    return frozenset(item for item in sums.items() if item[1])


class Levers(ABC):
    SCALES: ClassVar[tuple[int, ...]]
    """A strip that is so many times as long or as heavy has the same odds, and finer steps."""

    def __init__(self, paytable: Paytable, which: Which, scale: int) -> None:
        self.paytable, self.scale = paytable, scale
        has_own = which == "free" or (paytable.free_spins and paytable.free_spins.reels)
        sorts = [paytable.reels, paytable.free_reels] if has_own else [paytable.reels]
        self.originals = {
            Place(bool(free), reel): strip
            for free, strips in enumerate(sorts)
            for reel, strip in enumerate(strips)
        }
        self.open = [at for at in self.originals if which != ("base" if at.free else "free")]

    def design(self, amounts: Amounts) -> Paytable:
        """Raises `PaytableError` if there is none."""
        strips = {at: self._strip(at, _on(at, amounts)) for at in self.originals}
        base, free = ([s for at, s in strips.items() if at.free == sort] for sort in (False, True))
        return with_reels(self.paytable, base, free)

    def moves(self, amounts: Amounts, slopes: Mapping[Place, Slope]) -> list[Move]:
        """Those of one lever each that can be made from `amounts`."""
        moves = []
        for place in self.open:
            now = _on(place, amounts)
            for key, by, change in self._steps(place, now, slopes[place]):
                before, after = (self._cost(place, key, now.get(key, 0) + n) for n in (0, by))
                effect = np.log1p(np.maximum(change, -0.9))
                cost = max(_LEAST_COST, after - before)
                moves.append(Move(frozenset({((place, key), by)}), cost, effect))
        return moves

    def edits(self, amounts: Amounts) -> list[Edit]:
        return [edit for at in self.originals for edit in self._edits(at, _on(at, amounts))]

    def _scale_of(self, place: Place) -> int:
        return self.scale if place in self.open else 1

    @abstractmethod
    def _strip(self, place: Place, amounts: Mapping[Key, int]) -> Reel: ...

    @abstractmethod
    def _steps(
        self, place: Place, amounts: Mapping[Key, int], slope: Slope
    ) -> Iterable[tuple[Key, int, Array]]:
        """A lever, an amount to move it by, and the relative change of the figures."""

    @abstractmethod
    def _cost(self, place: Place, key: Key, amount: int) -> float: ...

    @abstractmethod
    def _edits(self, place: Place, amounts: Mapping[Key, int]) -> Iterable[Edit]: ...


def strides(down: int, up: int) -> Iterator[int]:
    """Powers of two, as far as those limits."""
    yield from (-(2**power) for power in range(max(0, down).bit_length()))
    yield from (2**power for power in range(max(0, up).bit_length()))


def _on(place: Place, amounts: Amounts) -> dict[Key, int]:
    return {key: amount for (own, key), amount in amounts if own == place}
