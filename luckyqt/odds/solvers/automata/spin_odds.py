"""What one spin on one set of reels does: exactly where the budget allows, else by sampling."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from luckyqt.odds import budget
from luckyqt.odds.solvers.automata.compiled_rule import AWARD_BITS, AWARD_MASK
from luckyqt.odds.solvers.automata.model import Model, Tally
from luckyqt.odds.solvers.automata.rates import Rates, award_chances, pay_rates
from luckyqt.odds.solvers.automata.tables import distribution

BATCHES = 20


@dataclass(frozen=True)
class Count:
    """Weights out of `total`: of each spin's value, and of each pay of a slow rule."""

    values: Counter[int]
    slow_pays: Tally
    total: int


@dataclass(frozen=True)
class SpinOdds:
    pays: dict[int, Rates]
    """For each rule whose pays could be counted. Exact."""
    awards: dict[int, Fraction]
    """The chance of each award of free spins. Exact."""
    count: Count
    batches: tuple[Count, ...]
    """If `count` is a sample, its equal parts. Their spread gives the intervals."""


def spin_odds(model: Model, deadline: budget.Deadline) -> SpinOdds:
    batches: tuple[Count, ...] = ()
    try:
        count = _counted(model, deadline)
    except budget.OverBudgetError:
        batches = _sampled(model)
        count = Count(
            sum((batch.values for batch in batches), Counter()),
            sum((batch.slow_pays for batch in batches), Counter()),
            sum(batch.total for batch in batches),
        )
    return SpinOdds(pay_rates(model), award_chances(model), count, batches)


def split(value: int) -> tuple[int, int]:
    """A spin's win, and the free spins that it awards."""
    return value >> AWARD_BITS, value & AWARD_MASK


def _counted(model: Model, deadline: budget.Deadline) -> Count:
    tally: Tally = Counter()
    if model.paytable.result_patterns:
        values = Counter(model.values(model.pattern_spins, tally).tolist())
    else:
        values = Counter(distribution(model.whole(tally, deadline), model.weights, deadline))
    return Count(values, tally, model.cycle)


def _sampled(model: Model) -> tuple[Count, ...]:
    random = np.random.default_rng(0)
    batches: list[tuple[Counter[int], Tally]] = [(Counter(), Counter()) for _ in range(BATCHES)]
    size, each, deadline = 5, 0, None
    while each * BATCHES < budget.MAX_SAMPLES and not (deadline and deadline.has_passed):
        for values, tally in batches:
            values.update(model.values(model.draw(random, size), tally).tolist())
        each += size
        size = max(size, each // 4)
        # The clock starts after the first pass, which also builds the tables.
        deadline = deadline or budget.Deadline(budget.SAMPLING_SECONDS)
    return tuple(Count(values, tally, each) for values, tally in batches)
