"""One sort of spin, with what has been found out about it so far."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import partial, reduce
from math import prod
from typing import Any

import numpy as np

from luckyqt.fastforms import ReadFactor
from luckyqt.fastforms.rules import has_board_form, has_fast_form
from luckyqt.odds import budget
from luckyqt.odds.arrays import Array, distinct_rows, whole_type
from luckyqt.odds.budget import Budget, OverBudgetError
from luckyqt.odds.figures import Figure, TopWin
from luckyqt.odds.forms import Choices, SpinForms
from luckyqt.odds.laws.findings import Context, Findings
from luckyqt.odds.laws.spin_law import share
from luckyqt.odds.ledger import Ledger, Real
from luckyqt.odds.solvers.automata import walks
from luckyqt.odds.solvers.automata.arrays_of_spins import Answers, SpinPayer
from luckyqt.odds.solvers.automata.compiled_rule import ONE_CREDIT
from luckyqt.odds.solvers.automata.contexts import Contexts
from luckyqt.odds.solvers.automata.model import SpinModel
from luckyqt.odds.solvers.automata.pairs import PairSums
from luckyqt.odds.solvers.automata.rates import enter, pay_rates
from luckyqt.odds.solvers.automata.tables import Track, combined, distribution
from luckyqt.odds.solvers.automata.views import Case

_WINDOWS_A_BLOCK = 4_096


class SpinStudy:
    """It starts with all that the return needs. A step that finds no room leaves it as it was."""

    def __init__(self, model: SpinModel, forms: SpinForms, chosen: Choices, time: Budget) -> None:
        """`forms` may leave out some of the model's, if only the return is wanted."""
        self._model, self._time = model, time
        self._contexts = contexts = Contexts(forms, chosen, model.views, time)
        self._context: Track = contexts.paying(range(len(contexts.all))), contexts.tokens
        pays, slow = model.rates = model.rates or pay_rates(model, time)
        if slow and model.paytable.features:
            raise OverBudgetError
        self.found = Findings(pays=pays, unpriced=slow, chances={})
        if model.is_listed:
            self._ask_every_window()
            return
        by_case = (
            self._distribution([self._context], case, budget.MAX_CELLS) for case in model.cases
        )
        self.found = replace(self.found, chances=self._by_context(_sum(by_case).items()))
        if forms.of(ReadFactor):
            self.found = replace(self.found, means=self._means(exact=True))

    def join(self, max_cells: int) -> None:
        """The whole distribution, from one automaton for all. Raises `OverBudgetError`."""
        model = self._model
        if model.slow_rules:
            return self._ask_every_window()
        room = max_cells if max_cells == budget.MAX_CELLS else max_cells // len(model.cases)
        tracks, cases = [*model.tracks, self._context], self._time.paced(model.cases)
        return self._enter(
            _sum(self._distribution(tracks, case, room) for case in cases), model.total
        )

    def find_moments(self) -> None:
        """The mean, the mean square and the chance of no win, as far as there is room for them."""
        model, time = self._model, self._time
        if model.slow_rules:
            return
        with suppress(OverBudgetError):
            self.found = replace(self.found, means=self.found.means or self._means(exact=False))
            model.square = self._square() if model.square is None else model.square
            self.found = replace(self.found, square=model.square)
        with suppress(OverBudgetError):
            blanks = _sum(self._blanks(case) for case in time.paced(model.cases))
            self.found = replace(self.found, blanks=self._by_context(blanks.items()))

    def find_top(self) -> None:
        """For a paid spin with no features."""
        model = self._model
        if model.tracks and not (model.slow_rules or model.forms.free):
            with suppress(OverBudgetError):
                credits, weight = walks.top_win(model.tracks, model.cases[0].weights, self._time)
                top = TopWin(credits, Figure(Fraction(weight, model.total)))
                self.found = replace(self.found, top=top)

    def _distribution(self, tracks: Sequence[Track], case: Case, max_cells: int) -> Counter[int]:
        tables = combined(_within(tracks, case), max_cells, self._time)
        weights = distribution(tables, case.weights, self._time)
        return Counter({value: weight * case.times for value, weight in weights.items()})

    def _blanks(self, case: Case) -> Counter[int]:
        *tracks, context = _within([*self._model.tracks, self._context], case)
        weights = walks.blank_weights(tracks, context, case.weights, self._time)
        return Counter({value: weight * case.times for value, weight in weights.items()})

    def _means(self, exact: bool) -> dict[Context, Real]:
        sums = self._over_cases(self._contexts, lambda own: own.means(self._model.tracks), exact)
        return self._by_context(enumerate(sums))

    def _square(self) -> float:
        model = self._model
        factors = Contexts(model.forms, {}, model.views, self._time, only_factors=True)
        sums = self._over_cases(factors, lambda own: own.squares(model.tracks), exact=False)
        squares = [float(context.factor(model.forms)) ** 2 for context in factors.all]
        return float(np.dot(sums, squares)) / model.total

    def _over_cases(
        self, contexts: Contexts, sums: Callable[[PairSums], Array], exact: bool
    ) -> list[Any]:
        cases = self._time.paced(self._model.cases)
        by_case = (sums(PairSums(contexts, case, self._time, exact)) for case in cases)
        return [*reduce(np.add, by_case).tolist()]

    def _by_context(self, weights: Iterable[tuple[int, Any]]) -> dict[Context, Real]:
        return {self._contexts.all[n]: share(w, self._model.total) for n, w in weights if w}

    def _enter(self, values: Counter[int], total: int) -> None:
        contexts = self._contexts.all
        wins = {(v // ONE_CREDIT, contexts[v % ONE_CREDIT]): w for v, w in values.items() if w}
        self.found = self.found.with_wins(wins, total)

    def _ask_every_window(self) -> None:
        """With a slow rule nothing can be merged."""
        model, paytable = self._model, self._model.paytable
        rules = [paytable.rules[index] for index in model.slow_rules]
        if paytable.features or (
            not paytable.result_patterns
            and all(has_board_form(r) and not has_fast_form(r) for r in rules)
        ):
            raise OverBudgetError  # Another solver is quicker.
        payer = SpinPayer(model, self._context, self._time)
        mass: Array = np.ones(len(paytable.result_patterns), np.int64)
        if paytable.result_patterns:
            answers = Answers()
            values = payer.values(payer.pattern_spins, answers)
        else:
            key = ("windows", model.forms.free, *map(tuple, model.views))
            values, answers = self._time.kept(key, partial(self._every_window, payer))
            weights: list[Array] = [
                w.astype(whole_type(model.total)) for w in model.cases[0].weights
            ]
            mass = reduce(np.multiply.outer, weights).ravel()
        pays, kinds, total = Ledger(), [*answers.kinds], int(mass.sum())
        pays.include(self.found.pays)
        for index in self.found.unpriced:
            by_kind = _pooled(np.array(answers.by_rule[index]), mass).items()
            counted = ((Counter(kinds[kind]), weight) for kind, weight in by_kind)
            enter(pays, index, paytable.rules[index], counted, total)
        self.found = replace(self.found, pays=pays, unpriced=frozenset())
        self._enter(_pooled(values, mass), total)

    def _every_window(self, payer: SpinPayer) -> tuple[Array, Answers]:
        sizes, answers = [*map(len, self._model.views)], Answers()
        budget.require(count := prod(sizes), budget.MAX_PYTHON_CALLS)
        blocks = [
            payer.values(
                np.unravel_index(np.arange(at, min(count, at + _WINDOWS_A_BLOCK)), sizes), answers
            )
            for at in self._time.paced(range(0, count, _WINDOWS_A_BLOCK))
        ]
        return np.concatenate(blocks), answers


def _within(tracks: Sequence[Track], case: Case) -> list[Track]:
    return [
        (tables, [own[views] for own, views in zip(tokens, case.views, strict=True)])
        for tables, tokens in tracks
    ]


def _sum(counters: Iterator[Counter[int]]) -> Counter[int]:
    total = next(counters)
    for counter in counters:
        total.update(counter)
    return total


def _pooled(values: Array, mass: Array) -> Counter[int]:
    numbers, examples = distinct_rows([values])
    sums = np.zeros(len(examples), mass.dtype)
    np.add.at(sums, numbers, mass)
    return Counter(dict(zip(values[examples].tolist(), sums.tolist(), strict=True)))
