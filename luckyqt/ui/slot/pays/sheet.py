"""How many boxes of prizes go on a page, and how large their type is."""

import math
from typing import NamedTuple

from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QFontMetricsF

from luckyqt.widgets import painting

SMALLEST_TYPE = 10
_LARGEST_TYPE = 2.2
_TALLEST_BOX = 1.15


def smallest_type(unit: float) -> int:
    """In pixels. It grows with the panel, as a large screen is read from further away."""
    return max(SMALLEST_TYPE, round(unit))


def ems(text: str, bold: bool = True) -> float:
    """The width of `text`, in sizes of its type."""
    return QFontMetricsF(painting.font_of(100, bold)).horizontalAdvance(text) / 100


class Sheet(NamedTuple):
    room: QRectF
    box: QSizeF
    columns: int
    per_page: int
    pages: int
    pixels: int

    @classmethod
    def of(cls, room: QRectF, count: int, need: QSizeF, unit: float) -> "Sheet":
        """For `count` boxes that each `need` so many ems. One page, if that can be read."""

        def type_with(columns: int) -> float:
            rows = math.ceil(count / columns)
            across, down = room.width() / columns, room.height() / rows
            return min(across / need.width(), down / need.height(), unit * _LARGEST_TYPE)

        count, smallest = max(1, count), smallest_type(unit)
        most_across = max(1, int(room.width() / need.width() / smallest))
        most_down = max(1, int(room.height() / need.height() / smallest))
        if count <= most_across * most_down:
            columns = max(range(min(count, most_across), 0, -1), key=type_with)
            rows = math.ceil(count / columns)
        else:
            columns, rows = most_across, most_down
        width, height = room.width() / columns, room.height() / rows
        fitting = min(width / need.width(), height / need.height(), unit * _LARGEST_TYPE)
        pixels = max(smallest, int(fitting))
        box = QSizeF(width, min(height, max(width * _TALLEST_BOX, need.height() * pixels)))
        return cls(room, box, columns, columns * rows, math.ceil(count / columns / rows), pixels)

    def place(self, index: int) -> QRectF:
        """On whichever page the box is."""
        row, column = divmod(index % self.per_page, self.columns)
        first = QRectF(self.room.topLeft(), self.box)
        return first.translated(column * first.width(), row * first.height())
