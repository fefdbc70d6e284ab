"""The cells of a table, whichever format they came from."""

import re
from collections import Counter
from collections.abc import Iterable
from string import ascii_uppercase
from typing import NamedTuple

from luckyqt.engine.errors import PaytableError
from luckyqt.engine.limits import MAX_REELS, MAX_STOPS
from luckyqt.formats.strips.spelling import KnownNames, fold
from luckyqt.language import tr

MAX_TITLE_ROWS = 100
# Leaves room for an index and notes beside each reel.
MAX_COLUMNS = 4 * MAX_REELS
# Exports write whole numbers as 7.0 once a column has blanks.
_WHOLE_WITH_POINT = re.compile(r"(-?[0-9]+)[.,]0+")


class TableCell(NamedTuple):
    place: str
    text: str
    folded: str
    fault: str = ""
    """Why the cell cannot be a stop. It does no harm in a title or a note."""

    @classmethod
    def of(cls, place: str, text: str, fault: str = "") -> "TableCell":
        return cls(place, text, fold(text), fault)

    @property
    def plain(self) -> str:
        """The folded text, with one spelling for each whole number."""
        signed = self.folded.replace("−", "-").replace("–", "-")
        whole = _WHOLE_WITH_POINT.fullmatch(signed)
        return whole[1] if whole else signed

    @property
    def number(self) -> int | None:
        plain = self.plain
        return int(plain) if re.fullmatch(r"-?[0-9]{1,9}", plain) else None

    def is_known(self, known: KnownNames) -> bool:
        return self.folded in known or self.plain in known

    def error(self, message: str) -> PaytableError:
        return PaytableError(f"{self.place}: {message}")

    @property
    def shown(self) -> str:
        """The text, made fit for a one-line message."""
        text = "".join(c if c.isprintable() else "\ufffd" for c in self.text.strip()[:41])
        return text if len(text) <= 40 else text[:40] + "…"


class Row(NamedTuple):
    """The filled cells of a row, by column from 0. Rows are numbered from 1."""

    number: int
    cells: dict[int, TableCell]

    @property
    def first(self) -> TableCell:
        return next(iter(self.cells.values()))

    def cell(self, column: int) -> TableCell:
        return self.cells.get(column) or TableCell(cell_name(column, self.number), "", "")


def cell_name(column: int, row: int) -> str:
    letters = ""
    while column >= 0:
        column, letter = divmod(column, 26)
        letters = ascii_uppercase[letter] + letters
        column -= 1
    return f"{letters}{row}"


def too_many_reels(place: str) -> PaytableError:
    return PaytableError(
        tr(
            "{place}: the table is over the limit of {max_count} reels.",
            place=place,
            max_count=MAX_REELS,
        )
    )


def too_many_stops(place: str) -> PaytableError:
    return PaytableError(
        tr(
            "{place}: the reel is over the limit of {max_count:,} stops.",
            place=place,
            max_count=MAX_STOPS,
        )
    )


def too_many_columns(place: str) -> PaytableError:
    return PaytableError(f"{too_many_reels(place)} " + tr("Each column is one reel."))


def add_row(rows: list[Row], number: int, cells: Iterable[tuple[int, TableCell]]) -> None:
    """Append a row unless it is empty. Stops a table far over the limits as it is read."""
    filled = {}
    for column, cell in cells:
        if cell.folded:
            filled[column] = cell
            if len(filled) > MAX_COLUMNS:
                raise too_many_columns(cell.place)
    if filled:
        rows.append(Row(number, filled))
        if len(rows) > MAX_STOPS + MAX_TITLE_ROWS:
            raise too_many_stops(rows[-1].first.place)


class Evidence:
    """Tells symbols from labels: the paytable mentions a symbol, or the table repeats it."""

    def __init__(self, rows: list[Row], known: KnownNames) -> None:
        self.known = known
        self._rows_holding = Counter(
            text for row in rows for text in {cell.plain for cell in row.cells.values()}
        )

    def is_symbol(self, cell: TableCell) -> bool:
        return self._rows_holding[cell.plain] > 1 or cell.is_known(self.known)

    def has_symbol(self, row: Row) -> bool:
        return any(map(self.is_symbol, row.cells.values()))
