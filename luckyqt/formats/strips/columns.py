"""Picks the columns of a table that are reels, and puts them in order."""

from itertools import pairwise

from luckyqt.engine.errors import PaytableError
from luckyqt.engine.limits import MAX_REELS
from luckyqt.formats.strips import labels
from luckyqt.formats.strips.cells import (
    MAX_COLUMNS,
    Row,
    StripTable,
    TableCell,
    counts_up,
    too_many_reels,
)
from luckyqt.formats.strips.header import split_header
from luckyqt.language import tr

# So many numbers in order, none of them a symbol elsewhere, are not a reel.
CONVINCING_RUN = 5


def split_table(rows: list[Row]) -> tuple[Row | None, list[Row]]:
    """The header, if there is one, and the stops with any totals."""
    if not rows:
        raise PaytableError(tr("the table holds no symbols."))
    _check_upright(rows)
    header, stops = split_header(rows)
    if not stops:
        raise rows[-1].first.error(tr("there are no symbols below the header."))
    return header, stops


def reel_columns(header: Row | None, stops: list[Row]) -> list[list[TableCell]]:
    """The cells of each reel, padding included."""
    columns = sorted({column for row in [header or stops[0], *stops] for column in row.cells})
    if len(columns) > MAX_COLUMNS:
        raise too_many_reels(stops[0].cell(columns[MAX_REELS]))
    body = StripTable(stops)
    _check_one_table(body)
    reels = _headed_reels(header, columns, body) if header else _bare_reels(columns, body)
    if not reels:
        raise PaytableError(tr("the table holds no symbols."))
    if len(reels) > MAX_REELS:
        raise too_many_reels(stops[0].cell(reels[MAX_REELS]))
    return [_reel_cells(column, stops) for column in reels]


def _reel_cells(column: int, rows: list[Row]) -> list[TableCell]:
    cells = [rows[0].cell(column)]
    for above, row in pairwise(rows):
        # An empty row is only spacing, unless one reel is left: then it may be a lost stop.
        if row.number > above.number + 1 and len(row.cells) == 1:
            cells.append(Row(row.number - 1, {}).cell(column))
        cells.append(row.cell(column))
    return cells


def _bare_reels(columns: list[int], body: StripTable) -> list[int]:
    """Without a header, every column is a reel but for an index and notes."""
    reels = []
    for column in columns:
        top = body.rows[0].cell(column)
        is_notes = labels.is_notes(top) and not body.is_symbol(top)
        if _looks_like_index(column, body):
            check_index(body.column(column))
        elif not is_notes:
            reels.append(column)
    for left in reels[:-1]:
        if left + 1 not in columns:
            empty = body.rows[0].cell(left + 1)
            raise empty.error(tr("the column between two reels is empty. Fill or delete it."))
    return reels


def _headed_reels(header: Row, columns: list[int], body: StripTable) -> list[int]:
    """The columns headed like Reel 1. If there are none, those with any other heading."""
    numbered = _numbered_reels(header)
    unnumbered = []
    for column in columns:
        heading, cells = header.cell(column), body.column(column)
        if column in numbered or labels.is_notes(heading):
            continue
        if labels.is_weights(heading):
            raise weights_among_stops(heading)
        if labels.is_index(heading) and any(cell.number is not None for cell in cells):
            check_index(cells)
        elif numbered or not heading.folded:
            _check_can_drop(column, body)
        elif heading.number is None and _looks_like_index(column, body):
            check_index(cells)
        else:
            unnumbered.append(column)
    return numbered or unnumbered


def weights_among_stops(cell: TableCell) -> PaytableError:
    return cell.error(
        tr(
            "a strip table holds only symbols. Move these to the key “weights”, which with "
            "format = 2 can name a table, as in {example}.",
            example='weights = { file = "weights.csv" }',
        )
    )


