"""What is known so far of a round's odds. Each solver adds what it can, and a sample the rest."""

from dataclasses import dataclass, field, replace
from enum import IntEnum
from typing import NamedTuple

from luckyqt.engine.paytable import Paytable
from luckyqt.odds.figures import Branch, Credits, Figure, Ranges, TopWin
from luckyqt.odds.intervals import Value
from luckyqt.odds.ledger import Row, cap_part

ByPart = dict[int, dict[tuple[bool, Row], Value]]
"""For each part that is known, its rows in paid and in free spins.

A sampled part also has a row of 0 with no name, so that a sum of its rows is always an estimate."""


class Depth(IntEnum):
    """How much is asked for."""

    RETURN = 0
    HEADLINE = 1
    WHOLE = 2


class Shape(NamedTuple):
    """How the wins of whole rounds are spread."""

    branches: tuple[Branch, ...]
    ranges: Ranges | None
    max_win: TopWin | None


@dataclass(frozen=True, kw_only=True)
class Facts:
    """Means over one round, in credits for each unit bet. None is not known."""

    credits: ByPart = field(default_factory=dict)
    times: ByPart = field(default_factory=dict)
    changes: dict[tuple[bool, int], tuple[Value, Value]] | None = None
    """For a sort of spin and a feature, the spins whose window it changes, and their credits."""
    trigger: Value = None
    free_spins: Value = None
    hit: Value = None
    variance: Value = None
    profit: Value = None
    wins: tuple[tuple[Credits, Figure], ...] | None = None
    top: TopWin | None = None
    shape: Shape | None = None
    fair_rounds: float | None = None
    """A fair sample of this size would be no surer than the one that was taken."""

    def filled_from(self, other: "Facts") -> "Facts":
        unknown = {name: vars(other)[name] for name, value in vars(self).items() if value is None}
        credits, times = other.credits | self.credits, other.times | self.times
        return replace(self, credits=credits, times=times, **unknown)

    def reaches(self, depth: Depth, paytable: Paytable) -> bool:
        parts = cap_part(paytable) + 1
        needed = [
            [len(self.credits) == parts or None],
            [self.trigger, self.free_spins, self.hit, self.variance],
            [len(self.times) == parts or None, self.changes, self.wins, self.top, self.shape],
        ]
        return all(fact is not None for facts in needed[: depth + 1] for fact in facts)
