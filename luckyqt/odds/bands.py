"""Where the return lies after some rounds, 19 times in 20.

Short runs are too skewed for a normal curve. So the true distribution of the total is recovered
from its Laplace transform, which is that of one round raised to the number of rounds.
"""

import math
from collections import defaultdict
from functools import lru_cache

import numpy as np

from luckyqt.odds.arrays import Array
from luckyqt.odds.figures import Odds, SpinDistribution
from luckyqt.odds.laws.free_spins import mean_and_square, moments_of

_POOL_WIDTH, _MOST_UNPOOLED = 0.04, 3_000
_FREQUENCIES = 256
_POINTS = 2_048
_DAMPING = 9.0
_DEVIATIONS = 7
_NEGLIGIBLE_CHANCE = 5e-4
_MAX_RETRIGGER_DEPTH = 400


def band(odds: Odds, rounds: int) -> tuple[float, float]:
    """The 2.5% and 97.5% quantiles of the return. Approximate."""
    low, high = _band_of_branches(odds, rounds)
    # The return may be exact where the branches are only sampled, and have a mean of their own.
    stake, rtp = odds.wager.stake, float(odds.rtp)
    mean = sum(
        chance * mean_and_square(*(moments_of(_pooled(spin, stake)) for spin in spins))[0]
        for chance, *spins in odds.branches
    )
    scale = 1 if not mean or math.isclose(mean, rtp) else rtp / float(mean)
    return low * scale, high * scale


def _band_of_branches(odds: Odds, rounds: int) -> tuple[float, float]:
    free_spins = float(odds.trigger_chance) * float(odds.mean_free_spins)
    stake = odds.wager.stake
    branches = [
        (
            chance,
            _capped(_pooled(paid, stake), rounds),
            _capped(_pooled(free, stake), rounds * free_spins),
        )
        for chance, paid, free in odds.branches
    ]
    mean, square = sum(
        chance * np.array(mean_and_square(moments_of(paid), moments_of(free)))
        for chance, paid, free in branches
    ).tolist()  # type: ignore[union-attr]
    variance = square - mean * mean
    if variance <= 1e-12 * mean * mean:
        return mean, mean
    # The total is sought on a stretch of some deviations about its mean. A Fourier series repeats,
    # so its period is over twice that, and damping makes what wraps round negligible.
    centre, reach = mean * rounds, _DEVIATIONS * math.sqrt(variance * rounds)
    lowest = max(0.0, centre - reach)
    period = 2.2 * (centre + reach - lowest)
    blur = 5 * period / (math.tau * _FREQUENCIES)  # Keeps the series from ringing.
    start = lowest - 8 * blur
    s = (_DAMPING + 1j * math.tau * np.arange(_FREQUENCIES)) / period
    one_round = sum(chance * _transform(paid, free, s) for chance, paid, free in branches)
    # The transform of the total, shifted to `start` and blurred by a narrow normal curve.
    with np.errstate(divide="ignore", invalid="ignore"):
        series = np.nan_to_num(np.exp(rounds * np.log(one_round) + s * start + (s * blur) ** 2 / 2))
    offsets = np.arange(_POINTS // 2) * period / _POINTS
    # Dividing by s integrates, which turns the density into the chance of being below each offset.
    damped = np.fft.irfft(series / s, _POINTS)[: len(offsets)] * _POINTS / period
    below = np.maximum.accumulate(damped * np.exp(offsets * _DAMPING / period))
    low, high = (start + np.interp([0.025, 0.975], below, offsets)) / rounds
    return max(0.0, float(low)), max(0.0, float(high))


@lru_cache(32)
def _pooled(spin: SpinDistribution, stake: int) -> SpinDistribution:
    """In stakes. If they are many, wins within a few percent of each other are at their mean."""
    if len(spin) <= _MOST_UNPOOLED:
        return tuple((win / stake, award, chance) for win, award, chance in spin if chance)
    pools = defaultdict[tuple[int | None, int], list[float]](lambda: [0.0, 0.0])
    for win, award, chance in spin:
        pool = pools[round(math.log(win) / _POOL_WIDTH) if win else None, award]
        pool[0] += chance
        pool[1] += chance * win / stake
    return tuple((won / p, award, p) for (_, award), (p, won) in pools.items() if p)


def _capped(spin: SpinDistribution, spins: float) -> SpinDistribution:
    """Cut down wins too rare to move a quantile, which would only coarsen the grid."""
    tail, cap = 0.0, 0.0
    for win, _, chance in sorted(spin, reverse=True):
        tail += chance * spins
        if tail > _NEGLIGIBLE_CHANCE:
            cap = win
            break
    return tuple((min(win, cap), awarded, chance) for win, awarded, chance in spin)


def _transform(paid: SpinDistribution, free: SpinDistribution, s: Array) -> Array:
    """The mean of exp(-s × a round's win).

    Wins that add have transforms that multiply. So a free spin, with all that it leads to, has the
    transform that comes back when it is put in for each spin awarded: a fixed point.
    """
    free_parts = _by_award(free, s)
    whole_free_spin: Array = np.zeros_like(s)
    for _ in range(_MAX_RETRIGGER_DEPTH):
        before, whole_free_spin = whole_free_spin, _followed_by(free_parts, whole_free_spin)
        if np.abs(whole_free_spin - before).max() < 1e-15:
            break
    return _followed_by(_by_award(paid, s), whole_free_spin)


def _by_award(spin: SpinDistribution, s: Array) -> dict[int, Array]:
    wins, awards, chances = np.array(spin).T
    # `s` goes in even steps, so each term is a factor times the last. That is far quicker than exp.
    terms = np.empty((len(s), len(wins)), complex)
    terms[0], terms[1:] = chances * np.exp(-wins * s[0]), np.exp(-wins * (s[1] - s[0]))
    terms.cumprod(axis=0, out=terms)
    return {int(award): terms @ (awards == award).astype(complex) for award in set(awards)}


def _followed_by(parts: dict[int, Array], free_spin: Array) -> Array:
    return np.asarray(sum(part * free_spin**award for award, part in parts.items()))
