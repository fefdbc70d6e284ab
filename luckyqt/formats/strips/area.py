"""The block of cells that the key `range` names."""

import re
import sys
from typing import NamedTuple

from luckyqt.formats.strips.cells import Row, cell_name, column_number
from luckyqt.formats.strips.keys import key_error
from luckyqt.language import tr

OPEN = sys.maxsize
_CORNER = r"\$?([a-z]{1,3})?\$?(0*[1-9][0-9]{0,17})?"
_CORNERS = re.compile(rf"{_CORNER}:{_CORNER}", re.IGNORECASE | re.ASCII)
# Excel writes [math.xlsx]Base!B2 or 'Base game'!B2, and LibreOffice $Base.B2.
_SHEET = re.compile(r"\$?(?:'(?:\[[^]]*\])?((?:[^']|'')+)'|(?:\[[^]]*\])?([^:]+))[!.]")


class Area(NamedTuple):
    """Columns from 0 and rows from 1, with both ends included."""

    left: int = 0
    top: int = 1
    right: int = OPEN
    bottom: int = OPEN

    def reaches(self, column: int, row: int) -> bool:
        """The row below is read too, to see whether the stops go on there."""
        return self.left <= column <= self.right and self.top <= row <= self.bottom + 1

    @property
    def name(self) -> str:
        """Precondition: it has a last row and a last column."""
        return f"{cell_name(self.left, self.top)}:{cell_name(self.right, self.bottom)}"

    def crop(self, rows: list[Row]) -> list[Row]:
        cropped = (
            Row(row.number, {at: c for at, c in row.cells.items() if self.reaches(at, row.number)})
            for row in rows
            if row.number <= self.bottom
        )
        return [row for row in cropped if row.cells]


WHOLE_SHEET = Area()


def area_of(rows: list[Row]) -> Area:
    """The smallest that holds `rows`."""
    columns = {column for row in rows for column in row.cells}
    return Area(min(columns), rows[0].number, max(columns), rows[-1].number)


def range_of(rows: list[Row]) -> str:
    return area_of(rows).name


def parse_range(text: str) -> tuple[str | None, Area]:
    """The sheet, if the range starts with one, and the cells."""
    cells, sheet = text.strip().removeprefix("="), None
    if named := _SHEET.match(cells):
        sheet = named[2] or named[1].replace("''", "'")
        cells = cells[named.end() :]
    corners = _CORNERS.fullmatch("".join(cells.split()))
    left, top, right, bottom = corners.groups() if corners else [None] * 4
    is_whole_rows = top and bottom and not (left or right)
    if not (left and right) and not is_whole_rows:
        raise key_error(
            "range",
            tr(
                "“{text}” is not a range of cells. Give two corners, like “B2:F60”, or whole "
                "columns, like “B:F”.",
                text=text[:60],
            ),
        )
    columns = sorted([column_number(left), column_number(right)]) if left and right else [0, OPEN]
    rows = sorted([int(top or 1), int(bottom or OPEN)])
    return sheet, Area(columns[0], rows[0], columns[1], rows[1])
