"""Where the reels' stops and the features' draws come from."""

from bisect import bisect_right
from collections import deque
from collections.abc import Iterable, Sequence
from itertools import accumulate
from random import Random, SystemRandom
from typing import Protocol

from luckyqt.engine.errors import OutcomeError
from luckyqt.engine.paytable import Paytable
from luckyqt.language import tr


class Outcomes(Protocol):
    """The one way by which stops reach a `SlotMachine`. A program may supply its own."""

    def next_stops(self, paytable: Paytable, free: bool) -> Sequence[int]:
        """A stop for each of `paytable.reels` or, in a free spin, `paytable.free_reels`."""


class Draws(Protocol):
    """The one way by which all other chance reaches it. Only features draw."""

    def draw(self, weights: Sequence[int]) -> int:
        """The index of one of `weights` that is above 0."""


class RandomOutcomes:
    """Fair results: from the OS's randomness or, given a seed, repeatable."""

    def __init__(self, seed: int | None = None) -> None:
        self._random = SystemRandom() if seed is None else Random(seed)

    def next_stops(self, paytable: Paytable, free: bool) -> Sequence[int]:
        if paytable.result_patterns:
            return self._random.choice(paytable.result_patterns)
        reels = paytable.free_reels if free else paytable.reels
        return [reel.draw(self._random) for reel in reels]

    def draw(self, weights: Sequence[int]) -> int:
        totals = [*accumulate(weights)]
        return bisect_right(totals, self._random.randrange(totals[-1]))


class ForcedOutcomes(RandomOutcomes):
    """Fair results, but for those that have been lined up."""

    def __init__(self, seed: int | None = None) -> None:
        super().__init__(seed)
        self.line_up((), ())

    def line_up(self, stops: Iterable[Sequence[int]], draws: Iterable[int]) -> None:
        """These come next, in place of any that were still to come."""
        self._stops, self._draws = deque(stops), deque(draws)

    def next_stops(self, paytable: Paytable, free: bool) -> Sequence[int]:
        return self._stops.popleft() if self._stops else super().next_stops(paytable, free)

    def draw(self, weights: Sequence[int]) -> int:
        return self._draws.popleft() if self._draws else super().draw(weights)


class FixedOutcomes:
    """The given stops, one list for each spin, in order."""

    def __init__(self, stops: Iterable[Sequence[int]]) -> None:
        self._stops = iter(stops)

    def next_stops(self, paytable: Paytable, free: bool) -> Sequence[int]:
        for stops in self._stops:
            return stops
        raise OutcomeError(tr("The fixed outcomes have run out."))


class FixedDraws:
    """The given draws in order, each as the place of an entry in its table, from 0."""

    def __init__(self, draws: Iterable[int]) -> None:
        self._draws = iter(draws)

    def draw(self, weights: Sequence[int]) -> int:
        for index in self._draws:
            return index
        raise OutcomeError(tr("The fixed draws have run out."))
