"""An XLSX workbook, to the rows of its sheets."""

import io
import warnings
from collections.abc import Container, Iterator
from contextlib import closing, contextmanager
from typing import Any

from luckyqt.engine.errors import PaytableError
from luckyqt.formats.strips.area import Area
from luckyqt.formats.strips.cells import AddRow, Oversized, Row, TableCell, add_row, cell_name
from luckyqt.formats.strips.files.unpacking import sheet_names, unpacked
from luckyqt.formats.strips.sheets import SheetName
from luckyqt.language import tr

# openpyxl fills in the cells and rows before a distant one, which a tiny file can make endless.
_MAX_CELLS_VISITED = 3_000_000


def read_workbook(
    data: bytes, known: Container[str], sheet: SheetName | None, area: Area, add: AddRow = add_row
) -> dict[str, list[Row]]:
    """The rows that `area` reaches on the named sheet, or else on each visible one."""
    with _opening():
        reader = _Reader(known, area, add, hidden_too=sheet is not None)
        return reader.read(unpacked(data, sheet, area))


def read_sheet_names(data: bytes) -> list[str]:
    with _opening():
        return sheet_names(data)


@contextmanager
def _opening() -> Iterator[None]:
    try:
        with warnings.catch_warnings():
            # openpyxl warns of styles and extensions that it drops, and no value depends on them.
            warnings.simplefilter("ignore")
            yield
    except (PaytableError, ImportError):
        raise
    except Exception as error:  # A damaged part raises nearly anything in zipfile and openpyxl.
        raise PaytableError(
            tr("it is damaged or not an XLSX workbook. Save it again as XLSX or CSV.")
        ) from error


class _Reader:
    def __init__(self, known: Container[str], area: Area, add: AddRow, hidden_too: bool) -> None:
        self._known, self._area, self._add, self._hidden_too = known, area, add, hidden_too
        self._formulas: set[tuple[str, str]] = set()
        self._visited = 0

    def read(self, archive: io.BytesIO) -> dict[str, list[Row]]:
        sheets = self._sheets(archive, results=False)
        # openpyxl gives formulas or their results, never both, so formulas need a second pass.
        return self._sheets(archive, results=True) if self._formulas else sheets

    def _sheets(self, archive: io.BytesIO, results: bool) -> dict[str, list[Row]]:
        from openpyxl import load_workbook

        self._visited, tables = 0, {}
        book: Any = load_workbook(archive, read_only=True, data_only=results, keep_links=False)
        with closing(book):
            sheets = [s for s in book.worksheets if self._hidden_too or s.sheet_state == "visible"]
            for sheet in sheets:
                try:
                    tables[sheet.title] = self._rows(sheet)
                except Oversized as error:
                    error.sheet = sheet.title if len(sheets) > 1 else None
                    raise
        return tables

    def _rows(self, sheet: Any) -> list[Row]:
        rows: list[Row] = []
        for number, cells in self._cells(sheet):
            converted = []
            for column, cell in cells:
                place = cell_name(column, number)
                if cell.data_type == "f":
                    self._formulas.add((sheet.title, place))
                else:
                    is_formula = (sheet.title, place) in self._formulas
                    converted.append((column, _convert(cell, place, is_formula, self._known)))
            self._add(rows, number, converted, number <= self._area.bottom)
        return rows

    def _cells(self, sheet: Any) -> Iterator[tuple[int, list[tuple[int, Any]]]]:
        """Each row's number and cells."""
        from openpyxl.cell.read_only import EMPTY_CELL

        area, number = self._area, 0
        # A wrong stated size would silently cut the reels short.
        sheet.reset_dimensions()
        # Given the far corner, openpyxl would fill in all of a huge range.
        rows = sheet.iter_rows(min_row=area.top, min_col=area.left + 1)
        try:
            for number, row in zip(range(area.top, area.bottom + 2), rows, strict=False):
                self._visited += len(row) + 1
                if self._visited > _MAX_CELLS_VISITED:
                    raise Oversized(
                        tr(
                            "the sheet “{name}” is too large. Copy the strips to a new workbook.",
                            name=sheet.title,
                        )
                    )
                cells = [
                    (column, cell)
                    for column, cell in enumerate(row, area.left)
                    if cell is not EMPTY_CELL and column <= area.right
                ]
                if cells:
                    yield number, cells
        except Exception:
            if number < area.bottom:  # Else the damage is below the range.
                raise


def _convert(source: Any, place: str, is_formula: bool, known: Container[str]) -> TableCell:
    if source.value is not None:
        cell = TableCell(place, str(source.value), known)
        if source.data_type == "d":
            cell.fault = tr("holds a date or time. Format the cell as text and type it again.")
        return cell
    # A formula whose result is empty text is padding, and has the type "str".
    if is_formula and source.data_type != "str":
        cell = TableCell(place, "=", known)
        cell.fault = tr("the formula has no saved result. Open and save the file in a spreadsheet.")
        return cell
    return TableCell(place)
