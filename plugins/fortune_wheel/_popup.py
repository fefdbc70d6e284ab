"""The popup: the lit items fly off the wheel into straight rows, where the wins are traced."""

from PySide6.QtCore import QEasingCurve, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QLabel, QWidget

from luckyqt import Spin, tr
from luckyqt.cabinet import CabinetContext, WinTrace

from . import _durations as durations
from ._face import polished
from ._geometry import DEGREES_A_SECTOR, Geometry, square

_LATEST_TAKE_OFF = 0.35  # As a share of the whole flight.


class Popup(QLabel):
    landed = Signal()
    closed = Signal()

    def __init__(self, context: CabinetContext, parent: QWidget) -> None:
        super().__init__(parent)
        self._context, self._clock = context, context.clock
        self.columns: tuple[tuple[str, ...], ...] = ()
        self._spin: Spin | None = None
        self._trace: WinTrace | None = None
        self._lands = 0.0
        self._undrawn: list[str] = []
        self._closes: float | None = None
        self.setAccessibleName(tr("Result"))
        self.hide()

    def open(self, columns: tuple[tuple[str, ...], ...], spin: Spin | None) -> None:
        self.columns, self._spin, self._trace, self._closes = columns, spin, None, None
        won = self._context.bet() * spin.pay if spin else 0
        self.setText(tr("Win: {credits:,}", credits=won) if won else "")
        self._lands = self._clock.now() + self._moving(durations.ITEMS_IN_FLIGHT)
        self.show()
        self._clock.every_frame(self, self._advance)

    def prepare(self) -> None:
        """Draw its symbols one to a frame while the rings turn, and not all as it opens."""
        self._undrawn = [*self._context.paytable.symbols]
        self._clock.every_frame(self, self._draw_another)

    def _draw_another(self) -> bool:
        side, ratio = int(self._item_side()), self.devicePixelRatioF()
        self._context.sprites.pixmap(self._undrawn.pop(), side, ratio)
        return bool(self._undrawn)

    def hurry(self) -> None:
        """Land the items or, if they have landed, close."""
        if self._clock.now() < self._lands:
            self._lands = self._clock.now()
        elif self._closes is None:
            self._closes = self._clock.now() + self._moving(durations.POPUP_FADING)

    def dismiss(self) -> None:
        self._clock.cancel(self._advance)
        self.hide()

    def _moving(self, seconds: float) -> float:
        return 0 if self._context.reduced_motion() else seconds

    def _advance(self) -> bool:
        now = self._clock.now()
        if now >= self._lands:
            if not self._trace:
                self._trace = WinTrace(self._context, self._spin)
                self.landed.emit()
            if now >= self._lands + durations.RESULT_ON_SHOW and not self._trace.is_running():
                self.hurry()
        if self._closes is not None and now >= self._closes:
            self.hide()
            self.closed.emit()
            return False
        self.update()
        return True

    def cell_box(self, cell: tuple[int, int]) -> QRectF:
        reels, rows = len(self._context.paytable.reels), self._context.paytable.rows
        side = min(self.width() * 0.92 / reels, self.height() * 0.9 / rows, self.height() / 3)
        from_middle = QPointF(cell[0] - (reels - 1) / 2, cell[1] - (rows - 1) / 2)
        return square(QRectF(self.rect()).center() + from_middle * side, side)

    def _item_side(self) -> float:
        return self.cell_box((0, 0)).width() * 0.8

    def paintEvent(self, event: QPaintEvent) -> None:
        paytable, now = self._context.paytable, self._clock.now()
        flight = min(1.0, 1 - (self._lands - now) / durations.ITEMS_IN_FLIGHT)
        fade = 1 if self._closes is None else max(0, self._closes - now) / durations.POPUP_FADING
        first = self.cell_box((0, 0))
        grid = first.united(self.cell_box((len(paytable.reels) - 1, paytable.rows - 1)))
        rim = min(self.width(), self.height()) * 0.016
        panel = grid.adjusted(-rim, -rim, rim, rim)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.setOpacity(min(1.0, flight * 2) * fade)
            painter.setPen(QPen(QColor(0, 0, 0, 130), rim * 3))
            painter.drawRoundedRect(panel, rim * 2, rim * 2)
            painter.setPen(QPen(polished(panel, paytable.theme.trim), rim * 1.4))
            painter.setBrush(QColor(paytable.theme.reel))
            painter.drawRoundedRect(panel, rim * 2, rim * 2)
            painter.setOpacity(fade)
            self._paint_items(painter, flight)
            if self._trace:
                lit = panel.adjusted(rim * 0.7, rim * 0.7, -rim * 0.7, -rim * 0.7)
                self._trace.paint(painter, lit, self.cell_box)
                self._paint_amount(painter, panel, rim)

    def _paint_amount(self, painter: QPainter, panel: QRectF, rim: float) -> None:
        if not self.text():
            return
        theme, font = self._context.paytable.theme, self.font()
        font.setBold(True)
        font.setPixelSize(max(1, round(rim * 4)))
        painter.setFont(font)
        text = self.text().upper()
        plate = QRectF(0, 0, painter.fontMetrics().horizontalAdvance(text) + rim * 7, rim * 7)
        middle = min(panel.bottom() + rim * 4.5, self.height() - rim * 4)
        plate.moveCenter(QPointF(panel.center().x(), middle))
        painter.setPen(QPen(polished(plate, theme.trim), rim * 0.7))
        painter.setBrush(QColor(theme.cabinet).darker(350))
        painter.drawRoundedRect(plate, rim * 2, rim * 2)
        painter.setPen(QColor("white"))
        painter.drawText(plate, Qt.AlignmentFlag.AlignCenter, text)

    def _paint_items(self, painter: QPainter, flight: float) -> None:
        wheel = Geometry(QRectF(self.rect()), len(self.columns), self._context.paytable.rows)
        ease = QEasingCurve(QEasingCurve.Type.InOutCubic).valueForProgress
        for ring, column in enumerate(self.columns):
            take_off = _LATEST_TAKE_OFF * (1 - ring / len(self.columns))
            share = ease(max(0.0, flight - take_off) / (1 - take_off))
            for row, symbol in enumerate(column):
                offset = row - wheel.rows // 2
                start, end = wheel.item_box(ring, offset), self.cell_box((ring, row))
                side = self._item_side()
                # One sprite is scaled all the way, so that the flight fills no cache.
                scale = share + (1 - share) * start.width() / side
                painter.save()
                painter.translate(start.center() + (end.center() - start.center()) * share)
                painter.rotate(-offset * DEGREES_A_SECTOR * (1 - share))
                painter.scale(scale, scale)
                self._context.sprites.draw(painter, symbol, square(QPointF(), side))
                painter.restore()
