"""Finding weights that reach a target: greedily while it is far, then two changes at a time."""

from dataclasses import dataclass

import numpy as np

from luckyqt.engine.limits import MAX_AMOUNT
from luckyqt.engine.paytable import Paytable
from luckyqt.odds import budget
from luckyqt.odds.arrays import Array
from luckyqt.odds.solvers.automata import Sensitivity

_CLOSE_ENOUGH = 0.00009  # Inside the promised 0.01 points, whatever the rounding.
_SECONDS = 20
_LARGEST_STEP = 1 / 12  # Of a reel's total weight.
_MAX_GROWTH = 2_000
_MAX_PAIRED, _PAIRS_TRIED = 1_000, 12
_HIT_WEIGHT = 4


@dataclass(frozen=True)
class Attempt:
    weights: Array
    """Of the stops of all reels in a row."""
    rtp: float
    hit_frequency: float


@dataclass(frozen=True)
class _Changes:
    """Each possible change of one stop's weight, and where it would lead."""

    origin: Attempt
    stops: Array
    steps: Array
    rtp: Array
    hits: Array

    def attempt(self, index: int) -> Attempt:
        weights = self.origin.weights.copy()
        weights[self.stops[index]] += self.steps[index]
        return Attempt(weights, float(self.rtp[index]), float(self.hits[index]))


class WeightSearch:
    def __init__(self, paytable: Paytable, rtp: float, hits: tuple[float, float] | None) -> None:
        self._deadline = budget.Deadline(_SECONDS)
        self._sensitivity = Sensitivity(paytable, hits is not None)
        self._target, self._hits = rtp, hits or (-1.0, 2.0)
        self._start = np.concatenate([reel.weights for reel in paytable.reels])
        self._reel_ends = np.cumsum([len(reel) for reel in paytable.reels])[:-1]
        self._view_ends = np.cumsum(self._sensitivity.view_counts)
        # A stop of weight 0 stays so, and takes no part.
        self._stops = np.flatnonzero(self._start)
        firsts = [0, *self._view_ends[:-1]]
        views = [
            own + first for own, first in zip(self._sensitivity.stop_views, firsts, strict=True)
        ]
        self._view = np.concatenate(views)[self._stops]
        self._reel = self._reel_ends.searchsorted(self._stops, side="right")

    def run(self) -> Attempt:
        """The first attempt that is on target or, failing that, the nearest."""
        best = self._changes(self._start).origin
        maximum = min(int(self._start.sum()) * _MAX_GROWTH, MAX_AMOUNT * len(self._start))
        while not (self.is_on_target(best) or self._deadline.has_passed):
            better = self._improved(best)
            if better is None and best.weights.max() * 2 <= MAX_AMOUNT:
                # Doubling every weight changes no odds, and halves the smallest step.
                better = Attempt(best.weights * 2, best.rtp, best.hit_frequency)
            if better is None or better.weights.sum() > maximum:
                break
            best = better
        return best

    def by_reel(self, attempt: Attempt) -> list[list[int]]:
        return [weights.tolist() for weights in np.split(attempt.weights, self._reel_ends)]

    def is_on_target(self, attempt: Attempt) -> bool:
        low, high = self._hits
        return (
            abs(attempt.rtp - self._target) <= _CLOSE_ENOUGH
            and low <= attempt.hit_frequency <= high
        )

    def _distance(self, rtp: Array | float, hits: Array | float) -> Array:
        low, high = self._hits
        margin = min(0.0005, (high - low) / 2)
        outside = np.maximum(0, np.maximum(low + margin - hits, hits - high + margin))
        return np.asarray(np.hypot(rtp - self._target, _HIT_WEIGHT * outside))

    def _gap(self, attempt: Attempt) -> float:
        return float(self._distance(attempt.rtp, attempt.hit_frequency))

    def _improved(self, current: Attempt) -> Attempt | None:
        """The best single change or, near the target or in a stall, the best pair of them."""
        changes = self._changes(current.weights)
        best = self._nearest(changes)
        overshoots = np.abs(changes.rtp - current.rtp).max() > abs(self._target - current.rtp)
        gap = self._gap(current)
        stalls = gap - self._gap(best) < min(gap, 1) / 1_000
        if not self.is_on_target(best) and (overshoots or stalls):
            for first in self._promising(changes):
                second = self._nearest(self._changes(changes.attempt(first).weights))
                best = min(best, second, key=self._gap)
                if self.is_on_target(best) or self._deadline.has_passed:
                    break
        return best if gap - self._gap(best) > min(gap, 1) / 100_000 else None

    def _nearest(self, changes: _Changes) -> Attempt:
        distance = self._distance(changes.rtp, changes.hits)
        # Of the changes that are enough, the smallest.
        cost = np.where(distance <= _CLOSE_ENOUGH, -1 / np.abs(changes.steps), distance)
        return changes.attempt(int(cost.argmin()))

    def _promising(self, changes: _Changes) -> list[int]:
        """First changes that a second would complete, if effects simply added up."""
        some = np.unique(changes.rtp, return_index=True)[1]
        some = some[:: len(some) // _MAX_PAIRED + 1]
        rtp, hits, origin = changes.rtp[some], changes.hits[some], changes.origin
        distance = self._distance(
            rtp[:, None] + rtp - origin.rtp, hits[:, None] + hits - origin.hit_frequency
        )
        return list(some[distance.min(axis=1).argsort()[:_PAIRS_TRIED]].tolist())

    def _changes(self, weights: Array) -> _Changes:
        """Tries steps of ±1, 2, 4, … on every stop. A step gives the stop's view a `share` of its
        reel, which moves each mean that share of the way towards its value given that view."""
        live = weights[self._stops]
        total = np.bincount(self._reel, live)[self._reel]
        by_view = np.bincount(self._view, live / total)
        given = self._sensitivity.means_by_view(np.split(by_view, self._view_ends[:-1]))
        largest = np.maximum(1, total * _LARGEST_STEP)
        sizes = 2 ** np.arange(int(largest.max()).bit_length())
        steps = np.concatenate([sizes, -sizes])
        after = live[:, None] + steps
        which, size = np.nonzero(
            (np.abs(steps) <= largest[:, None]) & (after >= 1) & (after <= MAX_AMOUNT)
        )
        share = steps[size] / (total[which] + steps[size])
        first_reel = slice(self._view_ends[0])
        columns = (given.hits, given.stakes, given.awards, given.free_stakes, given.free_awards)
        now = [column[first_reel] @ by_view[first_reel] for column in columns]
        hits, *means = (
            mean + share * (column[self._view[which]] - mean)
            for mean, column in zip(now, columns, strict=True)
        )
        origin = Attempt(weights, float(self._sensitivity.rtp(*now[1:])), float(now[0]))
        return _Changes(
            origin, self._stops[which], steps[size], self._sensitivity.rtp(*means), hits
        )
