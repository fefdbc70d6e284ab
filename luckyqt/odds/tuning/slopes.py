"""What each stop is worth to the figures, from one sample of rounds.

Rounds in which a stop came up are set against all rounds. Those differences are noisy, so they
are fitted to what the stops show: each symbol's share of the paylines, and whether it is in view.
The fit then also prices a stop that is not there yet.
"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from luckyqt.engine.paytable import Paytable
from luckyqt.engine.reel import Reel
from luckyqt.odds.arrays import Array
from luckyqt.odds.budget import Budget
from luckyqt.odds.sampling.luck import Luck, strips_of
from luckyqt.odds.sampling.played import PlayedSampler
from luckyqt.odds.sampling.rounds import Rounds
from luckyqt.odds.sampling.samplers import sampler_for
from luckyqt.odds.tuning.targets import DEVIATION, HITS, RETURN
from luckyqt.odds.wager import Wager, wager_on

_SPINS, _SPINS_IN_PYTHON = 150_000, 12_000
"""Counted and not timed, so that the same request gives the same paytable."""
_FIRST_BATCH, _LARGEST_BATCH = 1 / 30, 30_000
_RIDGE = 1e-6

_Sums = dict[tuple[int, int] | None, Array]
"""For each strip, and under None for all the rounds."""


class Place(NamedTuple):
    """Which strip."""

    free: bool
    reel: int


class Slope:
    """Of one strip. A *worth* is the relative change of each figure, were that stop certain."""

    def __init__(self, paytable: Paytable, reel: int, strip: Reel) -> None:
        self._rows, self._symbols = paytable.rows, [*dict.fromkeys(strip.symbols)]
        self._rows_of_lines = [line[reel] for line in paytable.paylines]
        self._mean = self._mean_of(strip)
        self._showing = self._showing_of(strip) - self._mean
        self._fit = np.zeros((len(self._mean), 4))

    def learn(self, worths: Array, seen: Array) -> None:
        """From each stop's worth in some spins, and how much of the sample that rests on."""
        weighted = self._showing.T * _shares(seen)
        squares = weighted @ self._showing + _RIDGE * np.eye(len(self._fit))
        self._fit += np.linalg.solve(squares, weighted @ worths)

    def correct(self, changes: Mapping[Reel, Array]) -> None:
        """From how the figures really change with some strips that are nearly this one."""
        shifts = np.array([self._mean_of(strip) - self._mean for strip in changes])
        self._fit[:, DEVIATION], count = 0, len(self._symbols)
        errors = np.array([*changes.values()]) - shifts @ self._fit
        self._fit[:count] += np.linalg.lstsq(shifts[:, :count], errors, 1e-3)[0]

    def worth_of_stops(self) -> Array:
        worths: Array = self._showing @ self._fit
        return worths

    def worth_of_another(self, symbol: str, in_a_stack: bool) -> Array:
        on_lines, in_view = self._fit[self._symbols.index(symbol) :: len(self._symbols)]
        worth: Array = on_lines + in_view * (1 if in_a_stack else self._rows)
        return worth - self._mean @ self._fit

    def _showing_of(self, strip: Reel) -> Array:
        numbers, lines = np.array([*map(self._symbols.index, strip.symbols)]), self._rows_of_lines
        on_lines, in_view = np.zeros((2, len(strip), len(self._symbols)))
        for row in range(self._rows):
            shown = np.arange(len(strip)), np.roll(numbers, self._rows // 2 - row)
            # A little for every row, as not all rules keep to the paylines.
            on_lines[shown] += (lines.count(row) / len(lines) + 0.1 / self._rows) / 1.1
            in_view[shown] = 1
        return np.hstack([on_lines, in_view])

    def _mean_of(self, strip: Reel) -> Array:
        mean: Array = _shares(np.array(strip.weights)) @ self._showing_of(strip)
        return mean


def slopes_of(paytable: Paytable, time: Budget, effort: int = 1) -> dict[Place, Slope]:
    found = [*_samples(paytable, time, effort)]
    whole = np.sum([own[None] for own in found], axis=0)
    means = np.maximum(whole[1:] / whole[0], 1e-12)
    has_own_strips = bool(paytable.free_spins and paytable.free_spins.reels)
    slopes = dict[Place, Slope]()
    for free, strips in enumerate((paytable.reels, paytable.free_reels)):
        for reel, strip in enumerate(strips):
            owner = Place(bool(free and has_own_strips), reel)
            if owner not in slopes:
                slopes[owner] = Slope(paytable, reel, strip)
            if sums := [own[free, reel] for own in found if (free, reel) in own]:
                worths, seen = _worths(np.sum(sums, axis=0) / whole[0], means)
                if free:  # By then, the paid spin has hit and triggered.
                    worths[:, HITS:DEVIATION] = 0
                slopes[owner].learn(worths, seen)
    return slopes


def _samples(paytable: Paytable, time: Budget, effort: int) -> Iterator[_Sums]:
    wager, strips = wager_on(paytable), strips_of(paytable, tilted=True)
    sampler, random = sampler_for(paytable, wager, time), np.random.default_rng(0)
    spins = effort * (_SPINS_IN_PYTHON if isinstance(sampler, PlayedSampler) else _SPINS)
    size = int(_FIRST_BATCH * spins / effort)
    while size > 0:
        time.check()
        luck = Luck(strips, random, size, is_logged=True)
        rounds = sampler.wins(luck)
        yield _sums(paytable, wager, rounds, luck)
        played = size + int(rounds.free_spins.sum())
        spins -= played
        size = min(_LARGEST_BATCH, 6 * size, spins * size // played) * (spins > played / 10)


def _worths(sums: Array, means: Array) -> tuple[Array, Array]:
    """`sums` has for each stop its times in a round, and then the sums of those rounds."""
    seen, spins = sums[:, 0], sums[:, 0].sum()
    over = spins * sums[:, 1:] / np.maximum(seen, 1e-300)[:, None] - sums[:, 1:].sum(axis=0)
    worths = over / means
    variance = max(means[DEVIATION] - means[RETURN] ** 2, 1e-12)
    worths[:, DEVIATION] = (over[:, DEVIATION] / 2 - means[RETURN] * over[:, RETURN]) / variance
    return worths, seen


def _sums(paytable: Paytable, wager: Wager, rounds: Rounds, luck: Luck) -> _Sums:
    won = (rounds.first + rounds.later) / wager.stake
    columns = np.array([np.ones(len(won)), won, rounds.first > 0, rounds.free_spins > 0, won**2])
    columns *= rounds.weights
    sums: _Sums = {None: columns.sum(axis=1)}
    for free, strips in enumerate((paytable.reels, paytable.free_reels)):
        if spins := [own for own in luck.log or () if own[0] == free]:
            of_spins = columns[:, np.concatenate([numbers for _, numbers, _ in spins])]
            for reel, stops in enumerate(np.hstack([stops for *_, stops in spins])):
                by_stop = [np.bincount(stops, own, len(strips[reel])) for own in of_spins]
                sums[free, reel] = np.array(by_stop).T
    return sums


def _shares(amounts: Array) -> Array:
    shares: Array = amounts / amounts.sum()
    return shares
