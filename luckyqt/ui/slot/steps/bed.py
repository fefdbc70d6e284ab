"""Where a board's cells are, and what lies under their symbols."""

from typing import Protocol

from PySide6.QtCore import QPointF, QRect, QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from luckyqt.engine.paytable import Paytable
from luckyqt.engine.window import Cell
from luckyqt.widgets import painting


class Bed(Protocol):
    """All in the coordinates of the board's parent."""

    def cell_box(self, cell: Cell) -> QRectF: ...
    def board_box(self) -> QRect: ...
    def paint_bed(self, painter: QPainter) -> None: ...


class Panel:
    """Laid over a cabinet that cannot show steps, which it dims."""

    def __init__(self, paytable: Paytable, cabinet: QWidget) -> None:
        self._paytable, self._cabinet = paytable, cabinet

    def cell_box(self, cell: Cell) -> QRectF:
        room = QRectF(self._cabinet.geometry())
        reels, rows = len(self._paytable.reels), self._paytable.rows
        side = min(room.width() * 0.92 / reels, room.height() * 0.9 / rows, room.height() / 3)
        corner = room.center() + QPointF(cell[0] - reels / 2, cell[1] - rows / 2) * side
        return QRectF(corner.x(), corner.y(), side, side)

    def board_box(self) -> QRect:
        return self._cabinet.geometry()

    def paint_bed(self, painter: QPainter) -> None:
        theme, room = self._paytable.theme, QRectF(self._cabinet.geometry())
        last = (len(self._paytable.reels) - 1, self._paytable.rows - 1)
        rim = min(room.width(), room.height()) * 0.016
        panel = painting.inset(self.cell_box((0, 0)).united(self.cell_box(last)), -rim * 1.5)
        shadow = painting.faded(painting.darker(theme.cabinet, 0.6), 0.9)
        painting.fill_rounded(painter, room, rim * 3, shadow)
        painting.fill_rounded(painter, panel, rim * 2.5, painting.metal(panel, theme.trim))
        face = painting.faded(theme.reel, 1)
        painting.fill_rounded(painter, painting.inset(panel, rim * 1.2), rim * 1.3, face)
