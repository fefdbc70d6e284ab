"""The mean and variance of a round, from those of its spins."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import Generic, TypeVar

N = TypeVar("N", Fraction, float)


@dataclass(frozen=True)
class Moments(Generic[N]):
    """Means over one spin, where X is its win in stakes and N the free spins that it awards."""

    x: N
    xx: N
    n: N
    nn: N
    xn: N


def float_moments(law: Iterable[tuple[float, int, float]]) -> Moments[float]:
    terms = [(p * x, p * x * x, p * n, p * n * n, p * x * n) for x, n, p in law]
    return Moments(*map(sum, zip(*terms, strict=True)))


def mean_and_variance(paid: Moments[N], free: Moments[N]) -> tuple[N, N]:
    # T is the win of one free spin with all that it leads to: its own, plus N more T's.
    t = free.x / (1 - free.n)
    tt = (free.xx + 2 * free.xn * t + (free.nn - free.n) * t * t) / (1 - free.n)
    mean = paid.x + paid.n * t
    square = paid.xx + 2 * paid.xn * t + paid.n * tt + (paid.nn - paid.n) * t * t
    return mean, square - mean * mean
