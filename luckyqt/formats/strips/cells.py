"""The cells and rows of a table, whichever format they came from."""

import re
from collections import Counter
from collections.abc import Callable, Container, Iterable
from string import ascii_uppercase
from typing import NamedTuple

from luckyqt.engine.errors import PaytableError
from luckyqt.engine.limits import MAX_REELS, MAX_STOPS
from luckyqt.formats.strips.spelling import fold
from luckyqt.language import tr

MAX_TITLE_ROWS = 100
# Leaves room for an index and notes beside each reel.
MAX_COLUMNS = 4 * MAX_REELS
# Exports write whole numbers as 7.0 once a column has blanks.
_WHOLE_WITH_POINT = re.compile(r"(-?[0-9]+)[.,]0+")
_WHOLE = re.compile(r"-?[0-9]{1,9}")


class TableCell:
    def __init__(self, place: str, text: str = "", known: Container[str] = ()) -> None:
        self.place = place
        self.text = text
        self.folded = fold(text)
        signed = self.folded.replace("−", "-").replace("–", "-")
        whole = _WHOLE_WITH_POINT.fullmatch(signed)
        # The folded text, with one spelling for each whole number.
        self.plain = whole[1] if whole else signed
        self.number = int(self.plain) if _WHOLE.fullmatch(self.plain) else None
        # Whether the paytable mentions this name.
        self.is_known = self.folded in known or self.plain in known
        # Why the cell cannot be a stop. It does no harm in a title or a note.
        self.fault = ""

    @property
    def shown(self) -> str:
        """The text, made fit for a one-line message."""
        text = "".join(c if c.isprintable() else "\ufffd" for c in self.text.strip()[:41])
        return text if len(text) <= 40 else text[:40] + "…"

    def knowing(self, known: Container[str]) -> "TableCell":
        """A copy, for a paytable that mentions other names."""
        cell = object.__new__(TableCell)  # Much quicker than `copy`, or reading the text again.
        cell.__dict__ = self.__dict__.copy()
        cell.is_known = self.folded in known or self.plain in known
        return cell

    def error(self, message: str) -> PaytableError:
        return PaytableError(f"{self.place}: {message}")


def cell_name(column: int, row: int) -> str:
    letters = ""
    while column >= 0:
        column, letter = divmod(column, 26)
        letters = ascii_uppercase[letter] + letters
        column -= 1
    return f"{letters}{row}"


def column_number(letters: str) -> int:
    number = 0
    for letter in letters.upper():
        number = 26 * number + ord(letter) - ord("A") + 1
    return number - 1


class Row(NamedTuple):
    """The filled cells of a row, by column from 0. Rows are numbered from 1."""

    number: int
    cells: dict[int, TableCell]
    name: Callable[[int, int], str] = cell_name
    """Gives a place from a column and a row's number."""

    @property
    def first(self) -> TableCell:
        return next(iter(self.cells.values()))

    def cell(self, column: int) -> TableCell:
        return self.cells.get(column) or TableCell(self.name(column, self.number))


class StripTable:
    """Rows that are not empty, and what they show about which cells are symbols."""

    def __init__(self, rows: list[Row]) -> None:
        self.rows = rows
        self._rows_holding = Counter(
            text for row in rows for text in {cell.plain for cell in row.cells.values()}
        )

    def column(self, column: int) -> list[TableCell]:
        return [row.cell(column) for row in self.rows]

    def outside(self, column: int) -> list[TableCell]:
        """The filled cells of all the other columns."""
        return [cell for row in self.rows for at, cell in row.cells.items() if at != column]

    def is_symbol(self, cell: TableCell) -> bool:
        """Unlike a title or a heading, a symbol is in the paytable or in several rows."""
        return cell.is_known or self._rows_holding[cell.plain] > 1

    def has_symbol(self, row: Row) -> bool:
        return any(map(self.is_symbol, row.cells.values()))


def filled_cells(column: int, rows: list[Row]) -> list[TableCell]:
    """Without the padding."""
    return [cell for row in rows if (cell := row.cells.get(column)) and cell.plain != "-1"]


def first_few(names: list[str], most: int) -> str:
    """For a message."""
    return ", ".join(names[:most] + ["…"] * (len(names) > most))


def counts_up(numbers: list[int] | list[int | None]) -> bool:
    """Whether `numbers` go 0, 1, 2… or 1, 2, 3…"""
    size = len(numbers)
    return size > 0 and numbers in (list(range(size)), list(range(1, size + 1)))


class Oversized(PaytableError):
    """There is too much for one table, so the reading stopped."""

    sheet: str | None = None
    """Where, if that may not be the sheet that was meant."""


AddRow = Callable[[list[Row], int, Iterable[tuple[int, TableCell]], bool], None]


def add_row(
    rows: list[Row], number: int, cells: Iterable[tuple[int, TableCell]], counts: bool = True
) -> None:
    """Append a row unless it is empty. Stops a table far over the limits as it is read."""
    filled = {}
    for column, cell in cells:
        if cell.folded:
            filled[column] = cell
            if len(filled) > MAX_COLUMNS:
                if counts:
                    raise Oversized(too_many_reels(cell))
                break
    if filled:
        rows.append(Row(number, filled))
        if counts and len(rows) > MAX_STOPS + MAX_TITLE_ROWS:
            raise Oversized(too_many_stops(rows[-1].first))


def too_many_reels(cell: TableCell) -> PaytableError:
    return cell.error(
        tr(
            "the table is over the limit of {max_reels} reels. Each column or list is one reel.",
            max_reels=MAX_REELS,
        )
    )


def too_many_stops(cell: TableCell) -> PaytableError:
    return cell.error(tr("the reel is over the limit of {max_stops:,} stops.", max_stops=MAX_STOPS))
