"""How the return and the hit frequency answer to a change of one weight.

With the other reels fixed, each is a weighted mean over one reel's views. So a pass forwards and
a pass backwards through the tables price every possible change at once.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from luckyqt.engine.errors import LuckyQtError
from luckyqt.engine.limits import MAX_FURTHER_SPINS
from luckyqt.engine.paytable import Paytable
from luckyqt.language import tr
from luckyqt.odds import budget
from luckyqt.odds.solvers.automata.compiled_rule import AWARD_BITS
from luckyqt.odds.solvers.automata.model import Model, models_of
from luckyqt.odds.solvers.automata.tables import Array, Tables


@dataclass(frozen=True)
class Given:
    """For each view, of all reels in a row, a spin's means if that view shows."""

    stakes: Array
    awards: Array
    hits: Array


class Sensitivity:
    def __init__(self, paytable: Paytable, with_hits: bool) -> None:
        deadline = budget.Deadline(budget.EXACT_SECONDS)
        self._paytable = paytable
        self.model, free = models_of(paytable, deadline)
        try:
            self._pays, whole = _pay_tables(self.model, deadline, with_hits)
            free_pays = self._pays if free is self.model else _pay_tables(free, deadline, False)[0]
        except budget.OverBudgetError:
            raise LuckyQtError(
                tr("This paytable is too large for exact odds, which tuning needs.")
            ) from None
        self._misses = whole and Tables(whole.moves, [pays == 0 for pays in whole.pays])
        self._awards = _award_tables(self.model)
        self._own_free_spin: tuple[float, float] | None = None
        if paytable.free_spins and paytable.free_spins.reels:
            chances = [weights / weights.sum() for weights in free.weights]
            stakes, awards = (
                _means(t, chances)[0] @ chances[0] for t in (free_pays, _award_tables(free))
            )
            self._own_free_spin = stakes / paytable.cost, awards

    def given(self, chances: Sequence[Array]) -> Given:
        stakes = np.concatenate(_means(self._pays, chances)) / self._paytable.cost
        misses = _all_of(self._misses, chances) if self._misses else [np.ones(len(stakes))]
        return Given(
            stakes, np.concatenate(_means(self._awards, chances)), 1 - np.concatenate(misses)
        )

    def rtp(self, stakes: Array, awards: Array) -> Array:
        """From a paid spin's means. Infinite where the free spins would pass their limit."""
        feature = self._paytable.free_spins
        if feature is None:
            return stakes
        free_stakes, further = self._own_free_spin or (stakes, awards)
        further = np.minimum(further * feature.retrigger, 0.99)
        rtp = stakes + awards * feature.multiplier * free_stakes / (1 - further)
        return np.where(further < MAX_FURTHER_SPINS, rtp, np.inf)


def _pay_tables(
    model: Model, deadline: budget.Deadline, as_one: bool
) -> tuple[list[Tables], Tables | None]:
    """Tables whose pays add up to a spin's win and, if asked for, a single one that does."""
    whole = model.whole(Counter(), deadline, awards=False) if as_one or model.slow_rules else None
    parts = [part.reader.tables.reading(part.tokens) for part in model.all_parts]
    if whole and model.slow_rules:
        parts = [whole]
    return [_in_floats(part, AWARD_BITS) for part in parts], whole if as_one else None


def _award_tables(model: Model) -> list[Tables]:
    return [_in_floats(model.awards.reader.tables.reading(model.awards.tokens), 0)]


def _in_floats(tables: Tables, shift: int) -> Tables:
    return Tables(tables.moves, [pays.astype(float) / 2**shift for pays in tables.pays])


def _forwards(tables: Tables, chances: Sequence[Array], only_where_true: bool) -> list[Array]:
    """The chance of each state before each reel."""
    masses: list[Array] = [np.ones(1)]
    for reel, after in enumerate(tables.moves[1:]):
        flow = np.outer(masses[-1], chances[reel])
        if only_where_true:
            flow *= tables.pays[reel]
        masses.append(np.bincount(tables.moves[reel].ravel(), flow.ravel(), len(after)))
    return masses


def _means(parts: Sequence[Tables], chances: Sequence[Array]) -> list[Array]:
    """For each reel and view, the mean total of `parts` if that view shows."""
    means = [np.zeros(len(chance)) for chance in chances]
    for tables in parts:
        masses, future = _forwards(tables, chances, False), np.zeros(1)
        for reel in reversed(range(len(chances))):
            ahead = tables.pays[reel] + future[tables.moves[reel]]
            means[reel] += masses[reel] @ ahead
            future = ahead @ chances[reel]
    # Each reel's figures still lack what is paid before it, which is the same for all its views.
    overall = means[0] @ chances[0]
    return [mean + overall - mean @ chance for mean, chance in zip(means, chances, strict=True)]


def _all_of(tables: Tables, chances: Sequence[Array]) -> list[Array]:
    """For each reel and view, the chance that every "pay" on the way is True if it shows."""
    masses, future = _forwards(tables, chances, True), np.ones(1)
    given: list[Array] = []
    for reel in reversed(range(len(chances))):
        ahead = tables.pays[reel] * future[tables.moves[reel]]
        given.insert(0, masses[reel] @ ahead)
        future = ahead @ chances[reel]
    return given
