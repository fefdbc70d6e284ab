"""The wins of whole rounds, and of their free spins alone, by range."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import gcd
from typing import Any

import numpy as np

from luckyqt.engine.paytable import Paytable
from luckyqt.odds.arrays import Array
from luckyqt.odds.figures import (
    RANGE_EDGES,
    Credits,
    Figure,
    Odds,
    Ranges,
    SpinDistribution,
    WinRange,
)
from luckyqt.odds.intervals import Value, figure_of, ratio
from luckyqt.odds.ledger import Real
from luckyqt.odds.wager import Wager

NO_SPIN: SpinDistribution = ((0.0, 0, 1.0),)
_BOUNDS = [(0, 0), *zip(RANGE_EDGES, [*RANGE_EDGES[1:], None], strict=True)]
RANGE_COUNT = len(_BOUNDS)
_MIN_POINTS, _COARSE_POINTS, _MAX_POINTS = 2**8, 2**13, 2**17
_POINTS_IN_ALL = 2**19
_DAMPING = 30.0
_NOISE = 1e-10
"""A smaller chance is lost in the rounding of a transform."""
_NEWTON_STEPS = 50

Sums = Sequence[tuple[Value, Value]]
"""For each range, the chance of a win in it and the part of the mean win."""


def range_numbers(wins: Array, cost: int) -> Array:
    numbers: Array = np.searchsorted(np.multiply(RANGE_EDGES, cost), wins, "right") * (wins > 0)
    return numbers


def ranges_from(wager: Wager, rounds: Sums, bonus: Sums, approximate: bool = False) -> Ranges:
    def listed(sums: Sums) -> tuple[WinRange, ...]:
        whole = sum(chance for chance, _ in sums)
        return tuple(
            WinRange(low, high, figure_of(ratio(chance, whole)), figure_of(ratio(won, wager.stake)))
            for (low, high), (chance, won) in zip(_BOUNDS, sums, strict=True)
            if np.any(whole)
        )

    return Ranges(listed(rounds), listed(bonus), approximate)


def listed_ranges(
    paytable: Paytable, wager: Wager, rounds: Mapping[tuple[Credits, Credits | None], Real]
) -> Ranges:
    """From the chance of each win of a paid spin, with that of its free spins if it has any."""
    whole, bonus = ([(Fraction(0), Fraction(0))] * RANGE_COUNT for _ in range(2))
    edges = [edge * paytable.cost for edge in RANGE_EDGES]

    def enter(sums: list[Any], win: Credits, chance: Real) -> None:
        place = bisect_right(edges, win) if win else 0
        sums[place] = sums[place][0] + chance, sums[place][1] + chance * win

    for (first, later), chance in rounds.items():
        enter(whole, first + (later or 0), chance)
        if later is not None:
            enter(bonus, later, chance)
    return ranges_from(wager, whole, bonus)


def ranges_of(paytable: Paytable, odds: Odds) -> Ranges:
    if odds.known_ranges:
        return odds.known_ranges
    if not odds.trigger_chance.value:
        wins = {(win, None): chance.value for win, chance in odds.distribution}
        return listed_ranges(paytable, odds.wager, wins)  # type: ignore[arg-type]
    return _by_transform(paytable, odds)


def _by_transform(paytable: Paytable, odds: Odds) -> Ranges:
    """Wins that add have generating functions that multiply, and a Fourier transform gives those.

    They are followed on a grid of their common divisor, as far as that has room. Each edge beyond
    gets a coarser grid of its own. The last range is what is then left of the whole.
    """
    bet = odds.wager.bet  # In credits at this bet, even a jackpot is a whole number.
    branches = [(p, _columns(paid, bet), _columns(free, bet)) for p, paid, free in odds.branches]
    edges = [edge * paytable.cost * bet for edge in RANGE_EDGES[1:]]
    wins = np.concatenate([spin[0] for _, *spins in branches for spin in spins])
    step = gcd(edges[0], *map(int, np.unique(wins[wins < edges[-1]])))
    room = min(_MAX_POINTS, max(_MIN_POINTS, _POINTS_IN_ALL // len(branches)))
    fitting = [edge // step for edge in (step, *edges) if edge <= room * step]
    coarse = min(room, _COARSE_POINTS)
    below = [_below(branches, step, fitting)]
    below += [_below(branches, edge / coarse, [coarse]) for edge in edges[len(fitting) - 1 :]]

    def sums(under: Array, chance: float, rtp: Figure) -> Sums:
        whole = [chance, float(rtp) * odds.wager.stake]
        parts = np.diff([[0, 0], *(under / [1, bet]), whole], axis=0).tolist()
        return [(p, max(0.0, won)) if p > _NOISE * chance else (0.0, 0.0) for p, won in parts]

    rounds, bonus = np.concatenate(below, axis=1)
    return ranges_from(
        odds.wager,
        sums(rounds, 1, odds.rtp),
        sums(bonus, float(odds.trigger_chance), odds.feature_rtp),
        approximate=len(below) > 1,
    )


def _columns(spin: SpinDistribution, bet: int) -> Array:
    wins, awards, chances = np.array(spin).T
    return np.array([np.rint(wins * bet), awards, chances])


def _below(branches: Sequence[tuple[float, Array, Array]], step: float, ends: list[int]) -> Array:
    """For rounds and for their free spins, the `Sums` of the wins under each of so many steps."""
    points = ends[-1]
    size = 1 << (4 * points).bit_length()
    # What passes the end of the grid comes round again, and damping makes that negligible.
    damping = np.exp(-_DAMPING * np.arange(points) / size)

    def by_award(spin: Array) -> dict[int, Array]:
        wins, awards, chances = spin
        # A win between two points is shared between them, which keeps its mean.
        over, places = np.modf(np.minimum(wins / step, points))
        places = np.concatenate([places, places + 1]).astype(np.intp)
        shares, awards = np.concatenate([chances * (1 - over), chances * over]), np.tile(awards, 2)
        grids = {n: np.bincount(places, shares * (awards == n), points) for n in np.unique(awards)}
        return {int(n): np.fft.rfft(grid[:points] * damping, size) for n, grid in grids.items()}

    transforms = np.zeros((2, size // 2 + 1), complex)
    for chance, paid, free in branches:
        family, (_, awards, chances) = _family(by_award(free)), paid
        for award, part in by_award(paid).items():
            later = chance * family**award
            transforms[0] += part * later
            transforms[1] += chances[awards == award].sum() * later if award else 0
    grids = np.fft.irfft(transforms, size)[:, :points] / damping
    sums: Array = np.stack([grids, grids * np.arange(points) * step], axis=2).cumsum(axis=1)
    return sums[:, np.subtract(ends, 1)]


def _family(parts: Mapping[int, Array]) -> Array:
    """Of a free spin with all that it leads to: what comes back when it is put in for each."""
    family: Array = np.zeros_like(next(iter(parts.values())))
    for _ in range(_NEWTON_STEPS):
        further = {n: part * family ** (n - 1) for n, part in parts.items() if n}
        excess = parts.get(0, 0) + sum(further.values()) * family - family
        family = family + excess / (1 - sum(n * part for n, part in further.items()))
        if not further or np.abs(excess).max() < 1e-9:
            break
    return family
