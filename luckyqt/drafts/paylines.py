"""The standard paylines of any window: the simplest shapes first."""

from collections.abc import Iterator
from itertools import chain, islice, pairwise

from luckyqt.engine import limits

Line = tuple[int, ...]

_USUAL_SETS = (1, 3, 5, 9, 10, 15, 20, 25, 30, 40, 50, 100)


def standard_lines(reels: int, rows: int) -> list[list[int]]:
    """Straight lines, diagonals or Vs, others that mirror left and right, and then the rest."""
    middle_first = sorted(range(rows), key=lambda row: (row != rows // 2, row))
    straight = [(row,) * reels for row in middle_first]
    half = (reels + 1) // 2
    mirrored = (line + line[::-1][reels % 2 :] for line in _gentle(half, rows))
    lines = chain(
        straight,
        _with_opposites(_slopes(reels, rows), rows),
        _with_opposites(iter(sorted(mirrored, key=_bends)), rows),
        _with_opposites(iter(sorted(islice(_gentle(reels, rows), 5_000), key=_bends)), rows),
    )
    return [[*line] for line in islice(dict.fromkeys(lines), limits.MAX_PAYLINES)]


def set_sizes(lines: int) -> list[int]:
    """Those worth offering, of so many standard lines."""
    return [size for size in _USUAL_SETS if size < lines] + [lines] * (lines <= _USUAL_SETS[-1])


def _slopes(reels: int, rows: int) -> Iterator[Line]:
    """Corner to corner if the window is high enough, or else down and up again."""
    steps = range(reels) if rows >= reels else [min(at, reels - 1 - at) for at in range(reels)]
    for top in range(max(1, rows - max(steps, default=0))):
        yield tuple(min(top + step, rows - 1) for step in steps)


def _gentle(length: int, rows: int, start: Line = ()) -> Iterator[Line]:
    """Those that go up or down by one row at a time."""
    if len(start) == length:
        yield start
        return
    for row in [start[-1] + step for step in (0, 1, -1)] if start else range(rows):
        if 0 <= row < rows:
            yield from _gentle(length, rows, (*start, row))


def _with_opposites(lines: Iterator[Line], rows: int) -> Iterator[Line]:
    for line in lines:
        yield line
        yield tuple(rows - 1 - row for row in line)


def _bends(line: Line) -> int:
    steps = [after - before for before, after in pairwise(line)]
    return sum(one != other for one, other in pairwise(steps))
