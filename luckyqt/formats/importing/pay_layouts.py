"""Finds the symbol, the count and the pay of each entry, however a table of pays is laid out.

A grid has the counts across or down, and a list has one pay to a row.
"""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from luckyqt.engine.errors import PaytableError
from luckyqt.formats.importing.layout import columns_of, transposed, without_titles
from luckyqt.formats.importing.pay_cells import (
    COUNT_HEADING,
    ID_HEADING,
    PAY_HEADING,
    SYMBOL_HEADING,
    count_in,
    is_figure,
    is_word,
    run_in,
)
from luckyqt.formats.strips import labels
from luckyqt.formats.strips.cells import Row, TableCell
from luckyqt.formats.strips.gaps import Warn
from luckyqt.language import tr

_ROWS_WITH_HEADINGS = 20


class Entry(NamedTuple):
    symbol: TableCell
    how_many: TableCell
    pay: TableCell


class _Grid(NamedTuple):
    header: Row
    body: list[Row]
    counts: list[int]
    """The columns that have one."""
    sureness: tuple[bool, ...]


def entries_of(rows: list[Row], warn: Warn) -> list[Entry]:
    table = without_titles(rows, lambda cell: bool(count_in(cell)) or cell.is_known)
    if listed := _headed_list(table) or _bare_list(table) or _list_of_runs(table):
        return listed
    grids = [grid for grid in (_grid(table), _grid(transposed(table))) if grid]
    grids.sort(key=lambda grid: grid.sureness, reverse=True)
    if not grids:
        raise (table or rows)[0].first.error(
            tr(
                "no row or column here has the counts. Include the headings, such as “3”, “4” and "
                "“5”, or “Symbol”, “Count” and “Pay”."
            )
        )
    if len(grids) > 1 and grids[0].sureness == grids[1].sureness:
        raise table[0].first.error(
            tr("it is ambiguous whether the counts run across or down. Write them like “3x”.")
        )
    return [*_grid_entries(grids[0], warn)]


def _grid(rows: list[Row]) -> _Grid | None:
    """The table as one with its counts across, if it can be that."""
    for position, row in enumerate(rows[:-1][:_ROWS_WITH_HEADINGS]):
        if grid := _grid_under(row, rows[position + 1 :]):
            return grid
        figures = sum(map(is_figure, row.cells.values()))
        if figures > 1 or (figures and row.first.is_known):
            break  # These are pays, and so no heading can follow.
    return None


def _grid_under(header: Row, body: list[Row]) -> _Grid | None:
    first = columns_of(body)[0]  # The symbols need a column.
    counts = {at: n for at, cell in header.cells.items() if at > first and (n := count_in(cell))}
    if not counts:
        return None
    is_marked = any(n.is_marked and not header.cell(at).is_known for at, n in counts.items())
    corner = [cell for at, cell in header.cells.items() if at < min(counts)]
    is_headed = all(_is_heading(cell) and not cell.is_known for cell in corner)
    steps = {after.least - before.least for before, after in pairwise(counts.values())}
    is_a_run = steps in ({1}, {-1}) and not any(c.is_known or is_figure(c) for c in corner)
    if not (is_marked or is_headed or is_a_run):
        return None
    names = [cell for row in body for at, cell in row.cells.items() if at < min(counts)]
    sureness = (
        is_marked,
        is_headed and any(map(is_word, names)),
        # With numbers for symbols, they are what the machine knows, or else what is no run.
        is_headed and all(cell.is_known for cell in names),
        is_headed and is_a_run,
    )
    return _Grid(header, body, [*counts], sureness)


def _grid_entries(grid: _Grid, warn: Warn) -> Iterator[Entry]:
    header, counts = grid.header, grid.counts
    body = [row for row in grid.body if not _is_total(row)]
    names = _symbol_column(header, body, [at for at in columns_of(grid.body) if at < counts[0]])
    if not any(grid.sureness):
        warn(
            tr(
                "{cell}: the numbers from here on are read as the counts.",
                cell=header.cell(counts[0]).place,
            )
        )
    for column in columns_of(body):
        if column > names and column not in counts:
            _leave_out(header.cell(column), [row.cell(column) for row in body], warn)
    for row in body:
        name = row.cell(names)
        repeats = len(counts) > 1 and all(
            row.cell(at).plain == header.cell(at).plain for at in counts
        )
        if not name.is_known and (repeats or _is_heading(name)):
            raise row.first.error(tr("a second table starts here. Select one at a time."))
        yield from (Entry(row.cell(names), header.cell(at), row.cell(at)) for at in counts)


