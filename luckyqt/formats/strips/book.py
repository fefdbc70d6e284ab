"""A workbook or CSV file as whole sheets, for a user to look at and pick areas from."""

from collections.abc import Container, Iterable
from pathlib import Path

from luckyqt.engine.errors import PaytableError
from luckyqt.formats.files import decode_text
from luckyqt.formats.strips.area import WHOLE_SHEET, Area, area_of
from luckyqt.formats.strips.cells import Row, TableCell, add_row
from luckyqt.formats.strips.files.text import read_delimited
from luckyqt.formats.strips.files.workbook import read_sheet_names, read_workbook
from luckyqt.formats.strips.keys import TableKeys
from luckyqt.formats.strips.sheets import SheetName
from luckyqt.formats.strips.source import Grid, holds_json, is_workbook, plain_lines, table_bytes
from luckyqt.language import tr

MAX_SHEET_CELLS = 500_000
MAX_SHEET_ROWS = 50_000


class Sheet:
    def __init__(self, name: str, rows: list[Row]) -> None:
        self.name, self.rows = name, rows
        self._cells = {row.number: row.cells for row in rows}

    def grid(self, area: Area, known: Container[str]) -> Grid:
        """The cells of `area` as one table, held to a table's limits."""
        rows: list[Row] = []
        for row in self.rows:
            cells = (
                (column, cell.knowing(known))
                for column, cell in row.cells.items()
                if area.reaches(column, row.number)
            )
            add_row(rows, row.number, cells, row.number <= area.bottom)
        below = rows.pop() if rows and rows[-1].number > area.bottom else None
        if not rows:
            raise PaytableError(tr("These cells are empty. Select a table."))
        return Grid(rows, TableKeys(self.name), below, is_selection=True)

    def first_table(self) -> Area:
        """The block of cells that comes first, but for titles. Several may share a row."""
        wide = [row for row in self.rows if len(row.cells) > 1]
        solid = (row for row in wide if any(column + 1 in row.cells for column in row.cells))
        row = next(solid, (wide or self.rows)[0])
        return self.table_around(min(row.cells), row.number)

    def table_around(self, column: int, row: int) -> Area:
        """The block that empty rows and columns set apart, as a spreadsheet finds it."""
        left, top, right, bottom = column, row, column, row
        before = None
        while before != (left, top, right, bottom):
            before = left, top, right, bottom
            while self._is_filled([top - 1], range(left - 1, right + 2)):
                top -= 1
            while self._is_filled([bottom + 1], range(left - 1, right + 2)):
                bottom += 1
            while self._is_filled(range(top, bottom + 1), [left - 1]):
                left -= 1
            while self._is_filled(range(top, bottom + 1), [right + 1]):
                right += 1
        filled = Area(*before).crop(self.rows)
        return area_of(filled) if filled else Area(*before)

    def _is_filled(self, rows: Iterable[int], columns: range | list[int]) -> bool:
        return any(at in self._cells.get(row, ()) for row in rows for at in columns)


class Book:
    """The file is read once, and only the sheet last asked for is kept in cells."""

    def __init__(self, path: Path) -> None:
        self._path, self._data = path, table_bytes(path)
        self._is_workbook = is_workbook(path, self._data)
        self.sheet_names = read_sheet_names(self._data) if self._is_workbook else [path.stem]
        if not self.sheet_names:
            raise PaytableError(tr("the workbook has no sheet with cells."))
        self._sheet: Sheet | None = None
        self._count = 0

    def sheet(self, name: str) -> Sheet:
        if self._sheet is None or self._sheet.name != name:
            self._sheet = Sheet(name, self._rows(name))
        return self._sheet

    def _rows(self, name: str) -> list[Row]:
        if self._is_workbook:
            sheet = SheetName(name, "sheet")
            return read_workbook(self._data, (), sheet, WHOLE_SHEET, self._add_row)[name]
        text = plain_lines(decode_text(self._data))
        if holds_json(self._path, text):
            raise PaytableError(tr("JSON has no cells to choose from. Save it as XLSX or CSV."))
        return read_delimited(text, (), WHOLE_SHEET, self._add_row)

    def _add_row(
        self, rows: list[Row], number: int, cells: Iterable[tuple[int, TableCell]], _: bool
    ) -> None:
        """A sheet may hold many tables, and so has wider limits than one."""
        if not rows:
            self._count = 0
        filled = {}
        for column, cell in cells:
            if cell.folded:
                filled[column] = cell
                self._count += 1
                if self._count > MAX_SHEET_CELLS or number > MAX_SHEET_ROWS:
                    raise _too_large(cell)
        if filled:
            rows.append(Row(number, filled))


def _too_large(cell: TableCell) -> PaytableError:
    return cell.error(
        tr(
            "the sheet is over the limit of {cells:,} filled cells or {rows:,} rows. Copy the "
            "table to a sheet of its own.",
            cells=MAX_SHEET_CELLS,
            rows=MAX_SHEET_ROWS,
        )
    )
