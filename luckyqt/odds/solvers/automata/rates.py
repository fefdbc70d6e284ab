"""How often each pay comes up. Means add up, so each payline is worked out alone."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import partial

import numpy as np

from luckyqt.engine.reel import Column
from luckyqt.engine.rules import LineRule, Rule
from luckyqt.engine.wins import guarded
from luckyqt.fastforms import FastLineRule, LineCounter
from luckyqt.fastforms.rules import has_fast_form
from luckyqt.odds.arrays import Array
from luckyqt.odds.budget import Budget
from luckyqt.odds.ledger import Ledger, Row
from luckyqt.odds.solvers.automata.compiled_rule import Weighting
from luckyqt.odds.solvers.automata.model import Placement, SpinModel
from luckyqt.odds.solvers.automata.views import Case

PayWeights = Iterable[tuple[Mapping[tuple[str, int], int], int]]
"""The weights of one payline's or window's pays, with how many are just like it."""


def pay_rates(model: SpinModel, time: Budget) -> tuple[Ledger, frozenset[int]]:
    """The rows of the rules, and those rules that have none as they are slow."""
    pays, slow = Ledger(), set()
    for index, rule in model.forms.rules:
        # A counter takes the reels to stop independently.
        if not model.is_listed and (counter := _counter_of(model, rule, time)):
            counted = _by_counter(model, rule, counter, time)
        elif (placements := model.placements(index)) is not None:
            counted = _by_automata(model, placements, time)
        else:
            slow.add(index)
            continue
        enter(pays, index, rule, counted, model.total)
    return pays, frozenset(slow)


def enter(pays: Ledger, index: int, rule: Rule, counted: PayWeights, total: int) -> None:
    whole, is_line_rule = Ledger(), isinstance(rule, LineRule)
    for weights, alike in counted:
        for (name, pay), weight in weights.items():
            if pay:
                whole.add(
                    Row(index, name, pay * is_line_rule), weight * alike, weight * alike * pay
                )
    pays.include(whole, Fraction(1, total))


def _counter_of(model: SpinModel, rule: Rule, time: Budget) -> LineCounter | None:
    if not (has_fast_form(rule) and isinstance(rule, FastLineRule)):
        return None
    make = partial(guarded, rule, partial(rule.line_counter, model.paytable))
    counter: LineCounter | None = time.kept(("counter", id(rule)), make)
    return counter


def _by_counter(model: SpinModel, rule: Rule, counter: LineCounter, time: Budget) -> PayWeights:
    paylines, columns = model.paytable.paylines, model.columns_for(rule)
    cells = {cell for payline in paylines for cell in enumerate(payline)}
    alike = Counter[tuple[frozenset[tuple[str, int]], ...]]()
    for case in model.cases:
        weights = {cell: _symbol_weights(columns, case, *cell) for cell in cells}
        for payline in paylines:
            alike[tuple(weights[cell] for cell in enumerate(payline))] += case.times
    for line, times in time.paced(alike.items()):
        yield guarded(rule, partial(counter, [dict(reel) for reel in line])), times


def _by_automata(model: SpinModel, placements: list[Placement], time: Budget) -> PayWeights:
    for compiled in dict.fromkeys(placement.compiled for placement in placements):
        alike = Counter[Weighting]()
        for case in model.cases:
            for placement in placements:
                if placement.compiled is compiled:
                    alike[tuple(_token_weights(case, placement))] += case.times
        yield from zip(compiled.tallies(time.paced(alike)), alike.values(), strict=True)


def _symbol_weights(
    columns: Sequence[Sequence[Column]], case: Case, reel: int, row: int
) -> frozenset[tuple[str, int]]:
    totals: Counter[str] = Counter()
    for view, weight in zip(case.views[reel].tolist(), case.weights[reel].tolist(), strict=True):
        totals[columns[reel][view][row]] += weight
    return frozenset(totals.items())


def _token_weights(case: Case, placement: Placement) -> Iterator[tuple[int, ...]]:
    for reel, alphabet in enumerate(placement.compiled.alphabets):
        totals: Array = np.zeros(len(alphabet), np.int64)
        np.add.at(totals, placement.tokens[reel][case.views[reel]], case.weights[reel])
        yield tuple(totals.tolist())
