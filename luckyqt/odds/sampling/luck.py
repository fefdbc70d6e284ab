"""All the chance of some rounds, and what each then counts for."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate
from math import inf
from time import perf_counter
from typing import Any

import numpy as np

from luckyqt.engine.paytable import Paytable
from luckyqt.odds.arrays import Array
from luckyqt.odds.budget import require
from luckyqt.odds.sampling.tilts import StopSource

_PAID_SPINS_TILTED = 0.4
# A round's weights multiply, so its free spins and draws are tilted seldom, and only the first few.
_OTHERS_TILTED, _OTHERS_IN_A_ROUND = 0.02, 20
_RARE = 0.002
HEAVIEST_ROUND = 1 / (1 - _PAID_SPINS_TILTED) / (1 - _OTHERS_TILTED) ** _OTHERS_IN_A_ROUND
"""About 2.5. So no figure is much less certain than a fair sample would leave it."""
_DRAWN_AT_ONCE = 256

Strips = Sequence[StopSource]
"""Those of paid spins, and of free spins."""


def strips_of(paytable: Paytable, tilted: bool) -> Strips:
    return (
        StopSource(paytable, False, _PAID_SPINS_TILTED * tilted),
        StopSource(paytable, True, _OTHERS_TILTED * (tilted and bool(paytable.free_spins))),
    )


class Luck:
    """`stops` and `draw` take the numbers of rounds, each at most once."""

    def __init__(
        self,
        strips: Strips,
        random: np.random.Generator,
        count: int,
        is_logged: bool = False,
        ends_at: float = inf,
    ) -> None:
        """Once `perf_counter` is past `ends_at`, another spin raises `OverBudgetError`."""
        self._ends_at = ends_at
        self._strips, self.random, self._is_tilted = strips, random, bool(strips[0].share)
        self.weights: Array = np.ones(count)
        self._tilts_left = np.full(count, _OTHERS_IN_A_ROUND * self._is_tilted, np.int8)
        self.log: list[tuple[bool, Array, Array]] | None = [] if is_logged else None
        """Whether some spins were free, their rounds, and their stops by reel."""
        self._stocks = [self._stock(free) for free in (False, True)]

    def stops(self, free: bool, rounds: Array) -> Array:
        require(perf_counter(), self._ends_at)
        strips = self._strips[free]
        if free:
            stops = strips.fair(self.random, len(rounds))
            if len(some := self._take_a_tilt(rounds)):
                stops[:, some], weights = strips.tilted(self.random, len(some))
                self.weights[rounds[some]] *= weights
        else:
            stops, self.weights[rounds] = strips.tilted(self.random, len(rounds))
        if self.log is not None:
            self.log.append((free, rounds, stops))
        return stops

    def draw(self, table: Mapping[Any, Any], rounds: Array) -> Array:
        """The place in `table` of each round's entry."""
        fair = np.array([*map(float, table.values())])
        fair /= fair.sum()
        places = self._pick(fair, len(rounds))
        is_rare = (fair > 0) & (fair < _RARE)
        if is_rare.any() and len(some := self._take_a_tilt(rounds)):
            tilted = (1 - _OTHERS_TILTED) * fair + _OTHERS_TILTED * is_rare / is_rare.sum()
            places[some] = self._pick(tilted, len(some))
            self.weights[rounds[some]] *= fair[places[some]] / tilted[places[some]]
        return places

    def one_spin(self, free: bool, round: int) -> list[int]:
        """As `stops`, for the real engine."""
        if free and not self._tilts_left[round]:
            return [*self.stops(free, np.array([round]))[:, 0].tolist()]
        require(perf_counter(), self._ends_at)
        stops, weight = next(self._stocks[free])
        self.weights[round] *= weight
        self._tilts_left[round] -= free
        if self.log is not None:
            self.log.append((free, np.array([round]), np.array([stops]).T))
        return stops

    def one_draw(self, weights: Sequence[int], round: int) -> int:
        total = sum(weights)
        if any(0 < weight < _RARE * total for weight in weights):
            return int(self.draw(dict(enumerate(weights)), np.array([round]))[0])
        return bisect_right([*accumulate(weights)], self.random.random() * total)

    def _stock(self, free: bool) -> Iterator[tuple[list[int], float]]:
        while True:
            stops, weights = self._strips[free].tilted(self.random, _DRAWN_AT_ONCE)
            yield from zip(stops.T.tolist(), weights.tolist(), strict=True)

    def _take_a_tilt(self, rounds: Array) -> Array:
        """The places of those rounds that have one left."""
        some = np.flatnonzero(self._tilts_left[rounds]) if self._is_tilted else rounds[:0]
        self._tilts_left[rounds[some]] -= 1
        return some

    def _pick(self, chances: Array, count: int) -> Array:
        running = chances.cumsum()
        places: Array = running.searchsorted(self.random.random(count) * running[-1], "right")
        return places
