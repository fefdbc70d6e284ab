"""Reads the headings over weights as those over reels, so that the same stages can follow."""

import re
from copy import copy

from luckyqt.formats.strips import labels
from luckyqt.formats.strips.cells import Row, TableCell
from luckyqt.language import tr

_WORD = re.compile(r"(?<![^\W\d_])(?:weights?|wgt|wt|w|gewichte?|poids|pesos?|вес)(?![^\W\d_])")
_LEFT_OUT = "notes"


def with_reel_headings(row: Row) -> Row:
    """Weight 1, W1 and Reel 1 weight all become Reel 1. A Reel 1 beside them is over symbols."""
    numbers = {at: n for at, cell in row.cells.items() if (n := _number(cell)) is not None}
    return _headed(row, numbers) if numbers else row


def over_weights(header: Row) -> Row:
    """Settles the headings that have no number."""
    named = [at for at, cell in header.cells.items() if _is_weights(cell)]
    plain = [at for at in named if _WORD.fullmatch(header.cells[at].folded)]
    has_reels = any(map(labels.reel_label, header.cells.values()))
    if has_reels and named and not plain:
        raise header.cells[named[0]].error(
            tr(
                "it is ambiguous whether “{text}” is over the weights. Head them like “Weight 1”, "
                "or this column “Notes” to leave it out.",
                text=header.cells[named[0]].shown,
            )
        )
    if named:
        return _headed(header, {at: number for number, at in enumerate(plain or named, 1)})
    cells = {at: _read_as(c, _LEFT_OUT) if _is_total(c) else c for at, c in header.cells.items()}
    return header._replace(cells=cells)


def _number(cell: TableCell) -> int | None:
    if cell.is_known or not _WORD.search(cell.folded):
        return None
    rest = _WORD.sub("", cell.folded).strip(" _-()")
    readings = (TableCell("", text) for text in (rest, _WORD.sub("reel", cell.folded)))
    label = next(filter(None, map(labels.reel_label, readings)), None)
    return label.number if label else None


def _is_weights(cell: TableCell) -> bool:
    is_named = labels.is_weights(cell) or bool(_WORD.fullmatch(cell.folded))
    return is_named and not (_is_total(cell) or labels.reel_label(cell))


def _is_total(cell: TableCell) -> bool:
    """Over a column, “Count” is no total, but “Total weight” is."""
    return bool(re.match(r"(?:row )?(?:total|sum|cum)", cell.folded))


def _headed(row: Row, numbers: dict[int, int]) -> Row:
    cells = dict(row.cells)
    for column, cell in row.cells.items():
        if column in numbers:
            cells[column] = _read_as(cell, f"reel {numbers[column]}")
        elif not labels.is_index(cell) and (
            labels.reel_label(cell) or labels.is_common(cell) or _is_total(cell)
        ):
            cells[column] = _read_as(cell, _LEFT_OUT)
    return row._replace(cells=cells)


def _read_as(cell: TableCell, folded: str) -> TableCell:
    """Messages still show the text as it is written."""
    other = copy(cell)
    other.folded = folded
    return other
