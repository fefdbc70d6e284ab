"""A spin's *value*: its win and its award of free spins in one whole number.

The award takes the low bits. Values add up as their parts do, since only one automaton awards, so
one pass through the tables gives both, and their joint distribution.
"""

from typing import TypeVar

from luckyqt.engine.limits import MAX_AWARD
from luckyqt.odds.arrays import Array

Whole = TypeVar("Whole", int, Array)

_AWARD_BITS = MAX_AWARD.bit_length()
ONE_CREDIT = 1 << _AWARD_BITS
ONE_FREE_SPIN = 1


def win_of(value: Whole) -> Whole:
    return value >> _AWARD_BITS


def award_of(value: Whole) -> Whole:
    return value & (ONE_CREDIT - 1)
