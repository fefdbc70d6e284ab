"""The PAR sheet as an XLSX workbook, with a sheet for each table.

XlsxWriter stores each formula with its result, which a reader that does not calculate needs.
"""

import io
import json
import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from xlsxwriter import Workbook
from xlsxwriter.utility import xl_range, xl_rowcol_to_cell

from luckyqt.engine.paytable import Paytable
from luckyqt.language import printable, tr
from luckyqt.odds.figures import Odds
from luckyqt.reports.entries import TOO_MANY_DIGITS, Entry, Number, text_and_interval
from luckyqt.reports.sections import par_tables
from luckyqt.reports.tables import PaylineTable, ReportTable, method_note

_HEADER_ROW = 3
_WIDEST_COLUMN, _NARROWEST_NOTE = 100, 80
_LONGEST_SHEET_NAME = 31
_LINE_HEIGHT = 15
_PAYLINES_ACROSS = 5
_NOT_IN_SHEET_NAMES = re.compile(r"[\\/*?:\[\]']")
_REFERENCE = re.compile(r"\[(\w+)(?::(\w+))?\]")
_KNOWN_HEADINGS = {"reels": "Reel", "weights": "Weight"}
"""Untranslated, as the reader of strips has to know them."""
_WINE, _GOLD, _PALE, _SOFT, _INPUT = "#5C0F22", "#D9822B", "#F1EBE1", "#6A5D55", "#0000FF"


class _Column(NamedTuple):
    heading: str
    entries: Sequence[Entry]
    align: str
    colour: str = "#000000"


class _Place(NamedTuple):
    sheet: str
    row: int
    column: int


def workbook(paytable: Paytable, odds: Odds, file_name: str) -> bytes:
    tables = par_tables(paytable, odds)
    content = io.BytesIO()
    with Workbook(content, {"in_memory": True}) as book:
        writer = _Writer(book, dict(zip(_sheet_names(tables), tables, strict=True)))
        for place, (name, table) in enumerate(writer.tables.items()):
            notes = [table.note, *_reading_back(table, name, file_name)]
            if not place:
                notes += [method_note(odds), _about_formulas()]
            elif table.has_intervals:
                notes.append(tr("Figures marked ≈ are estimates."))
            writer.add_sheet(name, f"{paytable.name}: {table.title}", [*filter(None, notes)])
    return content.getvalue()


def _about_formulas() -> str:
    return tr(
        "Returns and totals are formulas over the blue cells: change one of the Pays, and they "
        "follow. Hits, chances and the sizes of wins stay as they were worked out."
    )


def _reading_back(table: ReportTable, sheet: str, file_name: str) -> Iterator[str]:
    file, sheet = (json.dumps(text, ensure_ascii=False) for text in (file_name, sheet))
    for key, columns in table.readable_as.items():
        cells = xl_range(_HEADER_ROW, columns[0], _HEADER_ROW + len(table.rows), columns[-1])
        yield f'{key} = {{ file = {file}, sheet = {sheet}, range = "{cells}" }}'


def _sheet_names(tables: Sequence[ReportTable]) -> list[str]:
    """A translation may be too long, or the same as another once it is cut."""
    names: list[str] = []
    for table in tables:
        name = _NOT_IN_SHEET_NAMES.sub(" ", table.title)[:_LONGEST_SHEET_NAME]
        is_taken = name.lower() in map(str.lower, names)
        names.append(f"{name[: _LONGEST_SHEET_NAME - 3]} {len(names)}" if is_taken else name)
    return names


def _columns(table: ReportTable) -> Iterator[_Column]:
    """Intervals get a column of their own, so that estimates can stay numbers."""
    header = [*table.header]
    for key, columns in table.readable_as.items():
        header[columns.start : columns.stop] = (
            f"{_KNOWN_HEADINGS[key]} {n + 1}" for n in range(len(columns))
        )
    for index, heading in enumerate(header):
        entries = [row[index] for row in table.rows]
        yield _Column(heading, entries, "right" if table.is_numeric(index) else "left")
        if any(intervals := [e.interval if isinstance(e, Number) else "" for e in entries]):
            yield _Column(tr("95% interval"), intervals, "left", _SOFT)


