"""The face of the machine: its parts, and where they go."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from luckyqt._i18n import tr
from luckyqt.ui import look
from luckyqt.ui.cabinet import Cabinet
from luckyqt.ui.deck import Deck
from luckyqt.ui.information import InformationArea
from luckyqt.ui.marquee import Marquee
from luckyqt.ui.meter import Meter
from luckyqt.ui.pays_panel import PaysPanel

_WIDEST = 1.95


class Stage(QWidget):
    def __init__(self, cabinet: Cabinet) -> None:
        super().__init__()
        paytable, clock = cabinet.context.paytable, cabinet.context.clock
        theme = paytable.theme
        self.cabinet = cabinet
        self.marquee = Marquee(paytable.name, theme, clock)
        self.pays = PaysPanel(paytable, cabinet.context.sprites)
        self.credits = Meter(tr("Credits"), theme, clock)
        self.bet = Meter(tr("Bet"), theme, clock)
        self.information = InformationArea(theme.trim)
        self.win = Meter(tr("Win"), theme, clock)
        self.deck = Deck(theme.trim, cabinet.has_stop_button)
        meters = (self.credits, self.bet, self.information, self.win)
        for part in (self.marquee, cabinet, self.pays, *meters, self.deck):
            part.setParent(self)
        self._backdrop = look.Layer(
            lambda painter, rect: look.draw_backdrop(painter, rect, theme.cabinet)
        )
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setFocusProxy(cabinet)

    def resizeEvent(self, event: QResizeEvent) -> None:
        unit = min(self.width() / 1120, self.height() / 780)
        gap = 12 * unit
        room = QRectF(0, 0, min(self.width(), self.height() * _WIDEST), self.height())
        room.moveCenter(QRectF(self.rect()).center())
        room = look.inset(room, 16 * unit)
        heights = [96 * unit, 0, 76 * unit, 80 * unit]
        heights[1] = room.height() - sum(heights) - 3 * gap
        rows: list[list[tuple[QWidget, float]]] = [
            [(self.marquee, 1)],
            [(self.cabinet, 0.71), (self.pays, 0.29)],
            [(self.credits, 0.17), (self.bet, 0.11), (self.information, 0.57), (self.win, 0.15)],
            [(self.deck, 1)],
        ]
        top = room.top()
        for row, height in zip(rows, heights, strict=True):
            left, width = room.left(), room.width() - gap * (len(row) - 1)
            for part, share in row:
                part.setGeometry(QRectF(left, top, width * share, height).toRect())
                left += width * share + gap
            top += height + gap

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._backdrop.of(self))
