"""Strips that are tilted towards one symbol, or towards a line that a part is waiting for.

Much of a return lies in wins that a fair sample would seldom see, and an interval from such a
sample is too narrow and too low.
"""

from collections.abc import Collection, Iterator, Sequence
from itertools import islice

import numpy as np

from luckyqt.engine.paytable import Paytable, lineup_of
from luckyqt.engine.paytable.free_spins import trigger_of
from luckyqt.engine.prizes import prizes_of, rare_lines_of
from luckyqt.engine.reel import Reel
from luckyqt.engine.rules import LineRule
from luckyqt.odds.arrays import Array, urn_of

# The share of a tilted reel's stops that are picked for what they show. Below 1, so that shorter
# runs and those with wilds come up too.
_TOWARDS_A_SYMBOL, _TOWARDS_A_LINE = 0.5, 0.8
_TOWARDS_FREE_SPINS = 0.25
"""Of the tilted spins. The free spins hold most of the variance."""
_MOST_LINES = 50
_MOST_CHANCES = 2_000_000

_Line = Sequence[Collection[str]]
_Tilt = tuple[_Line, bool, float]
"""The symbols that each reel favours, whether on the paylines only, and how strongly."""


class StopSource:
    """Draws a stop for each reel. That `share` of the spins is tilted."""

    def __init__(self, paytable: Paytable, free: bool, share: float) -> None:
        strips = paytable.free_reels if free else paytable.reels
        self._patterns = np.array(paytable.result_patterns).T
        self._urns = [urn_of(np.array(strip.weights)) for strip in strips]
        self.share = 0 if paytable.result_patterns else share
        if not self.share:
            return
        tilts = [*islice(_tilts(paytable, free), _MOST_CHANCES // sum(map(len, strips)))]
        self._shares = np.full(len(tilts), 1 / len(tilts))
        if paytable.free_spins:
            self._shares *= 1 - _TOWARDS_FREE_SPINS
            self._shares[0] += _TOWARDS_FREE_SPINS
        ratios = [_ratios(paytable, at, strip, tilts) for at, strip in enumerate(strips)]
        self._ratios = [np.ascontiguousarray(own.T) for own in ratios]
        # The chances of all the tilts in a row, so that tilt `n` runs from n to n + 1.
        self._running = [
            (own * strip.weights / sum(strip.weights)).cumsum()
            for own, strip in zip(ratios, strips, strict=True)
        ]

    def fair(self, random: np.random.Generator, count: int) -> Array:
        if len(self._patterns):
            return self._patterns[:, random.integers(self._patterns.shape[1], size=count)]
        return np.array([draw(random, count) for draw in self._urns])

    def tilted(self, random: np.random.Generator, count: int) -> tuple[Array, Array]:
        """With each spin's fair chance over its real one."""
        stops = self.fair(random, count)
        if not self.share:
            return stops, np.ones(count)
        some = np.flatnonzero(random.random(count) < self.share)
        tilts = random.choice(len(self._shares), len(some), p=self._shares)
        likelihood: Array = np.ones(1)
        for own, ratios, running in zip(stops, self._ratios, self._running, strict=True):
            points = np.minimum(tilts + random.random(len(some)), running[-1] - 1e-12)
            own[some] = running.searchsorted(points, "right") % len(ratios)
            likelihood = likelihood * ratios.take(own, 0, mode="clip")
        return stops, 1 / (1 - self.share + self.share * (likelihood @ self._shares))


def _tilts(paytable: Paytable, free: bool) -> Iterator[_Tilt]:
    strips = paytable.free_reels if free else paytable.reels
    if paytable.free_spins:
        scatters = trigger_of(paytable.free_spins).counted_symbols
        yield [scatters] * len(strips), False, _TOWARDS_A_SYMBOL
    yield from (
        (line, True, _TOWARDS_A_LINE) for line in islice(_lines(paytable, free), _MOST_LINES)
    )
    has_lines = any(isinstance(rule, LineRule) for rule in paytable.rules)
    for on_lines in sorted({False, has_lines and paytable.rows > 1}):
        for symbol in dict.fromkeys(name for strip in strips for name in strip.symbols):
            yield [[symbol]] * len(strips), on_lines, _TOWARDS_A_SYMBOL


def _lines(paytable: Paytable, free: bool) -> Iterator[_Line]:
    """Those of the features, and the rules' prizes that are no runs."""
    lineup = lineup_of(paytable, free)
    lines = [line for _, feature in lineup.features for line in rare_lines_of(feature)]
    for _, rule in lineup.rules:
        prizes = (prize for prize in prizes_of(paytable, rule) if not prize.is_run)
        lines += ([{symbol} for symbol in prize.symbols] for prize in prizes)
    return (line for line in lines if len(line) == len(paytable.reels))


def _ratios(paytable: Paytable, place: int, reel: Reel, tilts: Sequence[_Tilt]) -> Array:
    """For each tilt and stop, how many times as likely that makes it."""
    fair, rows = np.array(reel.weights) / sum(reel.weights), paytable.rows
    names, numbers = np.unique(reel.symbols, return_inverse=True)
    views = numbers[(np.arange(len(reel))[:, None] + np.arange(rows) - rows // 2) % len(reel)]
    lines_by_row: Array = np.bincount([line[place] for line in paytable.paylines], None, rows)

    def ratios(line: _Line, on_lines: bool, strength: float) -> Array:
        is_wanted = np.array([name in line[place] for name in names.tolist()], float)
        showing: Array = (is_wanted[views] @ (lines_by_row if on_lines else np.ones(rows))) ** 2
        mean = showing @ fair
        return strength * showing / mean + 1 - strength if mean else np.ones(len(reel))

    return np.array([ratios(*tilt) for tilt in tilts])
