"""A table of weights, through the stages that a table of strips takes."""

from itertools import pairwise
from pathlib import Path

from luckyqt.engine.errors import PaytableError
from luckyqt.engine.limits import MAX_REELS, MAX_STOPS
from luckyqt.formats.strips import json_table
from luckyqt.formats.strips.advice import advise_on_gaps, cells_below, goes_on, read_or_advise
from luckyqt.formats.strips.cells import Row, TableCell, counts_up, too_many_reels, too_many_stops
from luckyqt.formats.strips.columns import (
    CONVINCING_RUN,
    ambiguous_index,
    reel_columns,
    split_table,
)
from luckyqt.formats.strips.gaps import Warn
from luckyqt.formats.strips.keys import TableKeys
from luckyqt.formats.strips.source import Grid, read_source
from luckyqt.formats.strips.weights.header import over_weights, with_reel_headings
from luckyqt.formats.strips.weights.numbers import Figures, weight, whole_number
from luckyqt.formats.strips.weights.sums import check_last_weights, is_sum, without_sums
from luckyqt.language import tr

_LIST_KEYS = ("weights", *json_table.LIST_KEYS)


def read_weights(path: Path, warn: Warn, keys: TableKeys | None = None) -> list[list[int]]:
    """The weights on each reel of the table at `path`. Errors are as for `read_strips`."""
    source = read_source(path, keys, Figures())
    if isinstance(source, str):
        return _from_json(source)
    return weights_in(source, warn)


def weights_in(grid: Grid, warn: Warn) -> list[list[int]]:
    """Precondition: its cells know `Figures`."""
    return read_or_advise(_from_grid, grid, warn)


def _from_grid(grid: Grid, warn: Warn) -> list[list[int]]:
    _check_has_figures(grid.rows)
    for cell in (cell for row in grid.rows for cell in row.cells.values()):
        if cell.number is None:  # An index may have the weights' format, such as 1E+00.
            cell.number = whole_number(cell)
    header, rows = split_table([with_reel_headings(row) for row in grid.rows])
    stops = without_sums(rows)
    advise_on_gaps(grid, stops, warn)
    reels = _reels(header, stops, rows[len(stops) :])
    below = cells_below(grid, reels)
    more = [cell for _, cell in below if whole_number(cell) is not None]
    sums = sum(is_sum(cell, reels[reel]) for reel, cell in below)
    if len(more) == len(below) > 2 * sums:
        warn(goes_on(more[0]))
    return [[weight(cell) for cell in reel] for reel in reels]


def _reels(header: Row | None, stops: list[Row], tail: list[Row]) -> list[list[TableCell]]:
    if header is None:
        _check_no_index(stops)
    columns = reel_columns(header and over_weights(header), stops)
    reels = [_without_padding(cells) for cells in columns]
    check_last_weights(reels, stops, tail)
    return reels


def _check_has_figures(rows: list[Row]) -> None:
    if not any(cell.is_known or cell.fault for row in rows for cell in row.cells.values()):
        cause = tr("the table holds no weights. Each is a whole number of 0 or more.")
        raise rows[0].first.error(cause) if rows else PaytableError(cause)


def _check_no_index(stops: list[Row]) -> None:
    """Any number may be a weight, so only a header can tell an index from a reel."""
    numbers = [row.cell(min(stops[0].cells)).number for row in stops]
    steps = sum(above is not None and below == above + 1 for above, below in pairwise(numbers))
    # An index may have a slip in it, or start further down.
    is_a_run = steps >= CONVINCING_RUN - 1 and 4 * steps >= 3 * (len(numbers) - 1)
    if len(stops[0].cells) > 1 and (is_a_run or (steps and counts_up(numbers))):
        raise ambiguous_index(stops[0].first)


def _without_padding(cells: list[TableCell]) -> list[TableCell]:
    filled = [at for at, cell in enumerate(cells) if cell.folded and cell.plain != "-1"]
    if not filled:
        raise cells[0].error(tr("this reel has no weights. Fill it or delete it."))
    for due, at in enumerate(filled):
        weight(cells[at])
        if at != due:
            raise cells[due].error(
                tr(
                    "the reel has a gap, and goes on with “{text}” at {place}. Close the gap, or "
                    "write 0 for a stop that never comes up.",
                    text=cells[at].shown,
                    place=cells[at].place,
                )
            )
    if len(filled) > MAX_STOPS:
        raise too_many_stops(cells[MAX_STOPS])
    return cells[: len(filled)]


def _from_json(text: str) -> list[list[int]]:
    items = json_table.list_in(json_table.parsed(text, once=("weights", "weight")), _LIST_KEYS)
    if not items:
        raise PaytableError(
            tr(
                "the JSON must hold a list of weights for each reel, like {reels}, or an object "
                "for each stop, like {stops}.",
                reels='{"weights": [[3, 1], [1, 2]]}',
                stops='[{"Reel 1": 3, "Reel 2": 1}]',
            )
        )
    if all(isinstance(item, dict) for item in items):
        if "weight" in items[0]:
            return _from_lists(json_table.grouped_by_reel(items))
        header, rows = json_table.rows_of_records(items, _json_cell)
        _check_has_figures(rows)
        stops = without_sums(rows)
        reels = _reels(with_reel_headings(header), stops, rows[len(stops) :])
        return [[weight(cell) for cell in reel] for reel in reels]
    return _from_lists(items if any(isinstance(item, list) for item in items) else [items])


def _from_lists(reels: list[object] | list[list[json_table.Record]]) -> list[list[int]]:
    if len(reels) > MAX_REELS:
        raise too_many_reels(TableCell(f"weights[{MAX_REELS}]"))
    return [_from_list(f"weights[{index}]", reel) for index, reel in enumerate(reels)]


def _from_list(place: str, reel: object) -> list[int]:
    if not isinstance(reel, list) or not reel:
        raise PaytableError(tr("{place}: must be a list of one or more weights.", place=place))
    if len(reel) > MAX_STOPS:
        raise too_many_stops(TableCell(place))
    values = (stop.get("weight", stop) if isinstance(stop, dict) else stop for stop in reel)
    cells = [_json_cell(f"{place}[{index}]", value) for index, value in enumerate(values)]
    return [weight(cell) for cell in _without_padding(cells)]


def _json_cell(place: str, value: object) -> TableCell:
    if not isinstance(value, str | None):
        raise TableCell(place).error(tr("must be a whole number of 0 or more."))
    return TableCell(place, value or "", Figures())
