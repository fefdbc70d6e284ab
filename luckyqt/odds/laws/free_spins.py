"""From single spins to a whole round: the one home of the arithmetic of free spins.

A round is a branching process. The paid spin awards some free spins, each of those awards some
more, and every spin is independent of the rest. A paytable's limits keep the mean of the further
spins under 1, so the round ends.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple


def for_each_generation(first: Any, further: Any) -> Any:
    """`first` + `first` × `further` + `first` × `further`² + …

    With the mean awards of a paid and of a free spin, it is how many free spins a round has.
    """
    return first / (1 - further)


class Moments(NamedTuple):
    """Means over one spin, of its win and of the free spins that it awards."""

    win: Any
    win_squared: Any
    award: Any
    award_squared: Any
    win_by_award: Any


def moments_of(outcomes: Iterable[tuple[float, int, float]]) -> Moments:
    """From each win and award, with its chance."""
    terms = [(p * x, p * x * x, p * n, p * n * n, p * x * n) for x, n, p in outcomes]
    return Moments(*map(sum, zip(*terms, strict=True)))


def mean_and_square(paid: Moments, free: Moments) -> tuple[Any, Any]:
    """Of a whole round's win."""
    # A family is one free spin with all that it leads to. A spin that wins X and awards N is worth
    # X plus N independent families, whose square has the mean
    #     E[X²] + 2 E[XN] family + E[N(N − 1)] family² + E[N] family_squared.
    # For a free spin that is family_squared itself, which can be solved for.
    family = for_each_generation(free.win, free.award)

    def known_terms(spin: Moments) -> Any:
        pairs = spin.award_squared - spin.award
        return spin.win_squared + 2 * spin.win_by_award * family + pairs * family * family

    family_squared = for_each_generation(known_terms(free), free.award)
    return paid.win + paid.award * family, known_terms(paid) + paid.award * family_squared
