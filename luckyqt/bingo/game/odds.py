"""The exact chances for one card, by inclusion and exclusion over a pattern's ways to win."""

from collections import Counter
from fractions import Fraction
from itertools import combinations
from math import comb

from luckyqt.bingo.game.cards import BALLS, CENTRE, PATTERNS


def chances_within(pattern: str) -> list[Fraction]:
    """For 0 to 75 calls, the chance that a card has won by then."""
    ways = [way - {CENTRE} for way in PATTERNS[pattern]]
    signs: Counter[int] = Counter()
    for size in range(1, len(ways) + 1):
        for some in combinations(ways, size):
            signs[len(frozenset().union(*some))] += 1 if size % 2 else -1
    # Given numbers are all among the first n balls with chance C(n, given) / C(75, given).
    return [
        sum((Fraction(s * comb(n, k), comb(len(BALLS), k)) for k, s in signs.items()), Fraction())
        for n in range(len(BALLS) + 1)
    ]


def mean_calls(within: list[Fraction]) -> Fraction:
    return sum((1 - chance for chance in within), Fraction())
