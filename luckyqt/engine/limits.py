"""The limits of a paytable, and the checks that name the key which breaks one."""

from collections.abc import Iterable, Iterator, Sized
from typing import TypeGuard, TypeVar

from luckyqt.engine.errors import KeyPath, PaytableError, Problem
from luckyqt.language import tr

T = TypeVar("T")

MAX_REELS = 10
MAX_ROWS = 10
MAX_STOPS = 10_000
MAX_SYMBOLS = 64
MAX_PAYLINES = 200
MAX_AMOUNT = 10**9
MAX_MULTIPLIER = 1_000
MAX_AWARD = 1_000
MAX_FURTHER_SPINS = 0.95
MAX_SPINS_IN_A_ROUND = 1_000_000
MAX_FEATURES = 20
MAX_WINDOWS_IN_A_SPIN = 100
MAX_STEPS_IN_A_SPIN = 100_000
MAX_DRAWS_IN_A_SPIN = 100_000
WORK_THAT_ENDS_FREE_SPINS = 40_000
"""Steps and wins, with ten draws counting as one. With features, no check on loading can tell
whether free spins would end by themselves."""
DRAWS_TO_A_STEP = 10
MAX_WIN_DIGITS = 100
"""Multipliers have no bound together. The square of such a win still fits a float."""
MAX_JACKPOT_GROWTH = 10
USUAL_SECONDS = 90.0
"""For the odds of a paytable, unless more or less is asked for."""
TUNING_SECONDS = 400.0


def is_whole(value: object) -> TypeGuard[int]:
    return type(value) is int or (isinstance(value, int) and not isinstance(value, bool))


def listed(path: KeyPath, items: Iterable[T]) -> tuple[T, ...]:
    try:
        iterator = iter(items)
    except TypeError:
        cause = tr("must be a list, not {value}.", value=repr(items)[:60])
        raise PaytableError(Problem(path, cause)) from None
    return tuple(iterator)


def whole_problems(
    path: KeyPath, value: object, minimum: int, maximum: int | None = None
) -> Iterator[Problem]:
    if not is_whole(value):
        yield Problem(path, tr("must be a whole number, not {value!r}.", value=value))
    elif value < minimum:
        yield Problem(path, tr("must be at least {limit:,}, not {n:,}.", limit=minimum, n=value))
    elif maximum is not None and value > maximum:
        yield Problem(path, tr("{n:,} is over the limit of {limit:,}.", limit=maximum, n=value))


def size_problems(path: KeyPath, items: Sized, maximum: int | None = None) -> Iterator[Problem]:
    if not len(items):
        yield Problem(path, tr("must not be empty."))
    elif maximum is not None and len(items) > maximum:
        cause = tr("has {n:,}, over the limit of {limit:,}.", n=len(items), limit=maximum)
        yield Problem(path, cause)
