"""An XLSX workbook, to the rows of the sheet that holds the strips."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing
from typing import Any

from luckyqt.engine.errors import PaytableError
from luckyqt.formats.files import MAX_DIGITS, MAX_UNPACKED_BYTES
from luckyqt.formats.strips.cells import Row, StripTable, TableCell, add_row, cell_name
from luckyqt.formats.strips.labels import reel_label
from luckyqt.formats.strips.spelling import KnownNames
from luckyqt.language import tr

# openpyxl fills in the cells and rows before a distant one, which a tiny file can make endless.
_MAX_CELLS_VISITED = 3_000_000
# A cell or a row with only a colour or a border. If the next does not state its place, it stays.
_EMPTY = [
    re.compile(rb"<((?:\w+:)?%s)\s[^<>]*+(?:(?<=/)>|>\s*+</\1>)(?=\s*+<(?:/|\1[^<>]*\sr=))" % tag)
    for tag in (b"c", b"row")
]
_LONG_NUMBER = re.compile(rb"(?<![0-9])[0-9]{%d}" % (MAX_DIGITS + 1))


def read_workbook(data: bytes, known: KnownNames) -> list[Row]:
    try:
        with warnings.catch_warnings():
            # openpyxl warns of styles and extensions that it drops, and no value depends on them.
            warnings.simplefilter("ignore")
            sheets = _read_sheets(_unpacked(data), known)
    except (PaytableError, ImportError):
        raise
    except Exception as error:  # A damaged part raises nearly anything in zipfile and openpyxl.
        raise PaytableError(
            tr("it is damaged or not an XLSX workbook. Save it again as XLSX or CSV.")
        ) from error
    tables = {name: rows for name, rows in sheets.items() if _may_hold_strips(rows)} or sheets
    if len(tables) > 1:
        raise PaytableError(
            tr(
                "it is ambiguous which sheet holds the strips: {names}. Hide or delete the others.",
                names=", ".join(f"“{name}”" for name in tables),
            )
        )
    return next(iter(tables.values()), [])


def _unpacked(data: bytes) -> io.BytesIO:
    """An uncompressed copy, so that a zip which understates its sizes cannot swell later."""
    copy = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as packed, zipfile.ZipFile(copy, "w") as unpacked:
        if sum(part.file_size for part in packed.infolist()) > MAX_UNPACKED_BYTES:
            raise PaytableError(tr("the workbook is over the limit of 50 MB unpacked."))
        for part in packed.infolist():
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile("XLSX allows no other compression")
            with packed.open(part) as stream:
                unpacked.writestr(part.filename, _only_values(stream.read(part.file_size)))
    return copy


def _only_values(part: bytes) -> bytes:
    if _LONG_NUMBER.search(part):
        raise PaytableError(tr("a number is over the limit of {limit:,} digits.", limit=MAX_DIGITS))
    for empty in _EMPTY:
        part = empty.sub(b"", part)
    return part


def _read_sheets(archive: io.BytesIO, known: KnownNames) -> dict[str, list[Row]]:
    """The visible sheets that hold anything, by name."""
    formulas: set[tuple[str, str]] = set()
    sheets: dict[str, list[Row]] = {}
    # openpyxl gives formulas or their results, never both, so formulas need a second pass.
    for results in (False, True):
        sheets = {}
        for sheet, number, cells in _sheet_rows(archive, results=results):
            converted = []
            for column, cell in cells:
                place = cell_name(column, number)
                if cell.data_type == "f":
                    formulas.add((sheet, place))
                else:
                    is_formula = (sheet, place) in formulas
                    converted.append((column, _convert(cell, place, is_formula, known)))
            add_row(sheets.setdefault(sheet, []), number, converted)
        if not formulas:
            break
    return {name: rows for name, rows in sheets.items() if rows}


def _sheet_rows(
    archive: io.BytesIO, *, results: bool
) -> Iterator[tuple[str, int, list[tuple[int, Any]]]]:
    """Each row's sheet, number and cells."""
    from openpyxl import load_workbook
    from openpyxl.cell.read_only import EMPTY_CELL

    visited = 0
    book: Any = load_workbook(archive, read_only=True, data_only=results, keep_links=False)
    with closing(book):
        for sheet in book.worksheets:
            if sheet.sheet_state != "visible":
                continue
            # A wrong stated size would silently cut the reels short.
            sheet.reset_dimensions()
            for number, row in enumerate(sheet.iter_rows(), 1):
                visited += len(row) + 1
                if visited > _MAX_CELLS_VISITED:
                    raise PaytableError(
                        tr(
                            "the sheet “{name}” is too large. Copy the strips to a new workbook.",
                            name=sheet.title,
                        )
                    )
                cells = [pair for pair in enumerate(row) if pair[1] is not EMPTY_CELL]
                if cells:
                    yield sheet.title, number, cells


def _convert(source: Any, place: str, is_formula: bool, known: KnownNames) -> TableCell:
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


def _may_hold_strips(rows: list[Row]) -> bool:
    table = StripTable(rows)
    cells = (cell for row in rows for cell in row.cells.values())
    return any(table.is_symbol(cell) or reel_label(cell) for cell in cells)
