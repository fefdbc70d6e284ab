"""Arithmetic on tables of chance: each value, with its chance."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cache, cached_property
from operator import add
from typing import Any

from luckyqt.fastforms import Winnings
from luckyqt.odds import budget
from luckyqt.odds.budget import Budget
from luckyqt.odds.ledger import Real

Chances = Mapping[int, Real]
_MAX_PRODUCTS = 300_000
_LONGEST_FRACTION_BITS = 200


def chances_of(weights: Mapping[Any, int]) -> dict[Any, Fraction]:
    total = sum(weights.values())
    return {value: Fraction(weight, total) for value, weight in weights.items() if weight}


def mean_of(table: Chances, power: int = 1) -> Real:
    return sum((value**power * chance for value, chance in table.items()), Fraction(0))


def joined(one: Chances, other: Chances, join: Callable[[int, int], int]) -> Chances:
    """Of two independent values. Raises `OverBudgetError`."""
    budget.require(len(one) * len(other), _MAX_PRODUCTS)
    table = defaultdict[int, Any](int)
    for value, chance in one.items():
        for second, other_chance in other.items():
            table[join(value, second)] += chance * other_chance
    return {value: _short(chance) for value, chance in table.items()}


def _short(chance: Real) -> Real:
    is_long = (
        isinstance(chance, Fraction) and chance.denominator.bit_length() > _LONGEST_FRACTION_BITS
    )
    return float(chance) if is_long else chance


class Prizes:
    """What one feature's winnings come to, for each key."""

    def __init__(self, form: Winnings, time: Budget) -> None:
        self.name, self._draw, self._time = form.name, chances_of(form.draw), time
        self._outcomes = cache(lambda key: form.outcomes(key) if key else {(0, 0): Fraction(1)})
        self._sums: list[Chances] = [{0: Fraction(1)}]
        self.mean, self.moments = cache(self._mean), cache(self._moments)

    @cached_property
    def _one_draw(self) -> tuple[Real, float]:
        mean = mean_of(self._draw)
        return mean, float(mean_of(self._draw, 2) - mean**2)

    def _mean(self, key: int) -> Real:
        one = self._one_draw[0]
        return sum(p * (credits + n * one) for (credits, n), p in self._outcomes(key).items())

    def _moments(self, key: int) -> tuple[float, float]:
        """The variance, and the chance of nothing."""
        (one, spread), blank = map(float, self._one_draw), float(self._draw.get(0, 0))
        mean, outcomes = float(self.mean(key)), self._outcomes(key).items()
        return (
            sum(float(p) * ((won + n * one - mean) ** 2 + n * spread) for (won, n), p in outcomes),
            sum(float(p) * blank**n for (won, n), p in outcomes if not won),
        )

    def size(self, key: int) -> int:
        """Its table has no more entries than this."""
        return sum(len(self._sum_of(draws)) for _, draws in self._outcomes(key))

    def table(self, key: int) -> Chances:
        table = defaultdict[int, Any](int)
        for (credits, draws), chance in self._outcomes(key).items():
            self._time.check()
            chance = _short(chance)
            for drawn, drawn_chance in self._sum_of(draws).items():
                table[credits + drawn] += chance * drawn_chance
        return table

    def _sum_of(self, draws: int) -> Chances:
        while len(self._sums) <= draws:
            self._time.check()
            budget.require(sum(map(len, self._sums)) * len(self._draw), _MAX_PRODUCTS)
            self._sums.append(joined(self._sums[-1], self._draw, add))
        return self._sums[draws]
