"""How often each pay and award comes up. Means add up, so each payline is worked out alone."""

from collections import Counter
from collections.abc import Iterable, Mapping
from fractions import Fraction

import numpy as np

from luckyqt.engine.rules import LineCounter, LineRule, has_fast_form
from luckyqt.odds.solvers.automata.compiled_rule import Weighting
from luckyqt.odds.solvers.automata.model import Model, Part, Tally

Rates = dict[str, tuple[Fraction, Fraction]]
"""For each winning combination, how often it comes up in one spin, and its mean credits."""
_Counted = Iterable[tuple[Mapping[tuple[str, int], int], int]]
"""The weights of one payline's or window's pays, with how many are just like it."""


def pay_rates(model: Model) -> dict[int, Rates]:
    """For each rule that need not be asked spin by spin."""
    rates = {}
    for index, rule in enumerate(model.paytable.rules):
        is_countable = has_fast_form(rule) and not model.paytable.result_patterns
        if is_countable and isinstance(rule, LineRule) and (counter := rule._line_counter()):
            rates[index] = _summed(_by_counter(model, counter), model.cycle)
        elif index in model.parts:
            rates[index] = _summed(_by_readers(model, model.parts[index]), model.cycle)
    return rates


def award_chances(model: Model) -> dict[int, Fraction]:
    if model.paytable.result_patterns:
        awards = Counter(model.awards.run(model.pattern_spins).tolist())
    else:
        [paid] = model.awards.reader.tallies([_token_weights(model, model.awards)])
        awards = Counter({spins: weight for (_, spins), weight in paid.items()})
    return {spins: Fraction(weight, model.cycle) for spins, weight in awards.items() if spins}


def asked_rates(tally: Tally, rule: int, total: int) -> Rates:
    """From the pays of the spins that were asked in Python, which weigh `total`."""
    return _summed(
        [({pay[1:]: weight for pay, weight in tally.items() if pay[0] == rule}, 1)], total
    )


def _summed(counted: _Counted, total: int) -> Rates:
    times, credits = Counter[str](), Counter[str]()
    for weights, alike in counted:
        for (name, pay), weight in weights.items():
            if pay and weight:
                times[name] += weight * alike
                credits[name] += weight * alike * pay
    return {name: (Fraction(times[name], total), Fraction(credits[name], total)) for name in times}


def _by_counter(model: Model, counter: LineCounter) -> _Counted:
    paylines = model.paytable.paylines
    cells = {cell for payline in paylines for cell in enumerate(payline)}
    weights = {cell: _symbol_weights(model, *cell) for cell in cells}
    alike = Counter(tuple(weights[cell] for cell in enumerate(payline)) for payline in paylines)
    for line, times in alike.items():
        yield counter([dict(reel) for reel in line]), times


def _by_readers(model: Model, parts: list[Part]) -> _Counted:
    for reader in dict.fromkeys(part.reader for part in parts):
        alike = Counter(_token_weights(model, part) for part in parts if part.reader is reader)
        yield from zip(reader.tallies(alike), alike.values(), strict=True)


def _symbol_weights(model: Model, reel: int, row: int) -> frozenset[tuple[str, int]]:
    totals: Counter[str] = Counter()
    for view, weight in zip(model.views[reel], model.weights[reel].tolist(), strict=True):
        totals[view[row]] += weight
    return frozenset(totals.items())


def _token_weights(model: Model, part: Part) -> Weighting:
    totals = [np.zeros(len(alphabet), np.int64) for alphabet in part.reader.alphabets]
    for total, tokens, weights in zip(totals, part.tokens, model.weights, strict=True):
        np.add.at(total, tokens, weights)
    return tuple(tuple(total.tolist()) for total in totals)