def _symbol_column(header: Row, body: list[Row], columns: list[int]) -> int:
    """Beside names, ids are the symbols if the machine knows them, as its strips may have ids."""

    def merit(column: int) -> tuple[bool, bool, bool, bool]:
        heading, cells = header.cell(column), [row.cell(column) for row in body]
        filled = [cell for cell in cells if cell.folded]
        return (
            2 * sum(cell.is_known for cell in filled) > len(filled),
            bool(SYMBOL_HEADING.fullmatch(heading.folded)),
            not labels.is_notes(heading) and any(map(is_word, filled)),
            heading.folded.startswith("sym"),
        )

    best, *others = sorted(columns, key=merit, reverse=True)
    if others and merit(others[0]) == merit(best):
        pairs = ((row.cell(best), row.cell(others[0])) for row in body)
        if differing := next((pair for pair in pairs if pair[0].folded != pair[1].folded), None):
            raise differing[0].error(
                tr(
                    "it is ambiguous whether the symbol is “{one}” or “{other}”. Head only the "
                    "symbols “Symbol”, or leave the others out.",
                    one=differing[0].shown,
                    other=differing[1].shown,
                )
            )
    return best


def _leave_out(heading: TableCell, cells: list[TableCell], warn: Warn) -> None:
    """Ids and remarks go in silence, but other numbers may be pays."""
    figure = next(filter(is_figure, cells), None)
    if figure is None or ID_HEADING.fullmatch(heading.folded) or labels.is_notes(heading):
        return
    if heading.fault or not heading.folded or re.search("[0-9]", heading.folded):
        raise _no_count(heading)
    warn(
        tr(
            "{cell}: the numbers of “{text}” are left out, as it is not a count.",
            cell=heading.place,
            text=heading.shown,
        )
    )


def _no_count(cell: TableCell) -> PaytableError:
    if not cell.folded:
        return cell.error(tr("the count is missing. Write it like “3”, “3x” or “8-9”."))
    return cell.error(
        cell.fault
        or tr("“{text}” is not a count. Write it like “3”, “3x” or “8-9”.", text=cell.shown)
    )


def _headed_list(rows: list[Row]) -> list[Entry]:
    for position, header in enumerate(rows[:-1][:_ROWS_WITH_HEADINGS]):
        counts, pays = (
            [at for at, cell in header.cells.items() if heading.fullmatch(cell.folded)]
            for heading in (COUNT_HEADING, PAY_HEADING)
        )
        body = [row for row in rows[position + 1 :] if not _is_total(row)]
        others = [at for at in columns_of(body) if at not in counts + pays]
        if counts and pays and others:
            for second in counts[1:] + pays[1:]:
                raise header.cell(second).error(
                    tr(
                        "it is ambiguous which column to read, as “{text}” is a second one of its "
                        "kind. Leave one of them out.",
                        text=header.cell(second).shown,
                    )
                )
            return _list_entries(body, _symbol_column(header, body, others), counts[0], pays[0])
        if any(map(is_figure, header.cells.values())):
            break
    return []


def _bare_list(rows: list[Row]) -> list[Entry]:
    """Three columns with no headings, in which a symbol comes again with another count."""
    columns = columns_of(rows)
    if len(columns) != 3 or len(rows[0].cells) != 3 or _is_heading(rows[0].first):
        return []
    for names, counts in (columns[:2], columns[1::-1]):
        symbols = [row.cell(names) for row in rows]
        comes_again = len({cell.folded for cell in symbols}) < len(symbols)
        has_counts = all(count_in(row.cell(counts)) for row in rows)
        if comes_again and has_counts and not all(map(count_in, symbols)):
            return _list_entries(rows, names, counts, columns[2])
    return []


def _list_of_runs(rows: list[Row]) -> list[Entry]:
    """Runs such as “3 × bell”, each with its pay beside it or under the heading “Pay”."""
    if len(rows) < 2 or len(columns := columns_of(rows)) < 2:
        return []
    pays = [at for at, cell in rows[0].cells.items() if PAY_HEADING.fullmatch(cell.folded)]
    body = [row for row in rows[bool(pays) :] if not _is_total(row)]
    runs = [run_in(row.cell(columns[0])) for row in body]
    if not all(runs) or not (len(pays) == 1 or len(columns) == 2):
        return []
    column = pays[0] if pays else columns[1]
    return [Entry(*run, row.cell(column)) for run, row in zip(runs, body, strict=True) if run]


def _list_entries(rows: list[Row], names: int, counts: int, pays: int) -> list[Entry]:
    entries: list[Entry] = []
    for row in rows:
        # A symbol is often named once, in a cell that is merged over its rows.
        symbol = entries[-1].symbol if entries and names not in row.cells else row.cell(names)
        if counts in row.cells or pays in row.cells:
            if not count_in(row.cell(counts)):
                raise _no_count(row.cell(counts))
            entries.append(Entry(symbol, row.cell(counts), row.cell(pays)))
    return entries


def _is_heading(cell: TableCell) -> bool:
    words = re.split(r" ?[/\\] ?", cell.folded)  # A corner may head both: “Symbol / Count”.
    headings = (SYMBOL_HEADING, ID_HEADING, COUNT_HEADING, PAY_HEADING)
    return labels.is_notes(cell) or any(heading.fullmatch(words[0]) for heading in headings)


def _is_total(row: Row) -> bool:
    return labels.is_total(row.first) and not row.first.is_known and not _is_heading(row.first)
