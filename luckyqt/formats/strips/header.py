"""Finds where the stops begin, below any titles and header.

A row is dropped only on evidence that it holds no symbols. In doubt, the table is refused.
"""

import re
from string import ascii_lowercase

from luckyqt.engine.errors import PaytableError
from luckyqt.formats.strips import labels
from luckyqt.formats.strips.cells import MAX_TITLE_ROWS, Row, StripTable, counts_up
from luckyqt.language import tr


def split_header(rows: list[Row]) -> tuple[Row | None, list[Row]]:
    """The header, if there is one, and the rows of stops."""
    table = StripTable(rows)
    top = rows[:MAX_TITLE_ROWS]
    # Above a header that names its reels, anything but a row of symbols is a title.
    for position, row in enumerate(top):
        below = rows[position + 1 :]
        if _names_reels(row, below, table):
            if _may_be_lone_symbol(row, rows[:position], below):
                raise _ambiguous(row)
            return row, below
        if all(map(table.is_symbol, row.cells.values())):
            break
    # Without such a header, a title has to look like one.
    width = max(len(row.cells) for row in rows)
    for position, row in enumerate(top):
        below = rows[position + 1 :]
        if not below:
            return None, [row]
        if _numbers_reels(row, below, table):
            return row, below
        if not _is_title(row, below[0], width, table):
            return (row, below) if _is_other_header(row, below, table) else (None, [row, *below])
    raise top[-1].first.error(tr("no strips start by this row. Delete the rows above them."))


def _names_reels(row: Row, below: list[Row], table: StripTable) -> bool:
    """Whether `row` is a header such as Reel 1, Reel 2 or R1, R2."""
    named = {cell: label for cell in row.cells.values() if (label := labels.reel_label(cell))}
    if not named or all(cell.is_known for cell in named):
        return False
    if below and len(row.cells) == 1 and len(below[0].cells) > 2:
        return False  # A title, such as “Base strip 1”.
    if not any(label.could_be_symbol for label in named.values()):
        return True
    # R1, R2 could also be stops, so the rest of the row has to fit a header.
    others = [cell for cell in row.cells.values() if cell not in named]
    numbers = sorted(label.number for label in named.values())
    if any(map(table.is_symbol, others)) or len(set(numbers)) < len(numbers):
        return False
    if sum(not labels.is_common(cell) for cell in others) >= len(named):
        return False  # A lone R1 among other names is a symbol.
    if not any(map(table.is_symbol, named)) or any(map(labels.is_index, others)):
        return numbers[0] <= 1
    if counts_up(numbers) and not others:
        raise _ambiguous(row)
    return False


def _may_be_lone_symbol(row: Row, above: list[Row], below: list[Row]) -> bool:
    """Whether `row` is just R1, under what may be stops or over symbols named like it."""
    label = labels.reel_label(row.first)
    if len(row.cells) > 1 or not (label and label.could_be_symbol):
        return False
    return any(" " not in other.first.folded for other in above) or any(
        re.fullmatch("[a-z][0-9]", other.first.folded) for other in below
    )


def _numbers_reels(row: Row, below: list[Row], table: StripTable) -> bool:
    """Whether `row` is a header such as 1, 2, 3."""
    numbers = [cell.number for cell in row.cells.values()]
    if labels.is_index(row.first) and not table.is_symbol(row.first):
        return counts_up(numbers[1:])
    if not counts_up(numbers):
        return False
    if min(below[0].cells) < min(row.cells):
        return True  # The empty corner is over an index.
    if len(numbers) == 1:
        return False
    has_words = any(cell.number is None for other in below for cell in other.cells.values())
    if has_words and not table.has_symbol(row):
        return True
    raise _ambiguous(row)


def _is_title(row: Row, next_row: Row, width: int, table: StripTable) -> bool:
    if row.first.folded.startswith("# ") and not row.first.is_known:
        return True
    if table.has_symbol(row):
        return False
    is_prose = any(" " in cell.folded or ":" in cell.folded for cell in row.cells.values())
    is_set_apart = next_row.number > row.number + 1
    if len(row.cells) < width:
        return 2 * len(row.cells) <= width or is_prose or is_set_apart
    return is_prose and is_set_apart and width == 1


def _is_other_header(row: Row, below: list[Row], table: StripTable) -> bool:
    """Whether `row` is a header in other words than “reel” and a number."""
    if table.has_symbol(row):
        return False
    names = [cell.folded for cell in row.cells.values()]
    # Games do have a symbol called WHEEL, once on each reel.
    if all(map(labels.is_common, row.cells.values())) and names.count("wheel") < 2:
        return True
    if labels.is_index(row.first) and counts_up([other.first.number for other in below]):
        return True
    repeats_a_name = len(set(names)) < len(names)
    stands_out = 2 * sum(map(table.has_symbol, below)) > len(below)
    if repeats_a_name or not stands_out or row.first.number is not None:
        return False  # A row of rare symbols.
    if len(names) > 2 and names == list(ascii_lowercase[: len(names)]):
        return True
    raise _ambiguous(row)


def _ambiguous(row: Row) -> PaytableError:
    return row.first.error(
        tr(
            "it is ambiguous whether “{cells}” are headings or stops. "
            "Head the reels “Reel 1”, “Reel 2” and so on: in place of this row if it is a header, "
            "or above it if it holds stops.",
            cells=", ".join(cell.shown for cell in row.cells.values()),
        )
    )
