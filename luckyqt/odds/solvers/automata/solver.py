"""What one spin on one set of reels does: exactly where the budget allows, else by sampling."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from functools import partial

import numpy as np

from luckyqt.engine.paytable import Paytable
from luckyqt.engine.paytable.free_spins import spin_terms
from luckyqt.odds import budget
from luckyqt.odds.arrays import Array
from luckyqt.odds.figures import Odds
from luckyqt.odds.free_spins import play_rounds
from luckyqt.odds.intervals import BATCHES
from luckyqt.odds.solvers.automata.model import SpinModel, Tally, models_of
from luckyqt.odds.solvers.automata.packing import award_of, win_of
from luckyqt.odds.solvers.automata.rates import pay_rates, tallied_rates
from luckyqt.odds.solvers.automata.tables import distribution
from luckyqt.odds.solvers.independent_spins import SpinCount, SpinOdds, round_odds, round_return
from luckyqt.odds.solvers.solver import BLOCK, RoundSampler, Solver
from luckyqt.odds.wager import Wager


class AutomataSolver(Solver):
    def fits(self, paytable: Paytable, wager: Wager) -> bool:
        return not (wager.bought or paytable.features or paytable.max_win)

    def odds(self, paytable: Paytable, wager: Wager) -> Odds:
        deadline = budget.Deadline(budget.EXACT_SECONDS)
        paid_model, free_model = models_of(paytable, deadline)
        paid = _spin_odds(paid_model, deadline)
        free = paid if free_model is paid_model else _spin_odds(free_model, deadline)
        return round_odds(paytable, wager, paid, free, paid_model.cycle)

    def exact_return(self, paytable: Paytable, wager: Wager) -> Fraction | None:
        """Where every rule has an automaton, this needs no distribution."""
        paid, free = models_of(paytable, budget.Deadline(budget.EXACT_SECONDS))
        rates = {model: pay_rates(model) for model in {paid, free}}
        if any(len(counted) < len(paytable.rules) for counted in rates.values()):
            return super().exact_return(paytable, wager)
        return round_return(paytable, rates[paid], rates[free])

    def sampler(self, paytable: Paytable, wager: Wager) -> RoundSampler:
        paid, free = models_of(paytable, budget.Deadline(budget.EXACT_SECONDS))
        terms = spin_terms(paytable.free_spins, free=True)

        def wins(random: np.random.Generator, count: int) -> Array:
            if paytable.free_spins is None:
                return win_of(paid.values(paid.draw(random, count))).astype(float)
            spins = partial(_play_spins, paid, random), partial(_play_spins, free, random)
            return play_rounds(count, *spins, terms, BLOCK)

        return RoundSampler(wins, is_slow=bool(paid.slow_rules))


def _play_spins(model: SpinModel, random: np.random.Generator, count: int) -> tuple[Array, Array]:
    values = model.values(model.draw(random, count))
    return win_of(values).astype(float), award_of(values).astype(np.int64)


def _spin_odds(model: SpinModel, deadline: budget.Deadline) -> SpinOdds:
    try:
        count, batches = _count_every_outcome(model, deadline), []
    except budget.OverBudgetError:
        count, *batches = _count_samples(model)
    return SpinOdds(pay_rates(model), count, tuple(batches))


def _count_every_outcome(model: SpinModel, deadline: budget.Deadline) -> SpinCount:
    tally = Tally()
    if model.paytable.result_patterns:
        return _unpacked(Counter(model.values(model.pattern_spins, tally).tolist()), tally)
    values = distribution(model.joint_tables(tally, deadline), model.weights, deadline)
    return _unpacked(values, tally)


def _count_samples(model: SpinModel) -> list[SpinCount]:
    """The count of the whole sample, followed by that of each batch."""
    random = np.random.default_rng(0)
    batches = [(Counter[int](), Tally()) for _ in range(BATCHES)]
    size, each, deadline = 5, 0, None
    while each * BATCHES < budget.MAX_SAMPLES and not (deadline and deadline.has_passed):
        for values, tally in batches:
            values.update(model.values(model.draw(random, size), tally).tolist())
        each += size
        size = max(size, each // 4)
        # The clock starts after the first pass, which also builds the tables.
        deadline = deadline or budget.Deadline(budget.SAMPLING_SECONDS)
    whole = (
        sum((values for values, _ in batches), Counter[int]()),
        sum((tally for _, tally in batches), Tally()),
    )
    return [_unpacked(values, tally) for values, tally in (whole, *batches)]


def _unpacked(values: Mapping[int, int], tally: Tally) -> SpinCount:
    outcomes = {(win_of(value), award_of(value)): weight for value, weight in values.items()}
    total = sum(values.values())
    return SpinCount(outcomes, total, tallied_rates(tally, total))
