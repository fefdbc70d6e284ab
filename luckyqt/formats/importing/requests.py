"""What a window asks of an open file, and the answers, all fit to pass between processes."""

from pathlib import Path
from typing import NamedTuple

from luckyqt.engine.errors import PaytableError
from luckyqt.formats.importing.guessing import guess_part
from luckyqt.formats.importing.parts import Part, Reading, Shape, read_part
from luckyqt.formats.strips.area import Area, area_of
from luckyqt.formats.strips.book import Book
from luckyqt.formats.strips.cells import Row
from luckyqt.language import tr

_LONGEST_TEXT = 80


class SheetRequest(NamedTuple):
    name: str | None
    """None for the first."""


class SheetText(NamedTuple):
    sheet_names: list[str]
    name: str
    rows: dict[int, str]
    """By number, with tabs between the cells: a window takes in few texts faster than many."""
    columns: int = 0
    first_table: Area | None = None
    problem: str = ""


class PartRequest(NamedTuple):
    sheet: str
    area: Area
    """One cell stands for the table around it."""
    machine: Shape
    part: Part
    may_guess: bool
    """Whether another part may be read, if the cells look like it."""
    top_row: int | None


class PartFound(NamedTuple):
    area: Area
    part: Part
    reading: Reading


class OpenFile:
    """Raises `PaytableError` only if nothing in the file can be read."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._book: Book | None = None

    def answer(self, request: SheetRequest | PartRequest) -> SheetText | PartFound:
        self._book = self._book or Book(self._path)
        if isinstance(request, SheetRequest):
            return _sheet_text(self._book, request.name or self._book.sheet_names[0])
        name, area, machine, part, may_guess, top_row = request
        sheet = self._book.sheet(name)
        if (area.left, area.top) == (area.right, area.bottom):
            area = sheet.table_around(area.left, area.top)
        if may_guess:
            return PartFound(area, *guess_part(sheet, area, machine, part, top_row))
        return PartFound(area, part, read_part(sheet, area, part, machine, top_row))


def _sheet_text(book: Book, name: str) -> SheetText:
    try:
        sheet = book.sheet(name)
    except PaytableError as error:
        return SheetText(book.sheet_names, name, {}, problem=str(error))
    if not sheet.rows:
        return SheetText(book.sheet_names, name, {}, problem=tr("This sheet is empty."))
    rows = {row.number: _text(row) for row in sheet.rows}
    return SheetText(
        book.sheet_names, name, rows, area_of(sheet.rows).right + 1, sheet.first_table()
    )


def _text(row: Row) -> str:
    texts = [""] * (max(row.cells) + 1)
    for column, cell in row.cells.items():
        texts[column] = " ".join(cell.text[:_LONGEST_TEXT].split())
    return "\t".join(texts)
