"""Empty rows among the stops, and the totals that people put below them."""

import re
from collections import Counter
from collections.abc import Callable
from itertools import pairwise

from luckyqt.formats.strips import labels
from luckyqt.formats.strips.cells import Row, TableCell
from luckyqt.language import tr

Warn = Callable[[str], None]

_FIGURE = re.compile(r"-?[0-9][0-9., ]*%?")
_GAPS_NAMED = 5


def without_totals(rows: list[Row], warn: Warn) -> list[Row]:
    """The rows of stops. Warns of empty rows between them, and of totals that may be stops."""
    totals = _Totals(rows)
    first, *others = _blocks(rows)
    while len(first) > 1 and len(first[-1].cells) > 1 and totals.is_labelled(first[-1]):
        first.pop()
    stops = first
    for block in others:
        if not all(totals.fits(row, stops) for row in block):
            stops += block
        elif not any(totals.is_labelled(row) or _adds_up(row, stops) for row in block):
            warn(
                tr(
                    "{cell}: these numbers under an empty row are left out, as totals. If they "
                    "are stops, delete the empty row.",
                    cell=block[0].first.place,
                )
            )
    if gaps := [range(a[-1].number + 1, b[0].number) for a, b in pairwise(_blocks(stops))]:
        warn(_about(gaps))
    return stops


def _blocks(rows: list[Row]) -> list[list[Row]]:
    blocks = [[rows[0]]]
    for above, row in pairwise(rows):
        if row.number > above.number + 1:
            blocks.append([])
        blocks[-1].append(row)
    return blocks


class _Totals:
    def __init__(self, rows: list[Row]) -> None:
        self._times = Counter((at, cell.plain) for row in rows for at, cell in row.cells.items())
        self._has_words = not all(_is_figure(cell) for cell in rows[0].cells.values())

    def is_labelled(self, row: Row) -> bool:
        """Whether it has a word such as Total, and nothing else but figures."""
        words = {at: cell for at, cell in row.cells.items() if not _is_figure(cell)}
        return bool(words) and all(
            labels.is_total(cell) and not self._is_symbol(at, cell) for at, cell in words.items()
        )

    def fits(self, row: Row, stops: list[Row]) -> bool:
        """Whether a row under a gap is totals. It may start with a label in any language."""
        if self.is_labelled(row):
            return True
        cells = [*row.cells.items()]
        has_label = not _is_figure(row.first) and not self._is_symbol(*cells[0])
        figures = cells[has_label:]
        if not figures or not all(_is_figure(cell) for _, cell in figures):
            return False
        symbols = [self._is_symbol(*figure) for figure in figures]
        if not any(symbols) and (has_label or self._has_words):
            return True
        # Among stops that are numbers themselves, only the arithmetic can tell.
        return (has_label or not all(symbols)) and _adds_up(row, stops)

    def _is_symbol(self, column: int, cell: TableCell) -> bool:
        return cell.is_known or self._times[column, cell.plain] > 1


def _is_figure(cell: TableCell) -> bool:
    return bool(_FIGURE.fullmatch(cell.plain))


def _adds_up(row: Row, stops: list[Row]) -> bool:
    """Whether each figure is the count or the sum of what is above it."""
    for column, total in row.cells.items():
        above = [cell for stop in stops if (cell := stop.cells.get(column)) and cell.plain != "-1"]
        if _is_figure(total) and total.number not in (
            len(above),
            sum(cell.number or 0 for cell in above),
        ):
            return False
    return True


def _about(gaps: list[range]) -> str:
    names = [f"{gap[0]}–{gap[-1]}" if len(gap) > 1 else str(gap[0]) for gap in gaps]
    rows = ", ".join(names[:_GAPS_NAMED] + ["…"] * (len(names) > _GAPS_NAMED))
    if sum(map(len, gaps)) == 1:
        where = tr("row {row} is empty.", row=rows)
    else:
        where = tr("rows {rows} are empty.", rows=rows)
    advice = tr(
        "The stops above and below are read as one table. Delete the empty rows, or give each "
        "table a file of its own."
    )
    return f"{where} {advice}"
