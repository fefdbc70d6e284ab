"""Suggests a `range` where a sheet seems to hold more than one table, or more than its range."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice, pairwise
from typing import TypeVar

from luckyqt.engine.errors import PaytableError
from luckyqt.formats.strips import labels
from luckyqt.formats.strips.area import Area, range_of
from luckyqt.formats.strips.cells import MAX_TITLE_ROWS, Row, TableCell, cell_name
from luckyqt.formats.strips.gaps import Warn, warn_of_gaps
from luckyqt.formats.strips.keys import example, with_advice
from luckyqt.formats.strips.sheets import may_be_a_table
from luckyqt.formats.strips.source import Grid
from luckyqt.language import tr

T = TypeVar("T")

_BLOCKS_TRIED = 6


def read_or_advise(read: Callable[[Grid, Warn], T], grid: Grid, warn: Warn) -> T:
    """A refusal names a block of the grid that can be read alone, if there is one."""
    try:
        return read(grid, warn)
    except PaytableError as error:
        for rows in islice(_blocks(grid.rows), _BLOCKS_TRIED):
            if _can_read(read, Grid(rows, grid.keys)):
                advice = tr(
                    "If the table is only {range}, say so, with format = 2: {example}",
                    range=range_of(rows),
                    example=example(grid.keys, range=range_of(rows)),
                )
                if grid.is_selection:
                    advice = tr("If the table is only {range}, select that.", range=range_of(rows))
                raise with_advice(error, advice) from error
        raise


def advise_on_gaps(grid: Grid, stops: list[Row], warn: Warn) -> None:
    if len(parts := _split(stops, _is_set_apart)) > 1:
        first = Area(bottom=parts[0][-1].number).crop(grid.rows)
        advice = tr(
            "Delete the empty rows or, with format = 2, name one table: {example}",
            example=example(grid.keys, range=range_of(first)),
        )
        if grid.is_selection:
            advice = tr("If the table is only {range}, select that.", range=range_of(first))
        warn_of_gaps(stops, warn, advice)


def cells_below(grid: Grid, reels: list[list[TableCell]]) -> list[tuple[int, TableCell]]:
    """Each reel that reaches the end of the range, by its position, and the cell under it."""
    row = grid.below
    if row is None or any(labels.is_total(c) and not c.is_known for c in row.cells.values()):
        return []
    ends = {reel[-1].place: position for position, reel in enumerate(reels)}
    return [
        (ends[above], cell)
        for column, cell in row.cells.items()
        if (above := cell_name(column, row.number - 1)) in ends and cell.plain != "-1"
    ]


def goes_on(cell: TableCell) -> str:
    return tr(
        "{cell}: the stops seem to go on below the range, with “{text}”. Extend the range, or "
        "leave an empty row under the table.",
        cell=cell.place,
        text=cell.shown,
    )


def _can_read(read: Callable[[Grid, Warn], object], grid: Grid) -> bool:
    with suppress(PaytableError):
        read(grid, lambda _: None)
        return True
    return False


def _blocks(rows: list[Row]) -> Iterator[list[Row]]:
    """Tables side by side, and then each as tables above one another."""
    for left, after in pairwise(_edges(rows)):
        side = Area(left=left, right=after - 1).crop(rows)
        parts = _split(side, lambda above, row: _is_set_apart(above, row) or _is_header(row))
        for block in [side, *parts] if len(parts) > 1 else [side]:
            if len(block) > 1 and block != rows and may_be_a_table(block):
                yield block


def _edges(rows: list[Row]) -> list[int]:
    """The columns where a table may start, and the one after the last."""
    columns = {column for row in rows for column in row.cells}
    edges = {column for column in columns if column - 1 not in columns}
    if header := next(filter(_is_header, rows[:MAX_TITLE_ROWS]), None):
        reels = {at: label for at, c in header.cells.items() if (label := labels.reel_label(c))}
        edges |= {at for before, at in pairwise(reels) if reels[at].number <= reels[before].number}
        # Weights between the reels cannot be cut off, only those after them all.
        weights = [at for at, cell in header.cells.items() if labels.is_weights(cell)]
        if weights and weights[0] > max(reels.keys() - weights, default=0):
            edges.add(weights[0])
    return sorted({*edges, max(columns, default=0) + 1})


def _split(rows: list[Row], starts_a_part: Callable[[Row, Row], bool]) -> list[list[Row]]:
    parts = [rows[:1]]
    for above, row in pairwise(rows):
        if starts_a_part(above, row):
            parts.append([])
        parts[-1].append(row)
    return parts


def _is_set_apart(above: Row, row: Row) -> bool:
    return row.number > above.number + 1


def _is_header(row: Row) -> bool:
    return len(row.cells) > 1 and all(
        not cell.is_known and (labels.reel_label(cell) or labels.is_common(cell))
        for cell in row.cells.values()
    )
