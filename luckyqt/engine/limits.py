"""The limits of a paytable, and the checks that name the key which breaks one."""

from collections.abc import Sized
from typing import TypeGuard

from luckyqt.engine.errors import PaytableError
from luckyqt.language import tr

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


def is_whole(value: object) -> TypeGuard[int]:
    return isinstance(value, int) and not isinstance(value, bool)


def check_whole(key: str, value: object, minimum: int, maximum: int | None) -> None:
    if not is_whole(value):
        cause = tr("must be a whole number, not {value!r}.", value=value)
    elif value < minimum:
        cause = tr("must be at least {minimum:,}, not {value:,}.", minimum=minimum, value=value)
    elif maximum is not None and value > maximum:
        cause = tr("{value:,} is over the limit of {maximum:,}.", maximum=maximum, value=value)
    else:
        return
    raise PaytableError(f"{key}: {cause}")


def check_count(key: str, items: Sized, maximum: int | None = None) -> None:
    if not len(items):
        raise PaytableError(tr("{key}: must not be empty.", key=key))
    if maximum is not None and len(items) > maximum:
        raise PaytableError(
            tr(
                "{key}: has {n:,}, over the limit of {maximum:,}.",
                key=key,
                n=len(items),
                maximum=maximum,
            )
        )
