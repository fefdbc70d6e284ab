"""Windows as bits. Plane `p` has, for each cell, bit `p` of the number of its symbol."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property, reduce
from operator import and_, or_
from typing import Any

import numpy as np

from luckyqt.engine.paytable import Paytable
from luckyqt.engine.reel import Reel
from luckyqt.fastforms import Count, Matches, Spread
from luckyqt.odds.arrays import Array

CELLS_IN_A_BOARD = 64


class Layout:
    """The cell `(reel, row)` is bit `reel * rows + row`."""

    def __init__(self, paytable: Paytable) -> None:
        self.reels, self.rows = len(paytable.reels), paytable.rows
        self.cells, self.paylines = self.reels * self.rows, paytable.paylines
        self.dtype: Any = np.uint32 if self.cells <= 32 else np.uint64
        self.numbers = {symbol: number for number, symbol in enumerate(paytable.symbols)}
        self.planes = max(1, (len(self.numbers) - 1).bit_length())
        self.whole = self.on(range(self.reels))
        self.top_row = self.whole // self.on([0])

    def on(self, reels: Iterable[int]) -> int:
        return sum((1 << self.rows) - 1 << reel * self.rows for reel in {*reels})

    def of_line(self, rows: Sequence[int]) -> int:
        return sum(1 << reel * self.rows + row for reel, row in enumerate(rows))

    def filled(self, symbols: Iterable[str], cells: int | None = None) -> Array:
        """The planes of windows in which these cells, or all, show one of `symbols` each."""
        numbers = np.array([self.numbers[symbol] for symbol in symbols], self.dtype)
        bits = numbers >> np.arange(self.planes, dtype=self.dtype)[:, None] & 1
        planes: Array = bits * self.dtype(self.whole if cells is None else cells)
        return planes

    def columns(self, place: int, strip: Reel, above: int) -> Array:
        """The planes of what a reel shows at each stop, from `above` stops before its first."""
        symbols = self.filled(strip.symbols, 1)
        tops = np.arange(-above, len(strip)) - self.rows // 2
        rows = (symbols[:, (tops + row) % len(strip)] << row for row in range(self.rows))
        return np.ascontiguousarray(reduce(or_, rows) << place * self.rows)

    def fallen(self, planes: Array, gone: Array) -> tuple[Array, Array]:
        """The planes once the other cells have fallen, and the cells then empty."""
        empty, bottom_row = np.zeros_like(gone), self.top_row << self.rows - 1
        while gone.any():
            # Taking 1 from each column finds its highest gone cell, and all that are above it.
            # The bottom row is set for that, so that no column borrows from the next.
            marked = gone | bottom_row
            down_to = marked ^ marked - self.top_row
            has_one = (down_to & gone) + (self.whole ^ bottom_row) & bottom_row
            moving = down_to & (has_one | has_one - (has_one >> self.rows - 1))
            below_top = moving & (self.whole ^ self.top_row)
            planes = planes & ~moving | planes << 1 & below_top
            empty = empty | empty << 1 & below_top | moving & self.top_row
            gone = gone & ~moving
        return planes, empty


class Windows:
    """The `Boards` that rules are given."""

    def __init__(self, layout: Layout, planes: Array) -> None:
        self.layout, self.planes = layout, planes
        self.reels, self.rows, self.on = layout.reels, layout.rows, layout.on
        self._boards: dict[str, Array] = {}

    def of(self, *symbols: str) -> Array:
        boards = [self._board(symbol) for symbol in symbols if symbol in self.layout.numbers]
        return reduce(or_, boards) if boards else np.zeros_like(self.planes[0])

    def _board(self, symbol: str) -> Array:
        if symbol not in self._boards:
            number = self.layout.numbers[symbol]
            sides = (both[number >> plane & 1] for plane, both in enumerate(self._off_and_on))
            self._boards[symbol] = reduce(and_, sides)
        return self._boards[symbol]

    @cached_property
    def _off_and_on(self) -> list[tuple[Array, Array]]:
        return [(plane ^ self.layout.whole, plane) for plane in self.planes]

    def counted(self, count: Count) -> tuple[Array, Array]:
        reels = range(self.reels) if count.reels is None else {*count.reels}
        cells = self.of(*count.worth) & self.on(reels)
        if count.once_a_reel:
            return np.sum([(cells & self.on([reel])) != 0 for reel in reels], axis=0), cells
        numbers = np.bitwise_count(cells).astype(np.intp)
        for symbol, worth in count.worth.items():
            if worth != 1:
                numbers += np.bitwise_count(cells & self.of(symbol)).astype(np.intp) * (worth - 1)
        return numbers, cells

    def matched(self, matches: Matches) -> tuple[Array, Array]:
        """How many paylines fit, and their cells on the reels that matter."""
        wanted = {reel: symbols for reel, symbols in enumerate(matches.wanted) if symbols}
        numbers, cells = np.zeros(self.planes.shape[1], np.intp), self.of()
        fitting = reduce(or_, (self.of(*own) & self.on([r]) for r, own in wanted.items()), cells)
        for rows in self.layout.paylines:
            line = self.layout.dtype(self.layout.of_line(rows) & self.on(wanted))
            fits = (fitting & line) == line
            numbers, cells = numbers + fits, cells | fits * line
        return numbers, cells

    @cached_property
    def symbols(self) -> list[Array]:
        """The number of the symbol in each cell."""
        # Every fourth or eighth cell is gathered at once, each into a lane of its own.
        lane = 4 if len(self.planes) <= 4 else 8
        ones = sum(1 << place for place in range(0, self.layout.cells, lane))
        words = [
            reduce(or_, ((plane >> first & ones) << bit for bit, plane in enumerate(self.planes)))
            for first in range(lane)
        ]
        return [
            (words[cell % lane] >> cell - cell % lane).astype(np.uint8) & (1 << lane) - 1
            for cell in range(self.layout.cells)
        ]

    def spread_over(self, shown: Array, spread: Spread) -> Array:
        """The planes `shown`, with what the cells of these windows cover."""
        layout, sources = self.layout, self.counted(spread.cells)[1]
        symbols = [spread.becomes] if spread.becomes else [*spread.cells.worth]
        covered = defaultdict[str, Array](self.of)
        for cell in range(layout.cells):
            if (is_source := (sources & 1 << cell) != 0).any():
                reach = is_source * layout.dtype(_reach(layout, cell, spread))
                for symbol in symbols:  # A later source covers what an earlier one has.
                    is_own = len(symbols) == 1 or (self.of(symbol) & 1 << cell) != 0
                    covered[symbol] = covered[symbol] & ~reach | reach * is_own
        for symbol, cells in covered.items():
            shown = overlaid(shown, layout.filled([symbol]), cells & ~self.of(*spread.spares))
        return shown


def overlaid(planes: Array, others: Array, cells: Array | int) -> Array:
    result: Array = planes ^ (planes ^ others) & cells
    return result


def differing(planes: Array, others: Array) -> Array:
    result: Array = reduce(or_, planes ^ others)
    return result


def _reach(layout: Layout, cell: int, spread: Spread) -> int:
    reel, row = divmod(cell, layout.rows)
    reels = range(max(0, reel - spread.left), min(layout.reels, reel + spread.right + 1))
    rows = range(max(0, row - spread.up), min(layout.rows, row + spread.down + 1))
    return layout.on(reels) & sum(layout.top_row << row for row in rows)
