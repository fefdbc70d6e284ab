"""The chance of a win by each call.

Every set of a pattern's squares is tried, and those that win are counted by how many squares they
have in each column. That is all that the order of the balls bears on.
"""

from fractions import Fraction
from functools import lru_cache, reduce
from math import comb

import numpy as np
from numpy.typing import NDArray

from luckyqt.bingo.cards.patterns import Pattern
from luckyqt.bingo.cards.variants import CENTRE, Square
from luckyqt.bingo.game.plans import Plan
from luckyqt.bingo.game.rules import seconds_between_stages, seconds_to_share

_BALLS_IN_A_COLUMN = 15
_SIZES = 6
"""A column has from 0 to 5 of its squares called."""


def is_exact(pattern: Pattern, cards: int) -> bool:
    return pattern.variant == 75 or cards == 1


@lru_cache(256)
def chances_within(pattern: Pattern, cards: int = 1, bag: int | None = None) -> tuple[float, ...]:
    """From 0 calls to all the balls in the `bag`, the chance that one of `cards` has won.

    A bag of fewer than the variant's balls lacks whole columns that the pattern does not use.
    """
    bag = bag or pattern.variant
    if cards > 1 and pattern.variant == 75:
        return _first_of_many(pattern, cards, bag)
    # A 90-ball ticket's rows depend on which balls are out, not only on how many in each column.
    # So several are taken as independent, which is close and not exact.
    one = np.array([float(chance) for chance in _one_card(pattern, bag)])
    return tuple((one if cards == 1 else _any_of(cards, one)).tolist())


def mean_calls(within: tuple[float, ...]) -> float:
    return float(sum(1 - Fraction(chance) for chance in within))


def expected_length(plan: Plan, cards: int, interval: float) -> tuple[float, float]:
    """About how many calls and seconds a game takes with so many cards in the room."""
    bag = len(plan.balls_in_use())
    calls = max(mean_calls(chances_within(stage.pattern, cards, bag)) for stage in plan.stages)
    stages = len(plan.stages)
    breaks = stages * seconds_to_share(interval) + (stages - 1) * seconds_between_stages(interval)
    return calls, max(0, calls - stages) * interval + breaks


def _one_card(pattern: Pattern, bag: int) -> list[Fraction]:
    squares, wins = len(_numbered_squares(pattern)), _winning_sets(pattern)
    sizes = np.indices(wins.shape).sum(axis=0)
    of_size = [int(wins[sizes == size].sum()) for size in range(squares + 1)]
    return [
        Fraction(
            sum(sets * comb(bag - squares, n - k) for k, sets in enumerate(of_size[: n + 1])),
            comb(bag, n),
        )
        for n in range(bag + 1)
    ]


def _first_of_many(pattern: Pattern, cards: int, bag: int) -> tuple[float, ...]:
    """Cards share the balls, so they are independent only given each column's count of calls."""
    in_column = np.bincount([column for _, column in _numbered_squares(pattern)], minlength=5)
    skipped = np.flatnonzero(in_column == 0)[: (pattern.variant - bag) // _BALLS_IN_A_COLUMN]
    sizes = [0 if column in skipped else _BALLS_IN_A_COLUMN for column in range(5)]
    one_wins: NDArray[np.float64] = _winning_sets(pattern).astype(float)
    for squares, balls in zip(in_column, sizes, strict=True):
        one_wins = np.tensordot(one_wins, _chances_of_a_set(int(squares), balls), axes=(0, 0))
    ways = [np.array([comb(balls, n) for n in range(balls + 1)], float) for balls in sizes]
    orders = reduce(np.multiply.outer, ways).ravel()
    calls = reduce(np.add.outer, [np.arange(balls + 1) for balls in sizes]).ravel()
    within = np.bincount(calls, orders * _any_of(cards, one_wins).ravel())
    return tuple((within / np.bincount(calls, orders)).tolist())


def _any_of(cards: int, one_wins: NDArray[np.float64]) -> NDArray[np.float64]:
    """For independent cards, in a form that keeps the digits of a tiny chance."""
    with np.errstate(divide="ignore"):
        chances: NDArray[np.float64] = np.abs(np.expm1(cards * np.log1p(-one_wins.clip(0, 1))))
    return chances


def _chances_of_a_set(squares: int, balls: int) -> list[list[float]]:
    """By its size and the column's calls: that just one given set of its `squares` is called."""
    return [
        [
            comb(balls - squares, called - size) / comb(balls, called) if called >= size else 0
            for called in range(balls + 1)
        ]
        for size in range(_SIZES)
    ]


def _numbered_squares(pattern: Pattern) -> list[Square]:
    """For one ticket it makes no difference where the blanks are, so they are taken to be last."""
    used = {square for way in pattern.ways for square in way}
    return sorted(used - {CENTRE} if pattern.variant == 75 else (s for s in used if s[1] < 5))


@lru_cache(64)
def _winning_sets(pattern: Pattern) -> NDArray[np.int64]:
    """How many sets of squares win, by their number of squares in each of the five columns.

    The squares are split in two halves. One product of matrices then counts the complete ways in
    every pairing of a set from one half with a set from the other.
    """
    squares = _numbered_squares(pattern)
    (firsts, first_kinds), (seconds, second_kinds) = (
        _sets_of(half, pattern) for half in (squares[::2], squares[1::2])
    )
    counts = np.zeros(_SIZES**5, np.int64)
    for kind in np.unique(first_kinds):
        wins = (firsts[first_kinds == kind] @ seconds.T >= pattern.need).sum(axis=0)
        np.add.at(counts, kind + second_kinds, wins)
    return counts.reshape([_SIZES] * 5)


def _sets_of(
    squares: list[Square], pattern: Pattern
) -> tuple[NDArray[np.float32], NDArray[np.int64]]:
    """For each set: whether it has all of each way's share of `squares`, and its columns' sizes."""
    members = np.arange(2 ** len(squares))[:, None] >> np.arange(len(squares)) & 1
    ways = np.array([[square in way for square in squares] for way in pattern.ways], np.int64)
    places = np.array([_SIZES ** (4 - column) for _, column in squares], np.int64)
    return (members @ ways.T == ways.sum(axis=1)).astype(np.float32), members @ places
