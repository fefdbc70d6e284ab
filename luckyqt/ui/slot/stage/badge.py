"""The rosette that shows what free spins multiply wins by."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QLabel

from luckyqt.engine.paytable import Theme
from luckyqt.language import tr
from luckyqt.widgets import painting

_RED = "#d3122f"


class Badge(QLabel):
    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._trim = theme.trim
        self._rosette = painting.Layer(self._paint_rosette)

    def set_factor(self, factor: int) -> None:
        """It is on show while that is above 1."""
        self.setText(tr("×{n:,}", n=factor))
        self.setAccessibleName(tr("Multiplier: {factor}", factor=self.text()))
        self.setVisible(factor > 1)

    def paintEvent(self, event: QPaintEvent) -> None:
        rect, side = QRectF(self.rect()), self.height()
        with painting.smooth_painter(self) as painter:
            painter.drawPixmap(0, 0, self._rosette.of(self))
            words = painting.inset(rect, side * 0.2)
            painting.draw_text(painter, words, self.text(), side * 0.36, "white")

    def _paint_rosette(self, painter: QPainter, rect: QRectF) -> None:
        centre, radius = rect.center(), rect.height() * 0.48
        edge = painting.darker(self._trim, 0.75)
        painter.setPen(QPen(edge, radius * 0.04, j=Qt.PenJoinStyle.RoundJoin))
        painter.setBrush(painting.metal(rect, self._trim))
        painter.drawPolygon(painting.star(centre, radius, points=16, waist=0.84))
        painter.setBrush(
            painting.outward(centre, radius, (0, _RED), (1, painting.darker(_RED, 0.6)))
        )
        painter.drawEllipse(centre, radius * 0.7, radius * 0.7)
