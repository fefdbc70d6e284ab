"""How the return and the hit frequency answer to a change of one weight.

With the other reels fixed, each is a weighted mean over one reel's views. So a pass forwards and
a pass backwards through the tables price every possible change at once: the first gives the chance
of each state before a reel, and the second what each state after it goes on to pay.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from luckyqt.engine.errors import LuckyQtError
from luckyqt.engine.limits import MAX_FURTHER_SPINS
from luckyqt.engine.paytable import Paytable
from luckyqt.engine.paytable.free_spins import spin_terms
from luckyqt.language import tr
from luckyqt.odds import budget
from luckyqt.odds.arrays import Array
from luckyqt.odds.free_spins import mean_round
from luckyqt.odds.solvers.automata.model import SpinModel, models_of
from luckyqt.odds.solvers.automata.packing import ONE_CREDIT, ONE_FREE_SPIN
from luckyqt.odds.solvers.automata.tables import AutomatonTables


@dataclass(frozen=True)
class MeansByView:
    """For each view, of all reels in a row, a spin's means if that view shows."""

    stakes: Array
    awards: Array
    hits: Array
    free_stakes: Array
    free_awards: Array


class Sensitivity:
    def __init__(self, paytable: Paytable, with_hits: bool) -> None:
        deadline = budget.Deadline(budget.EXACT_SECONDS)
        self._paytable = paytable
        model, free = models_of(paytable, deadline)
        try:
            self._pays, whole = _pay_tables(model, deadline, with_hits)
            free_pays = self._pays if free is model else _pay_tables(free, deadline, False)[0]
        except budget.OverBudgetError:
            raise LuckyQtError(
                tr("This paytable is too large for exact odds, which tuning needs.")
            ) from None
        self._misses = whole and AutomatonTables(whole.moves, [pays == 0 for pays in whole.pays])
        self._awards = _award_tables(model)
        self.view_counts = [len(views) for views in model.views]
        self.stop_views = [model.stop_views(reel) for reel in range(len(model.reels))]
        """For each reel, the view at each stop."""
        self._free_tables = None if free is model else (free_pays, _award_tables(free))
        self._own_free_spin: tuple[float, float] | None = None
        if paytable.free_spins and paytable.free_spins.reels:
            chances = [weights / weights.sum() for weights in free.weights]
            stakes, awards = (
                _means(t, chances)[0] @ chances[0] for t in (free_pays, _award_tables(free))
            )
            self._own_free_spin = stakes / paytable.cost, awards

    def means_by_view(self, chances: Sequence[Array]) -> MeansByView:
        stakes = np.concatenate(_means(self._pays, chances)) / self._paytable.cost
        misses = _all_of(self._misses, chances) if self._misses else [np.ones(len(stakes))]
        awards = np.concatenate(_means(self._awards, chances))
        free = [stakes, awards]
        if self._own_free_spin:
            free = [np.full(len(stakes), mean) for mean in self._own_free_spin]
        elif self._free_tables:  # The same strips, under other rules or awards.
            free = [np.concatenate(_means(tables, chances)) for tables in self._free_tables]
            free[0] /= self._paytable.cost
        return MeansByView(stakes, awards, 1 - np.concatenate(misses), *free)

    def rtp(self, stakes: Array, awards: Array, free_stakes: Array, further: Array) -> Array:
        """From the spins' means. Infinite where the free spins would pass their limit."""
        multiplier, can_award = spin_terms(self._paytable.free_spins, free=True)
        further = np.minimum(further * can_award, 0.99)
        rtp = mean_round(stakes, awards, np.multiply(multiplier, free_stakes), further)
        return np.where(further < MAX_FURTHER_SPINS, rtp, np.inf)


def _pay_tables(
    model: SpinModel, deadline: budget.Deadline, as_one: bool
) -> tuple[list[AutomatonTables], AutomatonTables | None]:
    """Tables whose pays add up to a spin's win and, if asked for, a single one that does."""
    whole = (
        model.joint_tables(Counter(), deadline, awards=False)
        if as_one or model.slow_rules
        else None
    )
    placements = [
        placement.compiled.tables.reading(placement.tokens) for placement in model.all_placements
    ]
    if whole and model.slow_rules:
        placements = [whole]
    return [
        _in_floats(placement, ONE_CREDIT) for placement in placements
    ], whole if as_one else None


def _award_tables(model: SpinModel) -> list[AutomatonTables]:
    return [_in_floats(model.awards.compiled.tables.reading(model.awards.tokens), ONE_FREE_SPIN)]


def _in_floats(tables: AutomatonTables, unit: int) -> AutomatonTables:
    return AutomatonTables(tables.moves, [pays.astype(float) / unit for pays in tables.pays])


def _forwards(
    tables: AutomatonTables, chances: Sequence[Array], only_true_steps: bool
) -> list[Array]:
    """The chance of each state before each reel."""
    masses: list[Array] = [np.ones(1)]
    for reel, after in enumerate(tables.moves[1:]):
        flow = np.outer(masses[-1], chances[reel])
        if only_true_steps:
            flow *= tables.pays[reel]
        masses.append(np.bincount(tables.moves[reel].ravel(), flow.ravel(), len(after)))
    return masses


def _means(placements: Sequence[AutomatonTables], chances: Sequence[Array]) -> list[Array]:
    """For each reel and view, the mean total of `placements` if that view shows."""
    means = [np.zeros(len(chance)) for chance in chances]
    for tables in placements:
        masses, future = _forwards(tables, chances, False), np.zeros(1)
        for reel in reversed(range(len(chances))):
            ahead = tables.pays[reel] + future[tables.moves[reel]]
            means[reel] += masses[reel] @ ahead
            future = ahead @ chances[reel]
    # Each reel's figures still lack what is paid before it, which is the same for all its views.
    overall = means[0] @ chances[0]
    return [mean + overall - mean @ chance for mean, chance in zip(means, chances, strict=True)]


def _all_of(tables: AutomatonTables, chances: Sequence[Array]) -> list[Array]:
    """For each reel and view, the chance that every "pay" on the way is True if it shows."""
    masses, future = _forwards(tables, chances, True), np.ones(1)
    given: list[Array] = []
    for reel in reversed(range(len(chances))):
        ahead = tables.pays[reel] * future[tables.moves[reel]]
        given.insert(0, masses[reel] @ ahead)
        future = ahead @ chances[reel]
    return given
