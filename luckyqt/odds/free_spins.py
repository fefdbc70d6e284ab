"""From single spins to a whole round: the one home of the arithmetic of free spins.

A round is a branching process. The paid spin awards some free spins, each of those awards some
more, and every spin is independent of the rest. A paytable's limits keep the mean of the further
spins under 1, so the round ends.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import Generic, TypeVar

import numpy as np

from luckyqt.engine.paytable.free_spins import SpinTerms
from luckyqt.odds.arrays import Array

Real = TypeVar("Real", Fraction, float)
Mean = TypeVar("Mean", Fraction, float, Array)
SpinSampler = Callable[[int], tuple[Array, Array]]
"""Plays that many spins, and gives the win and the award that the window of each shows."""


def for_each_generation(first: Mean, further: Mean) -> Mean:
    """`first` + `first` × `further` + `first` × `further`² + …

    With the mean awards of a paid and of a free spin, it is how many free spins a round has.
    """
    total: Mean = first / (1 - further)
    return total


def mean_round(paid_win: Mean, awarded: Mean, free_win: Mean, further: Mean) -> Mean:
    """From the mean win and award of a paid spin, then of a free spin with its multiplier."""
    mean: Mean = paid_win + for_each_generation(awarded, further) * free_win
    return mean


@dataclass(frozen=True)
class Moments(Generic[Real]):
    """Means over one spin, of its win in stakes and of the free spins that it awards."""

    win: Real
    win_squared: Real
    award: Real
    award_squared: Real
    win_by_award: Real


def moments_of(outcomes: Iterable[tuple[float, int, float]]) -> Moments[float]:
    """From each win and award, with its chance."""
    terms = [(p * x, p * x * x, p * n, p * n * n, p * x * n) for x, n, p in outcomes]
    return Moments(*map(sum, zip(*terms, strict=True)))


def mean_and_variance(paid: Moments[Real], free: Moments[Real]) -> tuple[Real, Real]:
    # A family is one free spin with all that it leads to. A spin that wins X and awards N is worth
    # X plus N independent families, whose square has the mean
    #     E[X²] + 2 E[XN] family + E[N(N − 1)] family² + E[N] family_squared.
    # For a free spin that is family_squared itself, which can be solved for.
    family = for_each_generation(free.win, free.award)

    def known_terms(spin: Moments[Real]) -> Real:
        pairs = spin.award_squared - spin.award
        return spin.win_squared + 2 * spin.win_by_award * family + pairs * family * family

    family_squared = for_each_generation(known_terms(free), free.award)
    mean = mean_round(paid.win, paid.award, free.win, free.award)
    return mean, known_terms(paid) + paid.award * family_squared - mean * mean


def play_rounds(
    count: int, paid: SpinSampler, free: SpinSampler, terms: SpinTerms, block: int
) -> Array:
    """The win of each of `count` rounds. `terms` are those of the free spins."""
    wins, owed = paid(count)
    while len(waiting := np.flatnonzero(owed)):
        # At most a block of the spins that are owed, so that memory stays flat.
        taken = np.minimum(owed[waiting], max(1, block // len(waiting)))
        starts = taken.cumsum() - taken
        won, awarded = (np.add.reduceat(spins, starts) for spins in free(int(taken.sum())))
        wins[waiting] += won * terms.multiplier
        owed[waiting] += awarded * terms.can_award - taken
    return wins
