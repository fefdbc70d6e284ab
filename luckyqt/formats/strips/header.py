"""Finds where the stops begin, below any titles and header.

A row is dropped only on evidence that it holds no symbols. In doubt, the table is refused.
"""

import re
from string import ascii_lowercase
from typing import NamedTuple

from luckyqt.engine.errors import PaytableError
from luckyqt.formats.strips import labels
from luckyqt.formats.strips.cells import MAX_TITLE_ROWS, Evidence, Row, TableCell
from luckyqt.formats.strips.spelling import KnownNames
from luckyqt.language import tr


class Table(NamedTuple):
    header: Row | None
    body: list[Row]


def split_header(rows: list[Row], known: KnownNames) -> Table:
    if not rows:
        raise PaytableError(tr("the table holds no symbols."))
    evidence = Evidence(rows, known)
    top = rows[:MAX_TITLE_ROWS]
    # Above a header that names its reels, anything but a row of symbols is a title.
    for position, row in enumerate(top):
        if _names_reels(row, rows[position + 1 :], evidence):
            if _may_be_lone_symbol(row, rows[:position], rows[position + 1 :]):
                raise _ambiguous(row, tr("a symbol could have that name"))
            return Table(row, rows[position + 1 :])
        if all(map(evidence.is_symbol, row.cells.values())):
            break
    width = max(len(row.cells) for row in rows)
    for position, row in enumerate(top):
        below = rows[position + 1 :]
        if below and _numbers_reels(row, below, evidence):
            return Table(row, below)
        if below and _is_title(row, below[0], width, evidence):
            continue
        if _is_other_header(row, below, evidence):
            return Table(row, below)
        return Table(None, rows[position:])
    raise top[-1].first.error(tr("no strips start by this row. Delete the rows above them."))


def _names_reels(row: Row, below: list[Row], evidence: Evidence) -> bool:
    """Whether `row` is a header such as Reel 1, Reel 2 or R1, R2."""
    named = {cell: label for cell in row.cells.values() if (label := labels.reel_label(cell))}
    if not named or all(cell.is_known(evidence.known) for cell in named):
        return False
    if below and len(row.cells) == 1 and len(below[0].cells) > 2:
        return False  # A title, such as “Base strip 1”.
    if not any(label.could_be_symbol for label in named.values()):
        return True
    others = [cell for cell in row.cells.values() if cell not in named]
    numbers = sorted(label.number for label in named.values())
    if any(map(evidence.is_symbol, others)) or len(set(numbers)) < len(numbers):
        return False
    if sum(not _is_common_label(cell) for cell in others) >= len(named):
        return False  # A lone R1 among other names is a symbol.
    if not any(map(evidence.is_symbol, named)) or any(map(labels.is_index_label, others)):
        return numbers[0] <= 1
    if _counts_up(numbers) and not others:
        raise _ambiguous(row, tr("they number the columns, but also occur as symbols"))
    return False


def _may_be_lone_symbol(row: Row, above: list[Row], below: list[Row]) -> bool:
    """Whether `row` is just R1, under what may be stops or over symbols named like it."""
    label = labels.reel_label(row.first)
    if len(row.cells) > 1 or not (label and label.could_be_symbol):
        return False
    return any(" " not in other.first.folded for other in above) or any(
        re.fullmatch("[a-z][0-9]", other.first.folded) for other in below
    )


def _numbers_reels(row: Row, below: list[Row], evidence: Evidence) -> bool:
    """Whether `row` is a header such as 1, 2, 3."""
    cells = list(row.cells.values())
    has_index_label = labels.is_index_label(row.first) and not evidence.is_symbol(row.first)
    if has_index_label:
        del cells[0]
    if not _counts_up([cell.number for cell in cells]):
        return False
    if has_index_label or min(below[0].cells) < min(row.cells):
        return True
    if len(cells) == 1:
        return False
    has_words = any(cell.number is None for other in below for cell in other.cells.values())
    if has_words and not evidence.has_symbol(row):
        return True
    raise _ambiguous(row, tr("they number the columns, but the symbols are numbers too"))


def _is_title(row: Row, next_row: Row, width: int, evidence: Evidence) -> bool:
    if row.first.folded.startswith("# ") and not row.first.is_known(evidence.known):
        return True
    if evidence.has_symbol(row):
        return False
    is_prose = any(" " in cell.folded or ":" in cell.folded for cell in row.cells.values())
    is_set_apart = next_row.number > row.number + 1
    if len(row.cells) < width:
        return 2 * len(row.cells) <= width or is_prose or is_set_apart
    return is_prose and is_set_apart and width == 1


def _is_other_header(row: Row, below: list[Row], evidence: Evidence) -> bool:
    """Whether `row` is a header in other words than “reel” and a number."""
    cells = list(row.cells.values())
    if evidence.has_symbol(row) or not below:
        return False
    names = [cell.folded for cell in cells]
    # Games do have a symbol called WHEEL, once on each reel.
    if all(map(_is_common_label, cells)) and names.count("wheel") < 2:
        return True
    if labels.is_index_label(row.first) and _counts_up([other.first.number for other in below]):
        return True
    # One rare symbol across the reels, or a table whose other rows are just as unfamiliar.
    if len(set(names)) < len(names) or 2 * sum(map(evidence.has_symbol, below)) <= len(below):
        return False
    if row.first.number is not None:
        return False
    if len(names) > 2 and names == list(ascii_lowercase[: len(names)]):
        return True
    raise _ambiguous(row, tr("neither the paytable nor the other rows mention them"))


def _is_common_label(cell: TableCell) -> bool:
    return (
        labels.is_unnumbered_label(cell)
        or labels.is_index_label(cell)
        or labels.is_notes_label(cell)
        or labels.is_weights_label(cell)
    )


def _counts_up(numbers: list[int] | list[int | None]) -> bool:
    size = len(numbers)
    return size > 0 and numbers in (list(range(size)), list(range(1, size + 1)))


def _ambiguous(row: Row, reason: str) -> PaytableError:
    return row.first.error(
        tr(
            "it is ambiguous whether “{cells}” are headings or stops: {reason}. "
            "Head the reels “Reel 1”, “Reel 2” and so on: in place of this row if it is a header, "
            "or above it if it holds stops.",
            cells=", ".join(cell.shown for cell in row.cells.values()),
            reason=reason,
        )
    )