class _Writer:
    def __init__(self, book: Any, tables: Mapping[str, ReportTable]) -> None:
        self._book, self.tables = book, tables
        self._style = cache(lambda **keys: book.add_format({"valign": "top", **keys}))
        self._columns = {name: [*_columns(table)] for name, table in tables.items()}
        numbers = {
            _Place(name, row, index): entry
            for name, columns in self._columns.items()
            for index, column in enumerate(columns)
            for row, entry in enumerate(column.entries, _HEADER_ROW + 1)
            if isinstance(entry, Number) and (entry.key or entry.formula)
        }
        self._places = {number.key: place for place, number in numbers.items()}
        references = (found for n in numbers.values() for found in _REFERENCE.findall(n.formula))
        self._inputs = {first for first, last in references if not last}

    def add_sheet(self, name: str, title: str, notes: Sequence[str]) -> None:
        sheet, table, columns = (
            self._book.add_worksheet(name),
            self.tables[name],
            self._columns[name],
        )
        widths = [self._put_column(sheet, table, *numbered) for numbered in enumerate(columns)]
        self._put_text(sheet, 0, 0, title, self._style(bold=True, font_size=14, font_color=_WINE))
        sheet.set_row(0, 22)
        if notes:
            self._put_notes(sheet, notes, widths)
        if isinstance(table, PaylineTable):
            self._draw(sheet, table, len(columns) + 1)
        sheet.set_row(_HEADER_ROW - 1, 6)
        sheet.hide_gridlines(2)
        sheet.freeze_panes(_HEADER_ROW + 1, 0)
        sheet.repeat_rows(_HEADER_ROW)
        sheet.fit_to_pages(1, 0)
        sheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})

    def _put_notes(self, sheet: Any, notes: Sequence[str], widths: list[int]) -> None:
        """A merged cell does not grow by itself to fit its text."""
        if (short := _NARROWEST_NOTE - sum(widths)) > 0:
            sheet.set_column(len(widths), len(widths), short)
            widths = [*widths, short]
        style = self._style(font_color=_SOFT, text_wrap=True)
        sheet.merge_range(1, 0, 1, len(widths) - 1, "", style)
        self._put_text(sheet, 1, 0, "\n".join(notes), style)
        sheet.set_row(1, _LINE_HEIGHT * sum(len(note) // sum(widths) + 1 for note in notes))

    def _put_column(self, sheet: Any, table: ReportTable, index: int, column: _Column) -> int:
        """Returns its width."""
        longest = max(len(text_and_interval(e)[0]) for e in (column.heading, *column.entries))
        width = min(longest + 4, _WIDEST_COLUMN)
        sheet.set_column(index, index, width)
        plain = {"align": column.align, "indent": 1, "text_wrap": longest > width}
        heading = self._style(**plain, bold=True, font_color="#FFFFFF", bg_color=_WINE)
        self._put_text(sheet, _HEADER_ROW, index, column.heading, heading)
        plain |= {"font_color": column.colour, "bottom": 1, "bottom_color": _PALE}
        total = plain | {"bold": True, "bg_color": _PALE}
        for row, entry in enumerate(column.entries):
            place = _Place(sheet.name, _HEADER_ROW + 1 + row, index)
            self._put(sheet, place, entry, total if table.is_total(row) else plain)
        return width

    def _put(self, sheet: Any, place: _Place, entry: Entry, style: dict[str, Any]) -> None:
        _, row, column = place
        if isinstance(entry, str):
            self._put_text(sheet, row, column, entry, self._style(**style, num_format="@"))
        elif entry.formula:
            formula = _REFERENCE.sub(lambda found: self._cells(found, place.sheet), entry.formula)
            look = self._style(**style, num_format=entry.format)
            sheet.write_formula(row, column, formula, look, entry.value)
        elif isinstance(entry.value, int) and entry.value >= TOO_MANY_DIGITS:
            self._put(sheet, place, str(entry.value), style)
        else:
            style = style | {"font_color": _INPUT} if entry.key in self._inputs else style
            look = self._style(**style, num_format=entry.format)
            sheet.write_number(row, column, entry.value, look)

    def _put_text(self, sheet: Any, row: int, column: int, text: str, style: object) -> None:
        text = printable(text)
        if text.startswith("<r>"):  # XlsxWriter would take it for XML, unless it is in pieces.
            sheet.write_rich_string(row, column, *text[:2], text[2:], style)
        elif text:
            sheet.write_string(row, column, text, style)
        else:
            sheet.write_blank(row, column, None, style)

    def _cells(self, reference: re.Match[str], from_sheet: str) -> str:
        first, last = (self._places[key or reference[1]] for key in reference.groups())
        cells: str = xl_range(first.row, first.column, last.row, last.column)
        if not any(map(str.isdigit, reference[0])):  # One for all rows, and so fixed if copied.
            cells = xl_rowcol_to_cell(first.row, first.column, True, True)
        return cells if first.sheet == from_sheet else f"'{first.sheet}'!{cells}"

    def _draw(self, sheet: Any, table: PaylineTable, left: int) -> None:
        wide, high = len(table.paylines[0]) + 1, table.height + 2
        sheet.set_column(left, left + wide * _PAYLINES_ACROSS, 2.3)
        edges = {"border": 1, "border_color": "#FFFFFF"}
        fills = [self._style(**edges, bg_color=colour) for colour in (_PALE, _GOLD)]
        for place, line in enumerate(table.paylines):
            band, across = divmod(place, _PAYLINES_ACROSS)
            top, start = _HEADER_ROW + 1 + band * high, left + across * wide
            sheet.write_string(top, start, str(place + 1), self._style(bold=True))
            for reel, lit in enumerate(line):
                for row in range(table.height):
                    sheet.write_blank(top + 1 + row, start + reel, None, fills[row == lit])
