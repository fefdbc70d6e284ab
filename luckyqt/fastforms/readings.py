"""The numbers that a fast form can read off a window."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from luckyqt.engine.counted import Counted
from luckyqt.engine.reel import Column


class Count(NamedTuple):
    """The total worth of some symbols, in the window as it landed."""

    worth: Mapping[str, int]
    reels: Collection[int] | None = None
    once_a_reel: bool = False
    """Whether it is instead the number of reels that show any of them."""

    @classmethod
    def of(cls, keys: Counted) -> "Count":
        return cls(dict.fromkeys(keys.counted_symbols, 1), keys.on_reels, keys.count == "reels")

    def rows_on(self, reel: int, column: Column) -> list[int]:
        if self.reels is not None and reel not in self.reels:
            return []
        return [row for row, symbol in enumerate(column) if symbol in self.worth]

    def on(self, reel: int, column: Column) -> int:
        rows = self.rows_on(reel, column)
        return int(bool(rows)) if self.once_a_reel else sum(self.worth[column[r]] for r in rows)


class Matches(NamedTuple):
    """The number of paylines that fit, in the window once it has expanded."""

    wanted: Sequence[Collection[str]]
    """For each reel the symbols that fit, or none if any does."""


Reading = Count | Matches
