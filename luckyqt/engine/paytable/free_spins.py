"""The free spins of a paytable, and how a spin's pay and award depend on its being one."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from fractions import Fraction
from typing import NamedTuple

from luckyqt.engine.counted import CountBy, Counted, by_count
from luckyqt.engine.reel import Reel, view_weights


@dataclass(frozen=True)
class Buy:
    """So many free spins, with no paid spin, for `price` stakes."""

    price: int
    spins: int


@dataclass(frozen=True)
class FreeSpins:
    """Spins awarded by how many of `symbol` are in the window."""

    symbol: str
    awards: Mapping[int, int]
    multiplier: int = 1
    retrigger: bool = True
    reels: Sequence[Reel] = ()
    """The strips of the free spins. The base reels, if left out."""
    _: KW_ONLY
    other_symbols: Sequence[str] = ()
    """More that count, as when a file's `symbol` is a list."""
    on_reels: Sequence[int] | None = None
    count: CountBy = "cells"
    retrigger_awards: Mapping[int, int] | None = None
    """The awards during free spins, if they differ."""
    buy: Buy | None = None


class SpinTerms(NamedTuple):
    """What sets a free spin apart from a paid one, besides its reels and its rules."""

    multiplier: int
    can_award: bool


_PAID_SPIN, _SPIN_WITH_NO_AWARDS = SpinTerms(1, can_award=True), SpinTerms(1, can_award=False)


def spin_terms(free_spins: FreeSpins | None, free: bool) -> SpinTerms:
    if free_spins and free:
        return SpinTerms(free_spins.multiplier, free_spins.retrigger)
    return _PAID_SPIN if free_spins else _SPIN_WITH_NO_AWARDS


def trigger_of(free_spins: FreeSpins) -> Counted:
    on_reels = None if free_spins.on_reels is None else [*free_spins.on_reels]
    symbols = [free_spins.symbol, *free_spins.other_symbols]
    return Counted(symbols, on_reels=on_reels, count=free_spins.count)


def awards_in(free_spins: FreeSpins, free: bool) -> Mapping[int, int]:
    """By count, whether or not the spin can award any."""
    retriggers = free_spins.retrigger_awards
    return retriggers if free and retriggers is not None else free_spins.awards


def award_chances(
    free_spins: FreeSpins,
    free: bool,
    reels: Sequence[Reel],
    rows: int,
    patterns: Sequence[Sequence[int]],
) -> dict[int, Fraction]:
    """The chance of each award in one spin of `reels`, as the strips show them."""
    if not spin_terms(free_spins, free).can_award:
        return {}
    weights = Counter[int]()
    for shown, weight in _count_weights(trigger_of(free_spins), reels, rows, patterns).items():
        weights[by_count(awards_in(free_spins, free), shown)] += weight
    return {spins: Fraction(weight, weights.total()) for spins, weight in weights.items() if spins}


def _count_weights(
    trigger: Counted, reels: Sequence[Reel], rows: int, patterns: Sequence[Sequence[int]]
) -> Counter[int]:
    """The weight with which the window shows each count."""
    if patterns:
        return Counter(
            sum(trigger.count_on(at, reels[at].view(stop, rows)) for at, stop in enumerate(stops))
            for stops in patterns
        )
    counts = Counter({0: 1})
    for at, reel in enumerate(reels):
        on_reel = Counter[int]()
        for column, weight in view_weights(reel, rows).items():
            on_reel[trigger.count_on(at, column)] += weight
        before, counts = counts, Counter()
        for so_far, ways in before.items():
            for count, weight in on_reel.items():
                counts[so_far + count] += ways * weight
    return counts
