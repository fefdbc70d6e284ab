"""Reading and telling of tables by count, and of draws."""

from collections.abc import Mapping
from typing import TypeVar

from luckyqt import tr

T = TypeVar("T")


def highest_reached(table: Mapping[int, int], count: int) -> int:
    """0 if `count` reaches none of the table's counts."""
    return max([needed for needed in table if needed <= count], default=0)


def possible(draw: Mapping[T, int]) -> list[T]:
    return [entry for entry, weight in draw.items() if weight]


def span(values: list[int]) -> str:
    least, most = min(values), max(values)
    return tr("{n:,}", n=least) if least == most else tr("{a:,} to {b:,}", a=least, b=most)
