"""What one spin on one set of reels does: exactly where the budget allows, else by sampling."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from luckyqt.odds import budget
from luckyqt.odds.model import Model, Part, Tally
from luckyqt.odds.readers import AWARD_BITS, AWARD_MASK
from luckyqt.odds.tables import distribution

BATCHES = 20


@dataclass(frozen=True)
class Count:
    """Weights out of `total`: of each spin's value, and of each pay of a slow rule."""

    values: Counter[int]
    slow_pays: Tally
    total: int


@dataclass(frozen=True)
class SpinOdds:
    pays: dict[tuple[int, str, int], Fraction]
    """How often each (rule, name, credits) comes up, for the rules with readers. Exact."""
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


def pay_rates(model: Model) -> dict[tuple[int, str, int], Fraction]:
    """Means add up, so each payline is worked out alone, and just once for equal weights."""
    pays: Tally = Counter()
    for rule, parts in model.parts.items():
        alike = Counter((part.reader, _token_weights(model, part)) for part in parts)
        for (reader, weights), times in alike.items():
            for (name, credits), weight in reader.tally(weights).items():
                pays[rule, name, credits] += weight * times
    return {pay: Fraction(weight, model.cycle) for pay, weight in pays.items() if weight}


def award_chances(model: Model) -> dict[int, Fraction]:
    if model.paytable.result_patterns:
        awards = Counter(model.awards.run(model.pattern_spins).tolist())
    else:
        paid = model.awards.reader.tally(_token_weights(model, model.awards))
        awards = Counter({spins: weight for (_, spins), weight in paid.items()})
    return {spins: Fraction(weight, model.cycle) for spins, weight in awards.items() if spins}


def split(value: int) -> tuple[int, int]:
    """A spin's win, and the free spins that it awards."""
    return value >> AWARD_BITS, value & AWARD_MASK


def _token_weights(model: Model, part: Part) -> tuple[tuple[int, ...], ...]:
    totals = [np.zeros(len(alphabet), np.int64) for alphabet in part.reader.alphabets]
    for total, tokens, weights in zip(totals, part.tokens, model.weights, strict=True):
        np.add.at(total, tokens, weights)
    return tuple(tuple(total.tolist()) for total in totals)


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
    while each * BATCHES < budget.MOST_SAMPLES and not (deadline and deadline.has_passed):
        for values, tally in batches:
            values.update(model.values(model.draw(random, size), tally).tolist())
        each += size
        size = max(size, each // 4)
        # The clock starts after the first pass, which also builds the tables.
        deadline = deadline or budget.Deadline(budget.SAMPLING_SECONDS)
    return tuple(Count(values, tally, each) for values, tally in batches)
