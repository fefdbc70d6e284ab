"""How often each pay comes up, and what it brings: the books from which the return is added up."""

from collections import defaultdict
from fractions import Fraction
from typing import Any, NamedTuple

from luckyqt.engine.paytable import Paytable, parts_of
from luckyqt.language import tr

Real = Fraction | float
"""An exact figure is a float only where its fraction is endless, or too costly to keep."""


class Row(NamedTuple):
    part: int
    """The index of a rule or a feature, or `cap_part`."""
    name: str
    pay: int = 0
    """Only a line rule's pays are kept apart by their credits."""


def cap_part(paytable: Paytable) -> int:
    """What `max_win` takes is a row of its own, with credits below 0."""
    return len(parts_of(paytable))


def cap_row(paytable: Paytable) -> Row:
    return Row(cap_part(paytable), tr("Over the maximum win"))


class Ledger:
    """A multiplier's row has what it adds. Credits are for each unit bet."""

    def __init__(self) -> None:
        self.times = defaultdict[Row, Any](int)
        self.credits = defaultdict[Row, Any](int)

    def add(self, row: Row, times: Any, credits: Any) -> None:
        if times or credits:
            self.times[row] += times
            self.credits[row] += credits

    def include(self, other: "Ledger", weight: Any = 1, multiplier: int = 1) -> None:
        for row, times in other.times.items():
            self.add(row, times * weight, other.credits[row] * weight * multiplier)

    def total(self) -> Any:
        return sum(self.credits.values())
