"""Playing a round once for each way that its stops and draws can come up."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from math import prod

from luckyqt.engine.paytable import Paytable, lineup_of
from luckyqt.engine.reel import Reel
from luckyqt.odds import budget
from luckyqt.odds.solvers.played.table import Table
from luckyqt.odds.solvers.played.tally import Tally

_HOPELESS = 10**8
"""One path whose choices multiply to this many shows that there are far too many to try."""


def tally_every_path(table: Table) -> Tally:
    """Raises `OverBudgetError`."""
    deadline, tally = budget.Deadline(budget.EXACT_SECONDS), Tally(table.paytable)
    paths = _Paths(table.paytable)
    budget.require(paths.windows(free=table.wager.bought), budget.MAX_PATHS)
    for _ in range(budget.MAX_PATHS):
        deadline.check()
        tally.add(table.play(paths, paths), paths.chance)
        if not paths.advance():
            return tally
    raise budget.OverBudgetError


class _Paths:
    """A source of outcomes and draws that counts through them, as an odometer does."""

    def __init__(self, paytable: Paytable) -> None:
        self._stops = {free: _distinct_stops(paytable, free) for free in (False, True)}
        self._patterns = len(paytable.result_patterns)
        self._untried: list[list[int]] = []
        """For each choice on the path, the one that is taken and those still to come."""
        self._depth, self._choices, self._weight, self._total = 0, 1, 1, 1

    def windows(self, free: bool) -> int:
        return self._patterns or prod(len(stops) for stops, _ in self._stops[free])

    @property
    def chance(self) -> Fraction:
        return Fraction(self._weight, self._total)

    def advance(self) -> bool:
        """To the next path, if there is one."""
        while self._untried and len(self._untried[-1]) == 1:
            self._untried.pop()
        if self._untried:
            self._untried[-1].pop()
        self._depth, self._choices, self._weight, self._total = 0, 1, 1, 1
        return bool(self._untried)

    def next_stops(self, paytable: Paytable, free: bool) -> Sequence[int]:
        if self._patterns:
            return paytable.result_patterns[self.draw([1] * self._patterns)]
        return [stops[self.draw(weights)] for stops, weights in self._stops[free]]

    def draw(self, weights: Sequence[int]) -> int:
        if self._depth == len(self._untried):
            self._untried.append([index for index, weight in enumerate(weights) if weight])
        index = self._untried[self._depth][-1]
        self._depth, self._choices = self._depth + 1, self._choices * sum(map(bool, weights))
        self._weight, self._total = self._weight * weights[index], self._total * sum(weights)
        budget.require(self._choices, _HOPELESS)
        return index


def _distinct_stops(paytable: Paytable, free: bool) -> list[tuple[list[int], list[int]]]:
    """For each reel, a stop for each thing that it can do, and the weights."""
    can_fall = bool(lineup_of(paytable, free).phases["remove"])

    def distinct(reel: Reel) -> tuple[list[int], list[int]]:
        first_stops: dict[object, int] = {}
        weights = Counter[int]()
        for stop, weight in enumerate(reel.weights):
            if weight:
                look = stop if can_fall else reel.view(stop, paytable.rows)
                weights[first_stops.setdefault(look, stop)] += weight
        return [*weights], [*weights.values()]

    return [*map(distinct, paytable.free_reels if free else paytable.reels)]
