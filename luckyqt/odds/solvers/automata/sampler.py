"""Fair rounds of a machine with no features, from its tables. Its seeds are as released."""

from functools import cached_property

import numpy as np

from luckyqt.engine.paytable import Paytable
from luckyqt.odds.arrays import BLOCK, Array, Urn, urn_of
from luckyqt.odds.budget import Budget
from luckyqt.odds.forms import SpinForms
from luckyqt.odds.solvers.automata.arrays_of_spins import SpinPayer
from luckyqt.odds.solvers.automata.compiled_rule import ONE_CREDIT
from luckyqt.odds.solvers.automata.contexts import Contexts
from luckyqt.odds.solvers.automata.model import SpinModel

_CREDIT_BITS = ONE_CREDIT.bit_length() - 1


class AutomataSampler:
    def __init__(self, paytable: Paytable, time: Budget) -> None:
        paid, self._terms = SpinForms(paytable, False), SpinForms(paytable, True)
        self._paid = _Spinner(paid, time)
        is_same = not paytable.free_spins or self._terms.plays_as(paid)
        self._free = self._paid if is_same else _Spinner(self._terms, time)
        self.is_slow = bool(self._paid.model.slow_rules)
        """Whether it calls Python for each spin."""

    def wins(self, random: np.random.Generator, count: int) -> Array:
        """The credits that each of so many rounds wins."""
        if not self._terms.paytable.free_spins:
            return (self._paid.values(random, count) >> _CREDIT_BITS).astype(float)
        first, later, _ = self.rounds(random, count)
        whole: Array = first + later
        return whole

    def rounds(self, random: np.random.Generator, count: int) -> tuple[Array, Array, Array]:
        """The credits of each one's paid spin and of its free spins, and how many those are."""
        first, owed = self._paid.play(random, count)
        later, played = np.zeros(count), np.zeros(count, np.int64)
        while len(waiting := np.flatnonzero(owed)):
            # At most a block of the spins that are owed, so that memory stays flat.
            taken = np.minimum(owed[waiting], max(1, BLOCK // len(waiting)))
            starts, spins = taken.cumsum() - taken, self._free.play(random, int(taken.sum()))
            won, awarded = (np.add.reduceat(own, starts) for own in spins)
            later[waiting] += won * self._terms.multiplier
            owed[waiting] += awarded * bool(self._terms.trigger.worth) - taken
            played[waiting] += taken
        return first, later, played


class _Spinner:
    def __init__(self, forms: SpinForms, time: Budget) -> None:
        self.model = SpinModel(forms, time)
        contexts = Contexts(forms, {}, self.model.views, time)
        awards = contexts.paying([context.award for context in contexts.all])
        self._payer = SpinPayer(self.model, (awards, contexts.tokens), time)

    def play(self, random: np.random.Generator, count: int) -> tuple[Array, Array]:
        """The credits and the award of each spin."""
        values = self.values(random, count)
        return (values >> _CREDIT_BITS).astype(float), (values & ONE_CREDIT - 1).astype(np.int64)

    def values(self, random: np.random.Generator, count: int) -> Array:
        if patterns := self.model.paytable.result_patterns:
            picks = random.integers(len(patterns), size=count)
            return self._payer.values([views[picks] for views in self._payer.pattern_spins])
        return self._payer.values([draw(random, count) for draw in self._urns])

    @cached_property
    def _urns(self) -> list[Urn]:
        return [urn_of(weights) for weights in self.model.cases[0].weights]
