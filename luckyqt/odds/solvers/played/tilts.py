"""Strips that are tilted towards one symbol, or towards a line that a part is waiting for."""

from collections.abc import Collection, Iterator, Sequence
from itertools import islice

import numpy as np

from luckyqt.engine.paytable import Paytable, lineup_of
from luckyqt.engine.prizes import prizes_of, rare_lines_of
from luckyqt.engine.reel import Reel
from luckyqt.engine.rules import LineRule
from luckyqt.odds.arrays import Array

# The share of a tilted reel's stops that are picked for what they show. Below 1, so that shorter
# runs and those with wilds come up too.
_TOWARDS_A_SYMBOL, _TOWARDS_A_LINE = 0.5, 0.8
_MOST_LINES = 50
_DRAWN_AT_ONCE = 1_000

_Line = Sequence[Collection[str]]


def tilted_spins(paytable: Paytable, free: bool, share: float) -> Iterator[tuple[list[int], float]]:
    """Stops, of which that `share` is tilted. Each has its fair chance over its real one."""
    random, strips = np.random.default_rng(free), paytable.free_reels if free else paytable.reels
    symbols = [*dict.fromkeys(name for strip in strips for name in strip.symbols)]
    lines = [*islice(_wanted_lines(paytable, free), _MOST_LINES)]
    reels = [_chances(paytable, at, strip, symbols, lines) for at, strip in enumerate(strips)]
    tilts = len(reels[0]) - 1
    shares = np.array([1 - share, *[share / tilts] * tilts])
    running = [chances.cumsum(axis=1) for chances in reels]
    while True:
        chosen = random.choice(len(shares), _DRAWN_AT_ONCE, p=shares)
        stops = [
            (totals[chosen] <= random.random((len(chosen), 1)) * totals[chosen, -1:]).sum(axis=1)
            for totals in running
        ]
        by_tilt = np.prod([c[:, own] for c, own in zip(reels, stops, strict=True)], axis=0)
        weights = by_tilt[0] / (shares @ by_tilt)
        yield from zip(np.transpose(stops).tolist(), weights.tolist(), strict=True)


def _wanted_lines(paytable: Paytable, free: bool) -> Iterator[_Line]:
    """Those of the features, and the rules' prizes that are no runs."""
    lineup = lineup_of(paytable, free)
    lines = [line for _, feature in lineup.features for line in rare_lines_of(feature)]
    for _, rule in lineup.rules:
        prizes = (prize for prize in prizes_of(paytable, rule) if not prize.is_run)
        lines += ([{symbol} for symbol in prize.symbols] for prize in prizes)
    return (line for line in lines if len(line) == len(paytable.reels))


def _chances(
    paytable: Paytable, index: int, reel: Reel, symbols: list[str], lines: list[_Line]
) -> Array:
    """A row for the fair reel and one for each tilt, with the chance of each stop."""
    fair = np.array(reel.weights) / sum(reel.weights)
    views = np.array([reel.view(stop, paytable.rows) for stop in range(len(reel))])
    on_lines: Array = np.bincount([rows[index] for rows in paytable.paylines], None, paytable.rows)

    def tilted(wanted: Collection[str], worth_of_rows: Array, strength: float) -> Array:
        showing: Array = fair * (np.isin(views, [*wanted]) @ worth_of_rows) ** 2
        towards = showing / showing.sum() if showing.any() else fair
        return np.asarray(strength * towards + (1 - strength) * fair)

    chances = [fair, *(tilted([s], np.ones(paytable.rows), _TOWARDS_A_SYMBOL) for s in symbols)]
    if any(isinstance(rule, LineRule) for rule in paytable.rules):
        chances += (tilted([symbol], on_lines, _TOWARDS_A_SYMBOL) for symbol in symbols)
    return np.array(chances + [tilted(line[index], on_lines, _TOWARDS_A_LINE) for line in lines])
