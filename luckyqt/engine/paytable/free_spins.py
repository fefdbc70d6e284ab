"""The free spins of a paytable, and how a spin's pay and award depend on its being one."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from luckyqt.engine.reel import Reel, view_weights


@dataclass(frozen=True)
class FreeSpins:
    """Spins awarded by how many of `symbol` are in the window."""

    symbol: str
    awards: Mapping[int, int]
    multiplier: int = 1
    retrigger: bool = True
    reels: Sequence[Reel] = ()
    """The strips of the free spins. The base reels, if left out."""


class SpinTerms(NamedTuple):
    """What sets a free spin apart from a paid one, besides its reels."""

    multiplier: int
    can_award: bool


def spin_terms(free_spins: FreeSpins | None, free: bool) -> SpinTerms:
    if free_spins and free:
        return SpinTerms(free_spins.multiplier, free_spins.retrigger)
    return SpinTerms(1, free_spins is not None)


def award_for(free_spins: FreeSpins, shown: int) -> int:
    """The spins of the highest count that `shown` symbols reach, or 0."""
    awards = free_spins.awards
    return awards.get(max((count for count in awards if count <= shown), default=0), 0)


def award_chances(
    free_spins: FreeSpins, reels: Sequence[Reel], rows: int, patterns: Sequence[Sequence[int]]
) -> dict[int, Fraction]:
    """The chance of each award that one spin of `reels` can show."""
    weights = Counter[int]()
    for shown, weight in _count_weights(free_spins.symbol, reels, rows, patterns).items():
        weights[award_for(free_spins, shown)] += weight
    return {spins: Fraction(weight, weights.total()) for spins, weight in weights.items() if spins}


def mean_further_spins(
    free_spins: FreeSpins, reels: Sequence[Reel], rows: int, patterns: Sequence[Sequence[int]]
) -> Fraction:
    """How many more spins one free spin awards, on average."""
    chances = award_chances(free_spins, reels, rows, patterns) if free_spins.retrigger else {}
    return sum((spins * chance for spins, chance in chances.items()), Fraction())


def _count_weights(
    symbol: str, reels: Sequence[Reel], rows: int, patterns: Sequence[Sequence[int]]
) -> Counter[int]:
    """The weight with which the window shows `symbol` each number of times."""
    if patterns:
        return Counter(
            sum(
                reel.view(stop, rows).count(symbol) for reel, stop in zip(reels, stops, strict=True)
            )
            for stops in patterns
        )
    counts = Counter({0: 1})
    for reel in reels:
        on_reel = Counter[int]()
        for column, weight in view_weights(reel, rows).items():
            on_reel[column.count(symbol)] += weight
        before, counts = counts, Counter()
        for so_far, ways in before.items():
            for count, weight in on_reel.items():
                counts[so_far + count] += ways * weight
    return counts
