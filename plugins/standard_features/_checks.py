"""Collecting all that is wrong with a feature's keys."""

from collections.abc import Iterable, Mapping
from typing import Any

from luckyqt import Paytable, PaytableError, Problem, tr

MAX_CREDITS = 10**9
MAX_FACTOR = 1_000
MAX_ENTRIES = 1_000
_MAX_WEIGHT = 10**9


class Checks:
    """Leaving the `with` block raises the problems that were found in it."""

    def __init__(self, found: Iterable[Problem] = ()) -> None:
        self._found = [*found]

    def __enter__(self) -> "Checks":
        return self

    def __exit__(self, *error: object) -> None:
        if self._found:
            raise PaytableError(*self._found)

    def add(self, cause: str, *path: str | int) -> None:
        self._found.append(Problem(path, cause))

    def number(self, value: int, least: int, most: int, *path: str | int) -> None:
        if not least <= value <= most:
            cause = tr("must be from {a:,} to {b:,}, not {n:,}.", a=least, b=most, n=value)
            self.add(cause, *path)

    def entries(self, items: Mapping[Any, Any] | list[Any], *path: str) -> None:
        if not items:
            self.add(tr("must not be empty."), *path)
        elif len(items) > MAX_ENTRIES:
            cause = tr("has {n:,}, over the limit of {limit:,}.", n=len(items), limit=MAX_ENTRIES)
            self.add(cause, *path)

    def table(self, table: Mapping[Any, int], least: int, most: int, *path: str) -> None:
        self.entries(table, *path)
        for key, value in table.items():
            self.number(value, least, most, *path, str(key))

    def by_count(self, table: Mapping[int, int], most: int, *path: str) -> None:
        self.table(table, 0, most, *path)
        for count in table:
            if count < 1:
                self.add(tr("a count must be at least 1."), *path, str(count))

    def draw(self, weights: Mapping[Any, int]) -> None:
        self.table(weights, 0, _MAX_WEIGHT, "draw")
        if weights and not any(weights.values()):
            self.add(tr("at least one weight must be above 0."), "draw")

    def drawn_numbers(self, weights: Mapping[int, int], least: int, most: int) -> None:
        self.draw(weights)
        for value in weights:
            self.number(value, least, most, "draw", str(value))


def needs_free_spins(paytable: Paytable) -> list[Problem]:
    cause = tr("never applies: it is for free spins, and there is no [free_spins].")
    return [] if paytable.free_spins else [Problem((), cause)]
