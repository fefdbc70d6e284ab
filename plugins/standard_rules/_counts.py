"""Tables of pays by count, such as `{3 = 10, 5 = 50}`, and their limits."""

from collections.abc import Iterator, Mapping
from sys import intern

from luckyqt import PaytableError, Prize, tr

ByCount = dict[int, int]
MAX_PAY = 10**9
MAX_MULTIPLIER = 1_000


def reached(table: Mapping[int, int], count: int) -> tuple[int, int]:
    """The highest count in `table` that `count` reaches, and its pay. Both 0 if there is none."""
    highest = max((key for key in table if key <= count), default=0)
    return highest, table.get(highest, 0)


def run_name(symbol: str, count: int) -> str:
    return intern(f"{count} × {symbol}")  # The odds hold a name for each of millions of pays.


def run_prizes(pays: Mapping[str, ByCount], longest: int, factor: int = 1) -> Iterator[Prize]:
    for symbol, table in pays.items():
        for count in sorted(table, reverse=True):
            if table[count] and count <= longest:
                yield Prize.run(symbol, count, table[count] * factor)


def check_range(key: str, value: int, minimum: int, maximum: int) -> None:
    if value < minimum:
        cause = tr("must be at least {minimum:,}, not {value:,}.", minimum=minimum, value=value)
    elif value > maximum:
        cause = tr("{value:,} is over the limit of {maximum:,}.", maximum=maximum, value=value)
    else:
        return
    raise PaytableError(f"{key}: {cause}")


def check_table(key: str, table: ByCount) -> None:
    for count, pay in table.items():
        if count < 1:
            raise PaytableError(
                tr("{key}.{count}: a count must be at least 1.", key=key, count=count)
            )
        check_range(f"{key}.{count}", pay, 0, MAX_PAY)
