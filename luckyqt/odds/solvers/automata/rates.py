"""How often each pay comes up. Means add up, so each payline is worked out alone."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import partial

import numpy as np

from luckyqt.engine.paytable import Paytable, lineup_of
from luckyqt.engine.rules import Rule
from luckyqt.engine.wins import guarded
from luckyqt.fastforms import FastLineRule, LineCounter, has_fast_form
from luckyqt.odds.solvers.automata.compiled_rule import Weighting
from luckyqt.odds.solvers.automata.model import Placement, SpinModel, Tally
from luckyqt.odds.solvers.independent_spins import Rates

_Counted = Iterable[tuple[Mapping[tuple[str, int], int], int]]
"""The weights of one payline's or window's pays, with how many are just like it."""


def pay_rates(model: SpinModel) -> dict[int, Rates]:
    """For each rule that need not be asked spin by spin."""
    rates: dict[int, Rates] = {}
    in_play = dict(lineup_of(model.paytable, model.free).rules)
    for index, rule in enumerate(model.paytable.rules):
        if index not in in_play:
            rates[index] = {}
        elif counter := _line_counter(rule, model.paytable):
            rates[index] = guarded(rule, partial(_summed, _by_counter(model, counter), model.cycle))
        elif index in model.placements:
            rates[index] = _summed(_by_automata(model, model.placements[index]), model.cycle)
    return rates


def tallied_rates(tally: Tally, total: int) -> dict[int, Rates]:
    """From the pays of the spins that were asked in Python, which weigh `total`."""
    by_rule: defaultdict[int, dict[tuple[str, int], int]] = defaultdict(dict)
    for (rule, name, credits), weight in tally.items():
        by_rule[rule][name, credits] = weight
    return {rule: _summed([(weights, 1)], total) for rule, weights in by_rule.items()}


def _line_counter(rule: Rule, paytable: Paytable) -> LineCounter | None:
    # A counter takes the reels to stop independently.
    if has_fast_form(rule) and isinstance(rule, FastLineRule) and not paytable.result_patterns:
        return rule.line_counter(paytable)
    return None


def _summed(counted: _Counted, total: int) -> Rates:
    times, credits = Counter[str](), Counter[str]()
    for weights, alike in counted:
        for (name, pay), weight in weights.items():
            if pay and weight:
                times[name] += weight * alike
                credits[name] += weight * alike * pay
    return {name: (Fraction(times[name], total), Fraction(credits[name], total)) for name in times}


def _by_counter(model: SpinModel, counter: LineCounter) -> _Counted:
    paylines = model.paytable.paylines
    cells = {cell for payline in paylines for cell in enumerate(payline)}
    weights = {cell: _symbol_weights(model, *cell) for cell in cells}
    alike = Counter(tuple(weights[cell] for cell in enumerate(payline)) for payline in paylines)
    for line, times in alike.items():
        yield counter([dict(reel) for reel in line]), times


def _by_automata(model: SpinModel, placements: list[Placement]) -> _Counted:
    for compiled in dict.fromkeys(placement.compiled for placement in placements):
        alike = Counter(
            _token_weights(model, placement)
            for placement in placements
            if placement.compiled is compiled
        )
        yield from zip(compiled.tallies(alike), alike.values(), strict=True)


def _symbol_weights(model: SpinModel, reel: int, row: int) -> frozenset[tuple[str, int]]:
    totals: Counter[str] = Counter()
    for view, weight in zip(model.views[reel], model.weights[reel].tolist(), strict=True):
        totals[view[row]] += weight
    return frozenset(totals.items())


def _token_weights(model: SpinModel, placement: Placement) -> Weighting:
    totals = [np.zeros(len(alphabet), np.int64) for alphabet in placement.compiled.alphabets]
    for total, tokens, weights in zip(totals, placement.tokens, model.weights, strict=True):
        np.add.at(total, tokens, weights)
    return tuple(tuple(total.tolist()) for total in totals)
