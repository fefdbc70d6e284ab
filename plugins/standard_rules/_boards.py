"""The window rules on many windows at once, for the odds. Only this module needs NumPy."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from luckyqt.fastforms import Boards, BoardWins, Count

from ._counts import PayByCount

Array = NDArray[Any]


def counted_wins(boards: Boards, count: Count, pay: Callable[[int], tuple[str, int]]) -> BoardWins:
    numbers, cells = boards.counted(count)
    names, credits = _tables([pay(n) for n in range(int(numbers.max()) + 1)])
    windows = np.flatnonzero(numbers >= _least_paying(credits))
    windows = windows[credits[numbers[windows]] > 0]
    return BoardWins(names, numbers[windows], windows, credits[numbers[windows]], cells[windows])


def ways_wins(boards: Boards, worth: Mapping[str, int], table: PayByCount) -> BoardWins:
    names, credits = _tables([table[length] for length in range(boards.reels + 1)])
    cells, reels = boards.of(*worth), [boards.on([reel]) for reel in range(boards.reels)]
    is_long_enough = np.full(len(cells), credits.any())
    for reel in reels[: _least_paying(credits)]:
        is_long_enough &= (cells & reel) != 0
    windows = np.flatnonzero(is_long_enough)
    cells, length, ways = cells[windows], np.zeros(len(windows), np.intp), np.ones(len(windows))
    extras = [(boards.of(name)[windows], more - 1.0) for name, more in worth.items() if more > 1]
    for place, reel in enumerate(reels):
        shown = np.bitwise_count(cells & reel)
        goes_on = (length == place) & (shown > 0)
        worths = shown + sum(np.bitwise_count(wilds & reel) * more for wilds, more in extras)
        ways *= np.where(goes_on, worths, 1)
        length += goes_on
    up_to = np.array([boards.on(range(count)) for count in range(len(names))], cells.dtype)
    wins = (length, windows, credits[length] * ways, cells & up_to[length])
    return BoardWins(names, *(column[credits[length] > 0] for column in wins))


def cluster_wins(
    boards: Boards, pays: Mapping[str, PayByCount], wilds: Sequence[str]
) -> Iterator[BoardWins]:
    """Each pass grows one more group, of every symbol in every window that may still have one."""
    sizes, sides = boards.reels * boards.rows + 1, _Sides(boards)
    names, credits = _tables([table[size] for table in pays.values() for size in range(sizes)])
    starts = []
    for first in range(0, len(names), sizes):
        symbol = [*pays][first // sizes]
        board = boards.of(symbol, *wilds)
        seeds = sides.seeds(board, _least_paying(credits[first : first + sizes]))
        windows = np.flatnonzero(seeds != 0)
        own = (column[windows] for column in (board, seeds, boards.of(symbol)))
        starts.append((windows, np.full(len(windows), first), *own))
    columns = [np.concatenate(column) for column in zip(*starts, strict=True)]
    while columns and len(columns[0]):
        windows, firsts, board, seeds, real = columns
        groups = sides.grown(seeds & (~seeds + 1), board)
        name = firsts + np.bitwise_count(groups)
        won = np.flatnonzero((credits[name] > 0) & ((groups & real) != 0))
        yield BoardWins(names, name[won], windows[won], credits[name[won]], groups[won])
        seeds &= ~groups
        left = np.flatnonzero(seeds != 0)
        columns = [column[left] for column in columns]


class _Sides:
    """Finds the neighbours of cells, without running over an edge of the window."""

    def __init__(self, boards: Boards) -> None:
        self._rows, whole = boards.rows, boards.on(range(boards.reels))
        top = sum(1 << reel * boards.rows for reel in range(boards.reels))
        self._below_the_top, self._above_the_bottom = whole ^ top, whole ^ top << boards.rows - 1

    def beside(self, cells: Array) -> tuple[Array, Array, Array, Array]:
        up, down = (cells << 1) & self._below_the_top, (cells >> 1) & self._above_the_bottom
        return up, down, cells << self._rows, cells >> self._rows

    def seeds(self, board: Array, smallest: int) -> Array:
        """Some cell of each group that is large enough, and few of the others."""
        if smallest < 4:
            return board.copy()
        up, down, left, right = self.beside(board)
        upright, level, column, row = up | down, left | right, up & down, left & right
        # Of four cells, one has three neighbours, or two that have two each are side by side.
        with_two = board & (upright & level | column | row)
        beside_one = (with_two << 1) & self._below_the_top | with_two << self._rows
        seeds: Array = with_two & (column & level | row & upright | beside_one)
        return seeds

    def grown(self, groups: Array, board: Array) -> Array:
        whole, growing = groups.copy(), np.arange(len(groups))
        while len(growing):
            for _ in range(3):
                before = groups
                up, down, left, right = self.beside(groups)
                groups = (groups | up | down | left | right) & board
            whole[growing] = groups
            still = np.flatnonzero(groups != before)
            growing, groups, board = growing[still], groups[still], board[still]
        return whole


def _tables(pays: Sequence[tuple[str, int]]) -> tuple[list[str], Array]:
    return [name for name, _ in pays], np.array([credits for _, credits in pays], float)


def _least_paying(credits: Array) -> int:
    return int(np.argmax(credits > 0)) if credits.any() else len(credits)
