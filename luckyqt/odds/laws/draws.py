"""Adding multipliers, prizes and jackpots to what the rules pay.

A spin wins `(credits × window factors + chosen) × spin factors × the multiplier of the free spins`,
and then its prizes and jackpots. Given its context, all of these are independent.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import reduce
from math import lcm, prod
from operator import add, mul
from typing import Any, NamedTuple

from luckyqt.engine.paytable import cap_of
from luckyqt.engine.paytable.free_spins import spin_terms
from luckyqt.fastforms import Chosen, DrawnFactor, Meter, ReadFactor, Winnings
from luckyqt.odds import budget
from luckyqt.odds.budget import Budget
from luckyqt.odds.figures import Credits
from luckyqt.odds.forms import Choices, SpinForms
from luckyqt.odds.laws.findings import Context, Findings
from luckyqt.odds.laws.spin_law import Ending, SpinLaw, SpinOutcomes, per_unit, share
from luckyqt.odds.laws.tables import Chances, Prizes, chances_of, joined, mean_of
from luckyqt.odds.ledger import Ledger, Real, Row, cap_part, cap_row

_MAX_MORE_OUTCOMES = 500_000
_CERTAIN = Fraction(1)


class _Terms(NamedTuple):
    """What applies in one context. Each is under its row in the ledger."""

    ending: Ending
    window_factors: dict[Row, Chances]
    chosen: dict[Row, int]
    spin_factors: dict[Row, Chances]
    prize_keys: dict[int, int]
    jackpots: dict[Row, Credits]


def spin_law(
    forms: SpinForms, found: Findings, choices: Choices, bet: int, time: Budget
) -> SpinLaw:
    """A cap is applied only where there are no free spins to share it."""
    return _Draws(forms, found, choices, bet, time).law()


class _Draws:
    def __init__(
        self, forms: SpinForms, found: Findings, choices: Choices, bet: int, time: Budget
    ) -> None:
        self._forms, self._found, self._choices, self._bet = forms, found, choices, bet
        self._time = time
        self._prizes = {index: Prizes(form, time) for index, form in forms.of(Winnings).items()}
        self._drawn = {
            index: {int(choices[index]): _CERTAIN} if index in choices else chances_of(form.draw)
            for index, form in forms.of(DrawnFactor).items()
        }
        self._redrawn = frozenset(
            i for i in self._drawn if forms.falls and forms.factors[i].each == "window"
        )
        """Factors drawn in each window of a cascade. Only their mean can be applied afterwards."""
        self._terms = {context: self._terms_of(context) for context in found.chances}

    def law(self) -> SpinLaw:
        found, paytable, chances = self._found, self._forms.paytable, defaultdict[Ending, Any](int)
        for context, chance in found.chances.items():
            chances[self._terms[context].ending] += chance
        uncounted = frozenset(self._forms.factors) if found.blanks is None else self._redrawn
        law = SpinLaw(
            chances=chances,
            pays=self._pays(),
            unpriced=found.unpriced,
            uncounted=uncounted,
            changes=self._changes(),
            top=found.top,
        )
        if found.wins is not None and not self._redrawn:
            with suppress(budget.OverBudgetError):
                return law.with_outcomes(self._outcomes(law.pays))
        if paytable.max_win:
            return replace(law, unpriced=found.unpriced | {cap_part(paytable)}, top=None)
        return self._with_moments(law)

    def _terms_of(self, context: Context) -> _Terms:
        forms, keys = self._forms, dict(zip(self._forms.keyed, context.keys, strict=True))
        award = context.award * spin_terms(forms.paytable.free_spins, forms.free).can_award
        terms = _Terms(Ending(award, context.rung * forms.carries), {}, {}, {}, {}, {})
        for index, form in forms.all.items():
            if isinstance(form, DrawnFactor | ReadFactor):
                factors = terms.window_factors if form.each == "window" else terms.spin_factors
                factors[Row(index, form.name)] = self._drawn.get(index) or {keys[index]: _CERTAIN}
            elif isinstance(form, Chosen):
                name, credits = form.pays[str(self._choices[index])][keys[index]]
                terms.chosen.update({Row(index, name): credits} if credits else {})
            elif isinstance(form, Winnings) and keys[index]:
                terms.prize_keys[index] = keys[index]
            elif isinstance(form, Meter) and keys[index] and self._bet >= form.min_bet:
                terms.jackpots[Row(index, form.name)] = per_unit(form.credits, self._bet)
        return terms

    def _pays(self) -> Ledger:
        found, multiplied, pays = self._found, Ledger(), Ledger()
        multiplied.include(found.pays)
        means: Mapping[Context, Real] = found.means or {}
        if not self._forms.of(ReadFactor):  # Then the context does not matter, and this is exact.
            means = {next(iter(found.chances)): found.pays.total()}
        for context, terms in self._terms.items():
            chance, won = found.chances[context], means.get(context, 0)
            winning = chance - (found.blanks or {}).get(context, 0)
            won = _add_gains(multiplied, terms.window_factors, won, winning)
            for row, credits in terms.chosen.items():
                multiplied.add(row, chance, chance * credits)
                won, winning = won + chance * credits, chance
            _add_gains(multiplied, terms.spin_factors, won, winning)
            for row, jackpot in terms.jackpots.items():
                pays.add(row, chance, chance * jackpot)
        for index, prizes in self._prizes.items():
            by_key = defaultdict[int, Any](int)
            for context, terms in self._terms.items():
                by_key[terms.prize_keys.get(index, 0)] += found.chances[context]
            for key in self._time.paced(by_key.keys() - {0}):
                pays.add(Row(index, prizes.name), by_key[key], by_key[key] * prizes.mean(key))
        pays.include(multiplied, multiplier=self._forms.multiplier)
        return pays

    def _means_in(self, context: Context) -> tuple[float, float]:
        """The part of the mean multiplied win that goes with it, and its mean other winnings."""
        terms, found = self._terms[context], self._found
        assert found.means is not None
        won = float(found.means.get(context, 0)) * _mean_factor(terms.window_factors)
        won += float(found.chances[context]) * sum(terms.chosen.values())
        others = [self._prizes[index].mean(key) for index, key in terms.prize_keys.items()]
        factor = _mean_factor(terms.spin_factors) * self._forms.multiplier
        return won * factor, sum(map(float, [*others, *terms.jackpots.values()]))

    def _changes(self) -> Ledger | None:
        changes, first = Ledger(), len(self._forms.paytable.rules)
        for context, chance in self._found.chances.items():
            if context.changed and self._found.means is None:
                return None
            for index in self._forms.all:
                if context.changed >> index - first & 1:
                    multiplied, others = self._means_in(context)
                    changes.add(Row(index, ""), chance, multiplied + others * float(chance))
        return changes

    def _with_moments(self, law: SpinLaw) -> SpinLaw:
        found, multiplier = self._found, self._forms.multiplier
        square = None if self._redrawn else found.square_of_wins(self._forms)
        if found.means is None or found.blanks is None:
            return law
        wins, blanks, rest = defaultdict[Ending, Real](float), defaultdict[Ending, Real](float), 0.0
        for context, terms in self._terms.items():
            chance, chosen = float(found.chances[context]), sum(terms.chosen.values())
            multiplied, others = self._means_in(context)
            prizes = [self._prizes[index].moments(key) for index, key in terms.prize_keys.items()]
            wins[terms.ending] += multiplied + others * chance
            if not (chosen or any(terms.jackpots.values())):
                blanks[terms.ending] += found.blanks.get(context, 0) * prod(p for _, p in prizes)
            windows = float(found.means.get(context, 0)) * _mean_factor(terms.window_factors)
            scale = multiplier**2 * _mean_factor(terms.spin_factors, 2)
            rest += scale * chosen * (2 * windows + chosen * chance) + 2 * multiplied * others
            rest += chance * (others**2 + sum(variance for variance, _ in prizes))
        drawn = multiplier**2 * prod(float(mean_of(table, 2)) for table in self._drawn.values())
        whole = None if square is None else float(square) * drawn + rest
        return replace(law, wins=wins, blanks=blanks, square=whole)

    def _outcomes(self, pays: Ledger) -> SpinOutcomes:
        """Also enters what a cap takes in `pays`."""
        paytable, wins = self._forms.paytable, self._found.wins or {}
        room = _MAX_MORE_OUTCOMES + sum(map(len, wins.values()))
        for context, terms in self._terms.items():
            tables = (*terms.window_factors.values(), *terms.spin_factors.values())
            prizes = (self._prizes[index].size(key) for index, key in terms.prize_keys.items())
            room -= len(wins[context]) * prod(map(len, tables)) * prod(prizes)
            budget.require(0, room)
        ways = {context: [*self._ways(terms)] for context, terms in self._terms.items()}
        chances = [chance for own in ways.values() for _, _, chance in own]
        exact = [chance.denominator for chance in chances if isinstance(chance, Fraction)]
        scale = lcm(*{*exact}) if len(exact) == len(chances) else None
        total, cap = self._found.total * (scale or 1), cap_of(paytable)
        weights, cut = defaultdict[tuple[Credits, Ending], Any](int), Ledger()
        for context, terms in self._terms.items():
            self._time.check()
            jackpots = sum(terms.jackpots.values())
            for factor, extra, chance in ways[context]:
                times = int(chance * scale) if scale else float(chance)
                for credits, weight in wins[context].items():
                    won = credits * factor + extra
                    if cap and won > cap:
                        cut.add(cap_row(paytable), weight * times, weight * times * (cap - won))
                        won = cap
                    weights[won + jackpots, terms.ending] += weight * times
        pays.include(cut, share(1, total))
        return SpinOutcomes(weights, total)

    def _ways(self, terms: _Terms) -> Iterator[tuple[int, int, Real]]:
        """Each factor for the rules' credits, with what is added to them and the chance of both."""
        one: Chances = {1: _CERTAIN}
        window, spin = (
            reduce(lambda a, b: joined(a, b, mul), factors.values(), one)
            for factors in (terms.window_factors, terms.spin_factors)
        )
        prizes: Chances = {0: _CERTAIN}
        for index, key in terms.prize_keys.items():
            prizes = joined(prizes, self._prizes[index].table(key), add)
        chosen, multiplier = sum(terms.chosen.values()), self._forms.multiplier
        for first, first_chance in window.items():
            for second, second_chance in spin.items():
                factor, chance = second * multiplier, first_chance * second_chance
                for prize, prize_chance in prizes.items():
                    yield first * factor, chosen * factor + prize, chance * prize_chance


def _add_gains(pays: Ledger, factors: Mapping[Row, Chances], won: Any, winning: Real) -> Any:
    """Enters what each factor adds in its turn, and returns what `won` has then become."""
    for row, table in factors.items():
        more = won * mean_of(table)
        pays.add(row, winning * (1 - table.get(1, 0)), more - won)
        won = more
    return won


def _mean_factor(factors: Mapping[Row, Chances], power: int = 1) -> float:
    return prod(float(mean_of(table, power)) for table in factors.values())
