"""Picks the columns of a table that are reels, and puts them in order."""

from itertools import pairwise

from luckyqt.engine.errors import PaytableError
from luckyqt.engine.limits import MAX_REELS
from luckyqt.formats.strips import labels
from luckyqt.formats.strips.cells import MAX_COLUMNS, Evidence, Row, TableCell, too_many_columns
from luckyqt.formats.strips.header import split_header
from luckyqt.formats.strips.spelling import KnownNames
from luckyqt.language import tr


def reel_columns(rows: list[Row], known: KnownNames) -> list[list[TableCell]]:
    """The cells of each reel, padding included."""
    _check_upright(rows, known)
    header, body = split_header(rows, known)
    if not body:
        raise rows[-1].first.error(tr("there are no symbols below the header."))
    columns = sorted({column for row in [header or body[0], *body] for column in row.cells})
    if len(columns) > MAX_COLUMNS:
        raise too_many_columns(body[0].cell(columns[MAX_REELS]).place)
    evidence = Evidence(body, known)
    _check_one_table(body, evidence)
    reels = _headed(header, columns, body, known) if header else _bare(columns, body, evidence)
    if not reels:
        raise PaytableError(tr("the table holds no symbols."))
    if len(reels) > MAX_REELS:
        raise too_many_columns(body[0].cell(reels[MAX_REELS]).place)
    return [_cells(column, body) for column in reels]


def _cells(column: int, body: list[Row]) -> list[TableCell]:
    cells = [body[0].cell(column)]
    for above, row in pairwise(body):
        # An empty row is only spacing, unless one reel is left: then it may be a lost stop.
        if row.number > above.number + 1 and len(row.cells) == 1:
            cells.append(Row(row.number - 1, {}).cell(column))
        cells.append(row.cell(column))
    return cells


def _bare(columns: list[int], body: list[Row], evidence: Evidence) -> list[int]:
    reels = [
        column
        for column in columns
        if not _is_index(column, body, evidence.known)
        and (evidence.is_symbol(top := body[0].cell(column)) or not labels.is_notes_label(top))
    ]
    for left, right in pairwise(reels):
        if right > left + 1 and left + 1 not in columns:
            empty = body[0].cell(left + 1)
            raise empty.error(tr("the column between two reels is empty. Fill or delete it."))
    return reels


def _headed(header: Row, columns: list[int], body: list[Row], known: KnownNames) -> list[int]:
    named = {at: label for at, cell in header.cells.items() if (label := labels.reel_label(cell))}
    reels = sorted(named, key=lambda column: named[column].number)
    _check_numbering([(header.cells[column], named[column].number) for column in reels])
    for column in columns:
        heading = header.cell(column)
        if column in named or labels.is_notes_label(heading):
            continue
        if labels.is_weights_label(heading):
            raise heading.error(
                tr("a strip table holds only symbols. Move this column to the key “weights”.")
            )
        cells = [row.cell(column) for row in body]
        if labels.is_index_label(heading) and any(cell.number is not None for cell in cells):
            check_index(cells)
        elif not named and heading.folded:
            if heading.number is not None or not _is_index(column, body, known):
                reels.append(column)
        elif _counts_rows(cells):
            continue
        elif stray := _first_possible_stop(column, body, known):
            raise stray.error(
                tr(
                    "“{text}” is in a column that is not headed as a reel. Head it like “Reel 1”, "
                    "or “Stop” or “Notes” to leave it out.",
                    text=stray.shown,
                )
            )
    return reels


def _is_index(column: int, body: list[Row], known: KnownNames) -> bool:
    if found := is_unlabelled_index(column, body, known):
        check_index([row.cell(column) for row in body])
    return found


def _counts_rows(cells: list[TableCell]) -> bool:
    start = cells[0].number
    return start in (0, 1) and all(c.number == n for n, c in enumerate(cells, start or 0))


