"""Empty rows among the stops, and the totals that people put below them."""

import re
from collections.abc import Callable
from itertools import pairwise

from luckyqt.formats.strips import labels
from luckyqt.formats.strips.cells import Row, StripTable, TableCell, filled_cells, first_few
from luckyqt.language import tr

Warn = Callable[[str], None]

_FIGURE = re.compile(r"-?[0-9][0-9., ]*%?")
LONGEST_TAIL = 100
_GAPS_NAMED = 5


def without_totals(rows: list[Row], warn: Warn) -> list[Row]:
    """The rows of stops. Warns of totals that may be stops."""
    for start in range(max(1, len(rows) - LONGEST_TAIL), len(rows)):
        if _is_a_tail_of_totals(rows[start:], rows[:start], warn):
            return rows[:start]
    return rows


def without_lone_label(rows: list[Row]) -> list[Row]:
    """A range may take in the word “Total” and leave its figures outside."""
    table = StripTable(rows)
    is_label = all(labels.is_total(c) and not table.is_symbol(c) for c in rows[-1].cells.values())
    return rows[:-1] if is_label and len(rows) > 1 else rows


def warn_of_gaps(rows: list[Row], warn: Warn, advice: str) -> None:
    gaps = [range(above.number + 1, row.number) for above, row in pairwise(rows)]
    if gaps := [gap for gap in gaps if gap]:
        warn(f"{_about(gaps)} {advice}")


def _is_a_tail_of_totals(tail: list[Row], stops: list[Row], warn: Warn) -> bool:
    """A row of totals, with nothing under it but more figures and notes."""
    row, is_set_apart = tail[0], tail[0].number > stops[-1].number + 1
    figures = _figures(row)
    is_labelled = labels.is_total(row.first) and not row.first.is_known
    if figures is None or not (is_set_apart or is_labelled):
        return False
    above = {(column, cell.plain) for stop in stops for column, cell in stop.cells.items()}

    def symbols_in(cells: dict[int, TableCell]) -> list[bool]:
        return [cell.is_known or (column, cell.plain) in above for column, cell in cells.items()]

    has_label = row.first not in figures.values()
    if (has_label and symbols_in(row.cells)[0]) or not (figures or is_labelled):
        return False
    if any(any(symbols_in(other.cells)) and not _is_tally(other) for other in tail[1:]):
        return False
    symbols, adds_up = symbols_in(figures), bool(figures) and _adds_up(figures, stops)
    if has_label:
        return adds_up or (is_set_apart and not any(symbols) and (is_labelled or not tail[1:]))
    are_words = not all(map(_is_figure, stops[0].cells.values()))
    if adds_up and are_words:
        return not all(symbols)
    is_likely = not all(symbols) if adds_up else are_words and not any(symbols)
    if is_likely and not tail[1:]:
        warn(
            tr(
                "{cell}: these numbers under an empty row are left out, as totals. If they are "
                "stops, delete the empty row.",
                cell=row.first.place,
            )
        )
        return True
    return False


def _figures(row: Row) -> dict[int, TableCell] | None:
    """Those of a row of figures, which may start with a label. None for any other row."""
    if all(map(labels.is_total, row.cells.values())):  # Such as “Total: 30” under each reel.
        return {}
    cells = [*row.cells.items()][not _is_figure(row.first) :]
    return dict(cells) if all(_is_figure(cell) for _, cell in cells) else None


def _is_tally(row: Row) -> bool:
    return not _is_figure(row.first) and bool(_figures(row))


def _is_figure(cell: TableCell) -> bool:
    return bool(_FIGURE.fullmatch(cell.plain))


def _adds_up(figures: dict[int, TableCell], stops: list[Row]) -> bool:
    """Whether each is the count or the sum of what is above it."""
    for column, figure in figures.items():
        above = filled_cells(column, stops)
        if figure.number not in (len(above), sum(cell.number or 0 for cell in above)):
            return False
    return True


def _about(gaps: list[range]) -> str:
    names = [f"{gap[0]}–{gap[-1]}" if len(gap) > 1 else str(gap[0]) for gap in gaps]
    rows = first_few(names, _GAPS_NAMED)
    if sum(map(len, gaps)) == 1:
        where = tr("row {row} is empty.", row=rows)
    else:
        where = tr("rows {rows} are empty.", rows=rows)
    return where + " " + tr("The stops above and below are read as one table.")
