"""Playing rounds at random, with the rare windows brought up more often: importance sampling.

Much of a return lies in wins that a fair sample of this size would seldom see, and an interval
from such a sample is too narrow and too low. So half of the paid spins come from strips that are
tilted towards one symbol, and each round counts for its fair chance over its chance of being drawn.
That weight is never over 2, so no figure is much less certain than a fair sample would leave it.
"""

from collections.abc import Iterator, Sequence

import numpy as np

from luckyqt.engine.chance import RandomOutcomes
from luckyqt.engine.paytable import Paytable
from luckyqt.engine.reel import Reel
from luckyqt.engine.rules import LineRule
from luckyqt.odds import budget
from luckyqt.odds.arrays import Array
from luckyqt.odds.intervals import BATCHES
from luckyqt.odds.solvers.played.table import Table
from luckyqt.odds.solvers.played.tally import Tally

_TILT = 0.5
"""The share of a tilted reel's stops that are picked for showing its symbol."""
_DRAWN_AT_ONCE = 1_000


def tally_batches(table: Table) -> list[Tally]:
    deadline, steps = budget.Deadline(budget.SECONDS_PLAYING), 0
    batches = [Tally(table.paytable) for _ in range(BATCHES)]
    outcomes = _TiltedOutcomes(table.paytable)
    while steps < budget.SAMPLED_STEPS and not (steps and deadline.has_passed):
        for batch in batches:
            round = table.play(outcomes, outcomes)
            batch.add(round, outcomes.weight)
            steps += sum([len(spin.steps) for spin in round.spins])
    return batches


class _TiltedOutcomes(RandomOutcomes):
    weight = 1.0
    """Of the last paid spin."""

    def __init__(self, paytable: Paytable) -> None:
        super().__init__(seed=0)
        self._paid_spins = _tilted_spins(paytable)

    def next_stops(self, paytable: Paytable, free: bool) -> Sequence[int]:
        if free or paytable.result_patterns:
            return super().next_stops(paytable, free)
        stops, self.weight = next(self._paid_spins)
        return stops


def _tilted_spins(paytable: Paytable) -> Iterator[tuple[list[int], float]]:
    random = np.random.default_rng(0)
    reels = [_chances(paytable, index, reel) for index, reel in enumerate(paytable.reels)]
    tilts = len(reels[0]) - 1
    shares = np.array([0.5, *[0.5 / tilts] * tilts])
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


def _chances(paytable: Paytable, index: int, reel: Reel) -> Array:
    """A row for the fair reel and one for each tilt, with the chance of each stop."""
    fair = np.array(reel.weights) / sum(reel.weights)
    views = np.array([reel.view(stop, paytable.rows) for stop in range(len(reel))])
    # A symbol is wanted anywhere in the window, and on the rows that the paylines cross.
    worths: list[Array] = [np.ones(paytable.rows)]
    if any(isinstance(rule, LineRule) for rule in paytable.rules):
        worths.append(np.bincount([rows[index] for rows in paytable.paylines], None, paytable.rows))
    chances = [fair]
    for symbol in dict.fromkeys(name for strip in paytable.reels for name in strip.symbols):
        for worth in worths:
            showing = fair * ((views == symbol) @ worth) ** 2
            tilted = showing / showing.sum() if showing.any() else fair
            chances.append(_TILT * tilted + (1 - _TILT) * fair)
    return np.array(chances)
