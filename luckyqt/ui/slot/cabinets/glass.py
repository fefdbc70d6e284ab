"""What lies over the reels: the payline marker and the lit wins."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QWidget

from luckyqt.engine.round import Spin
from luckyqt.engine.window import Cell
from luckyqt.ui.slot.cabinets.cabinet import CabinetContext
from luckyqt.ui.slot.cabinets.win_trace import WinTrace
from luckyqt.widgets import painting


class Glass(QWidget):
    def __init__(
        self, context: CabinetContext, cell_box: Callable[[Cell], QRectF], parent: QWidget
    ) -> None:
        super().__init__(parent)
        self._context, self._cell_box = context, cell_box
        self._trace = WinTrace(context, None)
        self.window_box = QRectF()
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)

    def light(self, spin: Spin | None) -> None:
        self._trace = WinTrace(self._context, spin)
        self.update()
        if self._trace.is_running():
            self._context.clock.every_frame(self, self._advance)

    def _advance(self) -> bool:
        self.update()
        return self._trace.is_running()

    def paintEvent(self, event: QPaintEvent) -> None:
        with painting.smooth_painter(self) as painter:
            self._trace.paint(painter, self.window_box, self._cell_box)
            if self._context.paytable.rows == 1:
                self._paint_payline(painter)

    def _paint_payline(self, painter: QPainter) -> None:
        first, last = (self._cell_box((i, 0)) for i in (0, len(self._context.paytable.reels) - 1))
        y, size = first.center().y(), min(first.width(), first.height()) * 0.075
        line = QRectF(first.left(), y - size * 0.07, last.right() - first.left(), size * 0.14)
        painter.fillRect(line, painting.faded("#d3122f", 0.45))
        painter.setPen(QPen(painting.darker("#d3122f", 0.6), size * 0.12))
        painter.setBrush(painting.metal(QRectF(0, y - size, 1, size * 2), "#ee2340"))
        for x, way in ((first.left(), size), (last.right(), -size)):
            corners = [(x - way * 0.7, y - size), (x + way, y), (x - way * 0.7, y + size)]
            painter.drawPolygon(QPolygonF([QPointF(*corner) for corner in corners]))
