"""The totals under a table of weights.

Under symbols, a number stands out. Under weights, only its label, place or value gives it away.
"""

from collections.abc import Container
from itertools import pairwise

from luckyqt.engine.errors import PaytableError
from luckyqt.formats.strips import labels
from luckyqt.formats.strips.cells import Row, TableCell, counts_up, filled_cells
from luckyqt.formats.strips.gaps import LONGEST_TAIL
from luckyqt.formats.strips.weights.numbers import whole_number
from luckyqt.language import tr

# Weights such as 1, 1 or 2, 1, 2 end in their sum or count by chance.
_FEWEST_SUMMED = 2
_FEWEST_COUNTED = 3


def without_sums(rows: list[Row]) -> list[Row]:
    """The rows of weights, without any totals that are marked as such and the notes below them."""
    worded = {column for column, cell in rows[0].cells.items() if not cell.is_known}
    last = max((at for at, row in enumerate(rows) if _may_be_weights(row, worded)), default=0)
    if last > 1 and _is_bare_label(rows[last - 1]):
        return rows[: last - 1]
    if last + 1 < len(rows) and _is_bare_label(rows[last + 1]):
        return rows[: last + 1]  # The way to settle what `_ambiguous` asks.
    for start in range(max(1, last, len(rows) - LONGEST_TAIL), len(rows)):
        if _is_totals(rows[start], rows[:start], worded):
            return rows[:start]
    return rows


def check_last_weights(reels: list[list[TableCell]], stops: list[Row], tail: list[Row]) -> None:
    """Refuses totals that nothing marks, unless those in `tail` show them to be weights."""
    if tail and (_is_bare_label(tail[0]) or _has_sums(tail[0], stops)):
        return
    # The sums may have the reels' lengths below them.
    if all(len(reel) > 1 and reel[-1].number == len(reel) - 2 for reel in reels):
        _check_no_sums([reel[:-1] for reel in reels])
    _check_no_sums(reels)
    if all(_is_count(last, rest) for *rest, last in reels):
        raise _ambiguous(reels[0][-1])


def _check_no_sums(reels: list[list[TableCell]]) -> None:
    """Half the reels will do, as typed totals go stale."""
    sums = [last for *rest, last in reels if is_sum(last, rest)]
    if 2 * len(sums) >= len(reels):
        raise _ambiguous(sums[0])


def _has_sums(row: Row, stops: list[Row]) -> bool:
    return any(is_sum(cell, filled_cells(column, stops)) for column, cell in row.cells.items())


def _is_bare_label(row: Row) -> bool:
    return len(row.cells) == 1 and labels.is_total(row.first)


def is_sum(cell: TableCell, above: list[TableCell]) -> bool:
    return len(above) >= _FEWEST_SUMMED and whole_number(cell) == sum(
        whole_number(other) or 0 for other in above
    )


def _is_count(cell: TableCell, above: list[TableCell]) -> bool:
    """Unlike a usual weight, a count is found nowhere else on its reel."""
    is_new = all(other.plain != cell.plain for other in above)
    return len(above) >= _FEWEST_COUNTED and cell.number == len(above) and is_new


def _may_be_weights(row: Row, worded: Container[int]) -> bool:
    """False for a note, and for figures with a label where the weights have none."""
    if labels.is_total(row.first) or not any(cell.is_known for cell in row.cells.values()):
        return False
    return row.first.is_known or row.first.plain == "-1" or min(row.cells) in worded


def _is_totals(row: Row, stops: list[Row], worded: Container[int]) -> bool:
    if labels.is_total(row.first):
        return True
    figures = {column: cell for column, cell in row.cells.items() if cell.is_known}
    if not figures:
        return False
    above = {column: filled_cells(column, stops) for column in figures}
    adds_up = all(
        is_sum(cell, above[at]) or cell.number == len(above[at]) for at, cell in figures.items()
    )
    is_set_apart = row.number > stops[-1].number + 1
    # An index or a column of names stops where the weights do.
    lacks_a_start = min(row.cells) > min(stops[-1].cells) and _is_beside_weights(stops)
    has_label = not _may_be_weights(row, worded)
    has_note = any(map(labels.is_total, row.cells.values()))
    is_under_padding = any(len(cells) < len(stops) for cells in above.values())
    if adds_up:
        return is_set_apart or lacks_a_start or has_label or has_note or is_under_padding
    if has_note or lacks_a_start or (is_set_apart and not _is_spaced(stops)):
        raise _ambiguous(next(iter(figures.values())))
    return False


def _is_beside_weights(stops: list[Row]) -> bool:
    """Whether the first column has names, or numbers the stops."""
    first = filled_cells(min(stops[-1].cells), stops)
    return len(first) > 2 and (
        not any(cell.is_known for cell in first) or counts_up([cell.number for cell in first])
    )


def _is_spaced(stops: list[Row]) -> bool:
    """Whether every row has an empty one above it."""
    return len(stops) > 2 and all(b.number > a.number + 1 for a, b in pairwise(stops))


def _ambiguous(cell: TableCell) -> PaytableError:
    return cell.error(
        tr(
            "it is ambiguous whether “{text}” is a total or the last weight. Delete a row of "
            "totals, or start it with “Total”. If it holds weights, put a row that says “Total” "
            "below it.",
            text=cell.shown,
        )
    )
