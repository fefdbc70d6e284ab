"""A table of paylines, one to a row or one to a column, to rows that count from 0."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from luckyqt.engine.errors import PaytableError
from luckyqt.engine.limits import MAX_PAYLINES
from luckyqt.formats.importing.layout import columns_of, transposed, without_titles
from luckyqt.formats.strips import labels
from luckyqt.formats.strips.cells import Row, TableCell, counts_up
from luckyqt.formats.strips.gaps import Warn
from luckyqt.formats.strips.weights.numbers import whole_number
from luckyqt.language import tr, tr_count

_Line = list[TableCell]
_LINE_HEADING = re.compile(r"(?:(?:pay|win)?[ _]?lines?|linie|l|pl)[ _.#-]*(?:no\.?|number|id)?")
_LINE_NAME = re.compile(rf"{_LINE_HEADING.pattern} ?[0-9]+:?")
_LINE_IN_A_CELL = re.compile(r"[\[({]? ?[0-9]{1,2}(?:(?: ?[,;-] ?| )[0-9]{1,2}){2,} ?[\])}]?,?")


class _Reading(NamedTuple):
    """The table, taken one way round."""

    lines: list[_Line]
    is_headed: bool
    """Whether a heading says that this is the way."""


def lines_in(rows: list[Row], heights: Sequence[int], warn: Warn) -> list[_Line]:
    """The cells of each line, for reels with `heights` rows."""
    table = without_titles([*map(_spread, rows)], lambda cell: _row(cell) is not None)
    readings = [r for r in (_reading(table, heights), _reading(transposed(table), heights)) if r]
    if not readings:
        raise rows[0].first.error(
            tr("there are no paylines here. Each is a row’s number for every reel.")
        )
    readings = [reading for reading in readings if reading.is_headed] or readings
    fitting = [reading.lines for reading in readings if len(reading.lines[0]) == len(heights)]
    if not fitting:
        raise (
            readings[0]
            .lines[0][0]
            .error(
                tr_count(
                    "this payline is for {count} reel, but the machine has {reels}.",
                    "this payline is for {count} reels, but the machine has {reels}.",
                    len(readings[0].lines[0]),
                    reels=len(heights),
                )
            )
        )
    sound = [lines for lines in fitting if _are_rows(lines, max(heights))] or fitting[:1]
    lines = _straighter(sound[0], sound[1], warn) if len(sound) > 1 else sound[0]
    if len(lines) > MAX_PAYLINES:
        raise lines[MAX_PAYLINES][0].error(
            tr("the table is over the limit of {limit:,} paylines.", limit=MAX_PAYLINES)
        )
    if (
        len(lines[0]) > 2
        and counts_up([_row(cell) or 0 for cell in lines[0]])
        and _is_top(lines, table)
    ):
        warn(
            tr(
                "{cell}: this is read as a payline. Leave it out if it numbers the reels.",
                cell=lines[0][0].place,
            )
        )
    return lines


def likely_top_row(lines: list[_Line], heights: Sequence[int], warn: Warn) -> int:
    """The number of the top row, 0 or 1."""
    rows = [
        (_row(cell), height) for line in lines for cell, height in zip(line, heights, strict=True)
    ]
    if any(row == 0 for row, _ in rows):
        return 0
    if any(row == height for row, height in rows):
        return 1
    warn(tr("These numbers do not show whether rows count from 0 or 1. Check the pictures."))
    # Paylines mostly lie evenly about the middle of the window.
    return int(sum((row or 0) - height / 2 for row, height in rows) > 0)


def paylines_of(
    lines: list[_Line], heights: Sequence[int], top_row: int, warn: Warn
) -> list[list[int]]:
    paylines: list[list[int]] = []
    for line in lines:
        rows = [_row_on(cell, height, top_row) for cell, height in zip(line, heights, strict=True)]
        if rows in paylines:
            first = lines[paylines.index(rows)][0]
            warn(
                tr(
                    "{cell}: this payline repeats the one at {other}.",
                    cell=line[0].place,
                    other=first.place,
                )
            )
        paylines.append(rows)
    return paylines


def _row(cell: TableCell) -> int | None:
    return whole_number(cell) if cell.number is None else cell.number


def _row_on(cell: TableCell, height: int, top_row: int) -> int:
    row = _row(cell)
    if cell.fault:
        raise cell.error(cell.fault)
    if not cell.folded:
        raise cell.error(tr("the payline has no row on this reel. Fill it in."))
    if row is None:
        raise cell.error(tr("“{text}” is not the number of a row.", text=cell.shown))
    if not top_row <= row < top_row + height:
        raise cell.error(
            tr(
                "row {row} is off the window, whose rows are {first} to {last}.",
                row=row,
                first=top_row,
                last=top_row + height - 1,
            )
        )
    return row - top_row


def _spread(row: Row) -> Row:
    """A whole line in the last cell, such as 0-1-2-1-0, becomes a cell for each reel."""
    column, last = max(row.cells.items(), key=lambda item: item[0])
    if last.fault or not _LINE_IN_A_CELL.fullmatch(last.plain):
        return row
    parts = (TableCell(last.place, text) for text in re.findall("[0-9]+", last.plain))
    return row._replace(cells=row.cells | dict(enumerate(parts, column)))


def _reading(rows: list[Row], heights: Sequence[int]) -> _Reading | None:
    """With one line to a row, and without its headings, line numbers and remarks."""
    header = None
    while rows and all(_row(cell) is None for cell in rows[0].cells.values()):
        header, rows = rows[0], rows[1:]
    if len(rows) > 1 and _numbers_reels(rows[0], rows[1], heights):
        header, rows = rows[0], rows[1:]
    # Taken the other way round, a column of remarks is a row.
    while rows and all(_row(cell) is None and not cell.fault for cell in rows[-1].cells.values()):
        rows = rows[:-1]
    if not rows:
        return None
    headings = header.cells if header else {}
    columns = [at for at in columns_of(rows) if any(_row(row.cell(at)) is not None for row in rows)]
    named = {
        at: label.number
        for at in columns
        if (label := labels.reel_label(headings.get(at, TableCell(""))))
    }
    if counts_up(sorted(named.values())) and len(named) >= min(len(heights), len(columns) - 1):
        columns = sorted(named, key=lambda at: named[at])
    elif columns:
        has_numbers = len(columns) > 1 and _numbers_lines(columns, headings, rows, len(heights))
        # Words between the reels are a mistake, and only those beside them are remarks.
        columns = [at for at in columns_of(rows) if columns[has_numbers] <= at <= columns[-1]]
    is_headed = bool(named) or any(_LINE_NAME.fullmatch(row.first.folded) for row in rows)
    return (
        _Reading([[row.cell(at) for at in columns] for row in rows], is_headed) if columns else None
    )


def _numbers_reels(row: Row, below: Row, heights: Sequence[int]) -> bool:
    """Whether `row` is a header such as 1, 2, 3, 4, 5."""
    numbers = [number for cell in row.cells.values() if (number := _row(cell)) is not None]
    if not counts_up(numbers):
        return False
    has_corner = _is_over_line_numbers(row.first) or labels.is_common(row.first)
    return has_corner or min(below.cells) < min(row.cells) or max(numbers) > max(heights)


def _numbers_lines(
    columns: list[int], headings: dict[int, TableCell], rows: list[Row], reels: int
) -> bool:
    """Whether the first of `columns` does."""
    numbers = [_row(row.cell(columns[0])) for row in rows]
    start = numbers[0] or 0
    is_a_run = numbers == list(range(start, start + len(rows)))
    if columns[0] in headings and _is_over_line_numbers(headings[columns[0]]):
        return len(columns) != reels or (is_a_run and len(rows) > 1)
    return len(columns) == reels + 1 and is_a_run


def _is_over_line_numbers(cell: TableCell) -> bool:
    return labels.is_index(cell) or bool(_LINE_HEADING.fullmatch(cell.folded))


def _is_top(lines: list[_Line], table: list[Row]) -> bool:
    return len(lines) > 1 and lines[0][0] is table[0].first


def _are_rows(lines: list[_Line], height: int) -> bool:
    return all(_row(cell) in range(height + 1) for line in lines for cell in line)


def _straighter(across: list[_Line], down: list[_Line], warn: Warn) -> list[_Line]:
    """A square table fits both ways round, but nearly every set has straight lines."""
    rows = [[[*map(_row, line)] for line in lines] for lines in (across, down)]
    if rows[0] == rows[1]:
        return across
    straight = [sum(len({*line}) == 1 for line in lines) for lines in rows]
    cell = across[0][0]
    if straight[0] == straight[1]:
        raise PaytableError(
            tr(
                "{cell}: it is ambiguous whether each row or each column is a payline. Head the "
                "reels “Reel 1”, “Reel 2” and so on.",
                cell=cell.place,
            )
        )
    if straight[0] > straight[1]:
        warn(tr("The table fits both ways round. Each of its rows is read as a payline."))
        return across
    warn(tr("The table fits both ways round. Each of its columns is read as a payline."))
    return down
