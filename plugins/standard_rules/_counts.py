"""Tables of pays by count, such as `{3 = 10, 5 = 50}`, and their limits."""

from collections.abc import Iterator, Mapping
from sys import intern

from luckyqt import PaytableError, Prize, Problem, tr

ByCount = dict[int, int]
MAX_PAY = 10**9
MAX_MULTIPLIER = 1_000


def reached(table: Mapping[int, int], count: int) -> tuple[int, int]:
    """The highest count in `table` that `count` reaches, and its pay. Both 0 if there is none."""
    highest = max((key for key in table if key <= count), default=0)
    return highest, table.get(highest, 0)


def run_name(symbol: str, count: int) -> str:
    return intern(f"{count} × {symbol}")  # The odds hold a name for each of millions of pays.


class PayByCount(dict[int, tuple[str, int]]):
    """The name and credits for any count of one symbol, each looked up only once."""

    def __init__(self, symbol: str, table: ByCount) -> None:
        self._symbol, self._table = symbol, table

    def __missing__(self, shown: int) -> tuple[str, int]:
        count, credits = reached(self._table, shown)
        return self.setdefault(shown, (run_name(self._symbol, count), credits))


def run_prizes(pays: Mapping[str, ByCount], longest: int, factor: int = 1) -> Iterator[Prize]:
    for symbol, table in pays.items():
        for count in sorted(table, reverse=True):
            if table[count] and count <= longest:
                yield Prize.run(symbol, count, table[count] * factor)


def range_problems(
    path: tuple[str | int, ...], value: int, minimum: int, maximum: int
) -> Iterator[Problem]:
    if value < minimum:
        yield Problem(path, tr("must be at least {limit:,}, not {n:,}.", limit=minimum, n=value))
    elif value > maximum:
        yield Problem(path, tr("{n:,} is over the limit of {limit:,}.", limit=maximum, n=value))


def table_problems(path: tuple[str, ...], table: ByCount) -> Iterator[Problem]:
    for count, pay in table.items():
        if count < 1:
            yield Problem((*path, str(count)), tr("a count must be at least 1."))
        yield from range_problems((*path, str(count)), pay, 0, MAX_PAY)


def pays_problems(pays: Mapping[str, ByCount]) -> Iterator[Problem]:
    for symbol, table in pays.items():
        yield from table_problems(("pays", symbol), table)


def refuse(*problems: Problem) -> None:
    if problems:
        raise PaytableError(*problems)
