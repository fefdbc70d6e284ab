"""Counting symbols wherever they are, for scatters and for whatever they set off."""

from collections.abc import Iterator, Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Literal

from luckyqt.engine.errors import Problem
from luckyqt.engine.limits import is_whole, size_problems
from luckyqt.engine.reel import Column
from luckyqt.engine.window import Cell, Window
from luckyqt.language import tr

CountBy = Literal["cells", "reels"]


@dataclass(frozen=True)
class Counted:
    """The keys that say what to count. A rule or a feature that extends this has them too."""

    symbol: str | list[str]
    _: KW_ONLY
    on_reels: list[int] | None = None
    """The reels that count, from 0. All, if left out."""
    count: CountBy = "cells"

    @property
    def counted_symbols(self) -> tuple[str, ...]:
        return (self.symbol,) if isinstance(self.symbol, str) else tuple(self.symbol)

    def counted_cells(self, window: Window) -> tuple[Cell, ...]:
        cells, reels = window.cells(*self.counted_symbols), self.on_reels
        return cells if reels is None else tuple(cell for cell in cells if cell[0] in reels)

    def count_in(self, window: Window) -> int:
        cells = self.counted_cells(window)
        return len({reel for reel, _ in cells} if self.count == "reels" else cells)

    def count_on(self, reel: int, column: Column) -> int:
        """What one reel adds to the count."""
        if self.on_reels is not None and reel not in self.on_reels:
            return 0
        shown = sum(map(column.count, {*self.counted_symbols}))
        return min(shown, 1) if self.count == "reels" else shown

    def which_reels(self) -> str:
        """A sentence for players, or nothing if all reels count."""
        if not self.on_reels:
            return ""
        *others, last = (str(reel + 1) for reel in sorted({*self.on_reels}))
        if not others:
            return tr("Only reel {reel} counts.", reel=last)
        return tr("Only reels {some} and {last} count.", some=", ".join(others), last=last)

    def how_counted(self) -> str:
        """A sentence for players, or nothing if every cell counts."""
        return tr("Each reel counts once.") if self.count == "reels" else ""

    def counting_problems(self, reels: int) -> Iterator[Problem]:
        """What is wrong with these keys, on a machine of so many reels."""
        yield from size_problems(("symbol",), self.counted_symbols)
        if self.count not in ("cells", "reels"):
            yield Problem(("count",), tr('must be "cells" or "reels".'))
        if self.on_reels is not None:
            yield from size_problems(("on_reels",), self.on_reels)
        for index, reel in enumerate(self.on_reels or ()):
            if not (is_whole(reel) and 0 <= reel < reels):
                cause = tr("{reel!r} is no reel: they are 0 to {last}.", reel=reel, last=reels - 1)
                yield Problem(("on_reels", index), cause)


def by_count(table: Mapping[int, int], count: int) -> int:
    """The entry for the highest count in `table` that `count` reaches, or 0."""
    return table.get(max([key for key in table if key <= count], default=0), 0)
