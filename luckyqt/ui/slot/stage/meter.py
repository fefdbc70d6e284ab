"""A lit display of one number."""

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPolygonF
from PySide6.QtWidgets import QLabel

from luckyqt.engine.paytable import Theme
from luckyqt.language import number
from luckyqt.widgets import painting
from luckyqt.widgets.clock import Clock


class Meter(QLabel):
    """Its `text()` is always the true value, even while the digits drawn count up to it."""

    def __init__(self, caption: str, theme: Theme, clock: Clock) -> None:
        super().__init__()
        self._caption, self._theme, self._clock = caption, theme, clock
        self._value = self._counted_from = 0
        self._count_starts = self._count_ends = 0.0
        self.set_value(0)

    @property
    def value(self) -> int:
        return self._value

    def set_value(self, value: int) -> None:
        if value != self._value:
            self._value, self._count_ends = value, 0.0
        self.setText(number(value))
        self.setAccessibleName(f"{self._caption}: {self.text()}")

    def count_up(self, start: int, value: int, seconds: float) -> None:
        self.set_value(value)
        self._counted_from, self._count_starts = start, self._clock.now()
        self._count_ends = self._count_starts + seconds
        self._clock.every_frame(self, self._advance)

    def drawn_value(self) -> int:
        now = self._clock.now()
        if now >= self._count_ends:
            return self._value
        share = (now - self._count_starts) / (self._count_ends - self._count_starts)
        return self._counted_from + (self._value - self._counted_from) * int(share * 1000) // 1000

    def _advance(self) -> bool:
        self.update()
        return self._clock.now() < self._count_ends

    def paintEvent(self, event: QPaintEvent) -> None:
        rect, trim = QRectF(self.rect()), self._theme.trim
        height = min(rect.height(), rect.width() * 0.8)
        caption = QRectF(
            height * 0.1, rect.height() * 0.1, rect.width() - height * 0.2, height * 0.24
        )
        digits = QRectF(caption.left(), caption.bottom(), caption.width(), rect.height() * 0.58)
        face = painting.darker(self._theme.cabinet, 0.82)
        centre = QPointF(rect.center().x(), digits.center().y())
        glow = painting.outward(
            centre, height * 0.7, (0, painting.faded(trim, 0.2)), (1, painting.faded(trim, 0))
        )
        with painting.smooth_painter(self) as painter:
            painting.draw_plate(painter, rect, trim, face, height * 0.04, height * 0.17)
            painting.fill_rounded(painter, painting.inset(rect, height * 0.04), height * 0.13, glow)
            self._paint_caption(painter, caption, height * 0.18)
            text = number(self.drawn_value())
            painting.draw_text(painter, digits, text, height * 0.48, painting.lighter(trim, 0.25))

    def _paint_caption(self, painter: QPainter, box: QRectF, pixels: float) -> None:
        painting.draw_text(painter, box, self._caption.upper(), pixels, painting.CREAM)


class BetMeter(Meter):
    """It can be clicked, as two small arrows show."""

    clicked = Signal()

    def __init__(self, caption: str, theme: Theme, clock: Clock) -> None:
        super().__init__(caption, theme, clock)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.clicked.emit()

    def _paint_caption(self, painter: QPainter, box: QRectF, pixels: float) -> None:
        size = pixels * 0.4
        super()._paint_caption(painter, box.adjusted(0, 0, -size * 3, 0), pixels)
        middle = QPointF(box.right() - size * 1.2, box.center().y())
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(painting.lighter(self._theme.trim, 0.25))
        for way in (-1, 1):
            corners = [(-1, 0.3 * way), (1, 0.3 * way), (0, 1.4 * way)]
            painter.drawPolygon(QPolygonF([middle + QPointF(*at) * size for at in corners]))
