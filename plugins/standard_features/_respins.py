"""How many coins hold and spin ends with: a small chain over the number that are held."""

from collections import defaultdict
from collections.abc import Callable
from fractions import Fraction
from functools import cache
from math import comb

Chances = dict[int, Fraction | float]

_LONGEST_FRACTION_BITS = 5_000


def respin_endings(cells: int, least: int, respins: int, hit: Fraction) -> Callable[[int], Chances]:
    """For a number of coins, the chance of each that it ends on. `hit` is that of one new coin."""
    draws = respins * comb(cells - least + 1, 2)
    is_short = draws * hit.denominator.bit_length() <= _LONGEST_FRACTION_BITS
    coin = hit if is_short else float(hit)

    @cache
    def endings(held: int) -> Chances:
        empty, chances = cells - held, defaultdict[int, Fraction | float](int)
        miss = (1 - coin) ** empty
        chances[held] = miss**respins
        tries = sum(miss**missed for missed in range(respins))
        for new in range(1, empty + 1):
            landing = tries * comb(empty, new) * coin**new * (1 - coin) ** (empty - new)
            for coins, chance in endings(held + new).items():
                chances[coins] += landing * chance
        return {coins: chance for coins, chance in chances.items() if chance}

    return endings
