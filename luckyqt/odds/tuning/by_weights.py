"""Levers that change the weights of stops. None falls to 0, and one at 0 stays there."""

import math
from collections.abc import Iterator, Mapping

import numpy as np

from luckyqt.engine.errors import PaytableError
from luckyqt.engine.limits import MAX_AMOUNT
from luckyqt.engine.reel import Reel
from luckyqt.odds.arrays import Array
from luckyqt.odds.tuning.levers import Edit, Key, Levers, strides
from luckyqt.odds.tuning.slopes import Place, Slope
from luckyqt.odds.tuning.targets import RETURN

_STOPS_TRIED = 60
_LARGEST_SHARE = 1 / 30
"""Of its reel, that a light stop gains in one move."""


class ByWeights(Levers):
    SCALES = (1, 2, 4, 10, 30, 100, 1_000)

    def _strip(self, place: Place, amounts: Mapping[Key, int]) -> Reel:
        original, scale = self.originals[place], self._scale_of(place)
        weights = [n * scale + amounts.get(stop, 0) for stop, n in enumerate(original.weights)]
        if any(weights[int(stop)] < 1 for stop in amounts):
            raise PaytableError
        return Reel(original.symbols, weights)

    def _steps(
        self, place: Place, amounts: Mapping[Key, int], slope: Slope
    ) -> Iterator[tuple[Key, int, Array]]:
        weights, worths = self._strip(place, amounts).weights, slope.worth_of_stops()
        ranked = [stop for stop in worths[:, RETURN].argsort().tolist() if weights[stop]]
        spread = np.linspace(0, len(ranked) - 1, _STOPS_TRIED).round().astype(int)
        total = sum(weights)
        for stop in sorted({*(ranked[n] for n in spread), *map(int, amounts)}):
            weight = weights[stop]
            gain = min(max(weight, int(total * _LARGEST_SHARE)), MAX_AMOUNT - weight)
            for by in strides(weight // 2, gain):
                yield stop, by, worths[stop] * by / (total + by)

    def _cost(self, place: Place, key: Key, amount: int) -> float:
        weight = self.originals[place].weights[int(key)] * self.scale
        return bool(amount) + abs(math.log1p(amount / weight))

    def _edits(self, place: Place, amounts: Mapping[Key, int]) -> Iterator[Edit]:
        original = self.originals[place]
        for stop in sorted(map(int, amounts)):
            weight = original.weights[stop] * self.scale
            yield Edit(
                "weight", place, (original.symbols[stop],), (weight, weight + amounts[stop]), stop
            )
