"""Draws a `Plot`. Qt Charts is not used, as its open licence is the GPL."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QLabel, QSizePolicy

from luckyqt.reports.plot import Plot, Point
from luckyqt.widgets import painting

_SHAPES, _DOT = "#d9822b", "#2f86eb"


class Chart(QLabel):
    def __init__(self, plot: Plot) -> None:
        super().__init__()
        self.plot = plot
        self.setAccessibleName(plot.title)
        self.setMinimumSize(260, 170)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def paintEvent(self, event: QPaintEvent) -> None:
        plot, rect, line = self.plot, QRectF(self.rect()), self.fontMetrics().height()
        labels = max((self.fontMetrics().horizontalAdvance(t) for _, t in plot.y_ticks), default=0)
        frame = rect.adjusted(min(labels, 110) + 16, line * 2.4, -24, -line * 1.9)

        def at(point: Point) -> QPointF:
            x, y = (min(1.0, max(0.0, value)) for value in point)
            return QPointF(frame.left() + x * frame.width(), frame.bottom() - y * frame.height())

        with painting.smooth_painter(self) as painter:
            painting.fill_rounded(painter, rect, 8, self.palette().base().color())
            self._paint_axes(painter, frame, line)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(painting.faded(_SHAPES, 0.25))
            painter.drawPolygon(QPolygonF([at(point) for point in plot.area]))
            for x, y in plot.bars:
                half = 0.38 / len(plot.bars)
                painter.fillRect(QRectF(at((x - half, y)), at((x + half, 0))), QColor(_SHAPES))
            painter.setPen(QPen(QColor(_SHAPES), 2, j=Qt.PenJoinStyle.RoundJoin))
            painter.drawPolyline(QPolygonF([at(point) for point in plot.line]))
            if plot.dot:
                painter.setPen(QPen(self.palette().base().color(), 2))
                painter.setBrush(QColor(_DOT))
                painter.drawEllipse(at(plot.dot), 6, 6)

    def _paint_axes(self, painter: QPainter, frame: QRectF, line: int) -> None:
        plot, ink, pixels = self.plot, self.palette().text().color(), line * 0.78
        painting.draw_text(
            painter, QRectF(10, 4, self.width() - 20, line * 1.5), plot.title, pixels, ink
        )
        for y, text in plot.y_ticks:
            level = frame.bottom() - y * frame.height()
            painter.fillRect(
                QRectF(frame.left(), level, frame.width(), 1), painting.faded(ink, 0.15)
            )
            box = QRectF(4, level - line / 2, frame.left() - 10, line)
            painting.draw_text(
                painter, box, text, pixels, ink, painting.Align.AlignRight, bold=False
            )
        room = min(60.0, frame.width() / max(1, len(plot.x_ticks)))
        for x, text in plot.x_ticks:
            box = QRectF(
                frame.left() + x * frame.width() - room / 2, frame.bottom() + 4, room, line
            )
            painting.draw_text(painter, box, text, pixels, ink, bold=False)