def _numbered_reels(header: Row) -> list[int]:
    """The columns headed like Reel 1, in the order of their numbers."""
    named = {at: label for at, cell in header.cells.items() if (label := labels.reel_label(cell))}
    reels = sorted(named, key=lambda column: named[column].number)
    if len(reels) > 1 and named[reels[0]].number > 1:
        raise header.cell(reels[0]).error(tr("no column is headed as the first reel."))
    for before, column in pairwise(reels):
        if named[column].number != named[before].number + 1:
            raise header.cell(column).error(
                tr(
                    "“{text}” cannot be the reel after “{before}”. Keep one set of reels in a "
                    "file, and number each of them once.",
                    text=header.cell(column).shown,
                    before=header.cell(before).shown,
                )
            )
    return reels


def _check_can_drop(column: int, body: StripTable) -> None:
    """A column that is not headed as a reel may count the rows, or hold remarks."""
    cells = body.column(column)
    if counts_up([cell.number for cell in cells]):
        return
    others = {cell.plain for cell in body.outside(column)}
    for cell in cells:
        if cell.number is not None or cell.plain in others or cell.is_known:
            raise cell.error(
                tr(
                    "“{text}” is in a column that is not headed as a reel. Head it like “Reel 1”, "
                    "or “Stop” or “Notes” to leave it out.",
                    text=cell.shown,
                )
            )


def _looks_like_index(column: int, body: StripTable) -> bool:
    """Tells a column of stop numbers from a reel of numeric symbols."""
    cells = body.column(column)
    steps = sum(
        above.number is not None and below.number == above.number + 1
        for above, below in pairwise(cells)
    )
    # An index with a slip in it must still be seen, or it would become a reel.
    if not steps or 2 * steps < len(cells) - 1:
        return False
    others = {cell.plain: cell for cell in body.outside(column)}
    if not others:
        return False
    unknown_numbers = {c.plain for c in cells if c.number is not None and not c.is_known}
    strangers = len(unknown_numbers.difference(others))
    beside_words = any(cell.number is None for cell in others.values())
    if strangers >= CONVINCING_RUN or (beside_words and 2 * strangers > len(cells)):
        return True
    if column == min(body.rows[0].cells) and counts_up([cell.number for cell in cells]):
        raise ambiguous_index(cells[0])
    return False


def ambiguous_index(cell: TableCell) -> PaytableError:
    return cell.error(
        tr(
            "it is ambiguous whether this column numbers the stops or is a reel. Add a "
            "header, with “Stop” over an index and “Reel 1” and so on over the reels."
        )
    )


def check_index(cells: list[TableCell]) -> None:
    """A break in the count betrays a lost row, a total, or rows sorted by something else."""
    filled = [(position, cell) for position, cell in enumerate(cells) if cell.folded]
    start = None
    for position, cell in filled:
        if cell.number is None:
            raise cell.error(
                tr("“{text}” is not a stop’s number. Correct or delete the row.", text=cell.shown)
            )
        if start is None:
            start = cell.number - position
        if cell.number != start + position:
            raise cell.error(
                tr(
                    "the index has {number} where {expected} is due. Look for a missing or "
                    "misplaced row, or number the rows again.",
                    number=cell.number,
                    expected=start + position,
                )
            )


def _check_one_table(body: StripTable) -> None:
    """Refuses rows that would pass for stops: a second header, or a line under the first."""
    for row in body.rows:
        for cell in row.cells.values():
            label = labels.reel_label(cell)
            if label and not label.could_be_symbol and not cell.is_known:
                raise cell.error(
                    tr(
                        "“{text}” is a heading among the stops. Keep one table in a file, with "
                        "one header and one reel a column.",
                        text=cell.shown,
                    )
                )
    top = body.rows[0]
    if not body.has_symbol(top) and not any(c.plain.strip("-=:") for c in top.cells.values()):
        raise top.first.error(
            tr("this row looks like a ruled line. Delete it, or list its symbol under [symbols].")
        )


def _check_upright(rows: list[Row]) -> None:
    """Refuses rows that start Reel 1, Reel 2 and so on."""
    starts = [row.first for row in rows if len(row.cells) > 1]
    if 1 < len(starts) <= MAX_REELS and not any(cell.is_known for cell in starts):
        numbers = [label and label.number for label in map(labels.reel_label, starts)]
        if numbers == list(range(1, len(starts) + 1)):
            raise starts[0].error(tr("the reels run across. Transpose them, to one reel a column."))