def _first_possible_stop(column: int, body: list[Row], known: KnownNames) -> TableCell | None:
    others = {cell.plain for row in body for at, cell in row.cells.items() if at != column}
    for row in body:
        cell = row.cells.get(column)
        if cell and (cell.number is not None or cell.plain in others or cell.is_known(known)):
            return cell
    return None


def _check_numbering(headings: list[tuple[TableCell, int]]) -> None:
    if len(headings) > 1 and headings[0][1] > 1:
        raise headings[0][0].error(tr("no column is headed as the first reel."))
    for (before, number), (cell, next_number) in pairwise(headings):
        if next_number != number + 1:
            raise cell.error(
                tr(
                    "“{text}” cannot be the reel after “{before}”. Keep one set of reels in a "
                    "file, and number each of them once.",
                    text=cell.shown,
                    before=before.shown,
                )
            )


def _check_one_table(body: list[Row], evidence: Evidence) -> None:
    """Refuses rows that would pass for stops: a second header, or a line under the first."""
    for row in body:
        for cell in row.cells.values():
            label = labels.reel_label(cell)
            if label and not label.could_be_symbol and not cell.is_known(evidence.known):
                raise cell.error(
                    tr(
                        "“{text}” is a heading among the stops. Keep one table in a file, with "
                        "one header and one reel a column.",
                        text=cell.shown,
                    )
                )
    top = body[0]
    if not evidence.has_symbol(top) and not any(c.plain.strip("-=:") for c in top.cells.values()):
        raise top.first.error(
            tr("this row looks like a ruled line. Delete it, or list its symbol under [symbols].")
        )


def _check_upright(rows: list[Row], known: KnownNames) -> None:
    starts = [row.first for row in rows if len(row.cells) > 1]
    if 1 < len(starts) <= MAX_REELS and not any(cell.is_known(known) for cell in starts):
        numbers = [label and label.number for label in map(labels.reel_label, starts)]
        if numbers == list(range(1, len(starts) + 1)):
            raise starts[0].error(tr("the reels run across. Transpose them, to one reel a column."))


# So many numbers in order, none of them a symbol elsewhere, are not a reel.
_CONVINCING_RUN = 5


def is_unlabelled_index(column: int, body: list[Row], known: KnownNames) -> bool:
    cells = [row.cell(column) for row in body]
    steps = sum(
        above.number is not None and below.number == above.number + 1
        for above, below in pairwise(cells)
    )
    # An index with a slip in it must still be seen, or it would become a reel.
    if not steps or 2 * steps < len(cells) - 1:
        return False
    others = {c.plain: c for row in body for at, c in row.cells.items() if at != column}
    if not others:
        return False
    strangers = {
        cell.plain
        for cell in cells
        if cell.number is not None and cell.plain not in others and not cell.is_known(known)
    }
    beside_words = any(cell.number is None for cell in others.values())
    if len(strangers) >= _CONVINCING_RUN or (beside_words and 2 * len(strangers) > len(cells)):
        return True
    if column == min(body[0].cells) and cells[0].number in (0, 1) and steps == len(cells) - 1:
        raise cells[0].error(
            tr(
                "it is ambiguous whether this column numbers the stops or is a reel: it counts "
                "up, but the symbols are numbers too. Add a header, with “Stop” over an index "
                "and “Reel 1”, “Reel 2” and so on over the reels."
            )
        )
    return False


def check_index(cells: list[TableCell]) -> None:
    """A break in the count betrays a lost row, a total, or rows sorted by something else."""
    expected = None
    for cell in cells:
        if cell.folded:
            if cell.number is None:
                raise cell.error(
                    tr(
                        "“{text}” is not a stop’s number. Correct it, or delete the row if it "
                        "holds no stops.",
                        text=cell.shown,
                    )
                )
            if expected not in (None, cell.number):
                raise cell.error(
                    tr(
                        "the index has {number} where {expected} is due. Look for a missing or "
                        "misplaced row, or number the rows again.",
                        number=cell.number,
                        expected=expected,
                    )
                )
            expected = cell.number
        if expected is not None:
            expected += 1
