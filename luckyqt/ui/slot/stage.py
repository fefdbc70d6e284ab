"""The face of the machine: its parts, and where they go."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from luckyqt.language import tr
from luckyqt.ui.slot.cabinets.cabinet import Cabinet
from luckyqt.ui.slot.deck import Deck
from luckyqt.ui.slot.meter import Meter
from luckyqt.ui.slot.pays_panel import PaysPanel
from luckyqt.widgets import painting
from luckyqt.widgets.information import InformationArea
from luckyqt.widgets.marquee import Marquee

_WIDEST = 1.95
_Row = list[tuple[QWidget, float]]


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
        self.deck = Deck()
        meters = (self.credits, self.bet, self.information, self.win)
        for part in (self.marquee, cabinet, self.pays, *meters, self.deck):
            part.setParent(self)
        self._backdrop = painting.Layer(
            lambda painter, rect: painting.draw_backdrop(painter, rect, theme.cabinet)
        )
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setFocusProxy(cabinet)

    def replace_cabinet(self, cabinet: Cabinet) -> None:
        self.cabinet = cabinet
        cabinet.setParent(self)
        self.setFocusProxy(cabinet)
        self._lay_out()
        cabinet.show()
        cabinet.setFocus()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()

    def _lay_out(self) -> None:
        unit = min(self.width() / 1120, self.height() / 780)
        gap = 12 * unit
        room = QRectF(0, 0, min(self.width(), self.height() * _WIDEST), self.height())
        room.moveCenter(QRectF(self.rect()).center())
        room = painting.inset(room, 16 * unit)
        meters: _Row = [(self.credits, 0.17), (self.bet, 0.11), (self.win, 0.15)]
        rows: list[tuple[float, _Row]]
        if self.cabinet.is_tall:
            _stack(room, gap, [(0, []), (80 * unit, [(self.deck, 1)])])
            room.setBottom(self.deck.y() - gap)
            width = min(room.height(), room.width() * 0.6)
            self.cabinet.setGeometry(QRectF(room.left(), room.top(), width, room.height()).toRect())
            room.setLeft(room.left() + width + gap)
            rows = [
                (84 * unit, [(self.marquee, 1)]),
                (0, [(self.pays, 1)]),
                (68 * unit, [(self.information, 1)]),
                (72 * unit, meters),
            ]
        else:
            rows = [
                (96 * unit, [(self.marquee, 1)]),
                (0, [(self.cabinet, 0.71), (self.pays, 0.29)]),
                (76 * unit, [*meters[:2], (self.information, 0.57), meters[2]]),
                (80 * unit, [(self.deck, 1)]),
            ]
        _stack(room, gap, rows)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._backdrop.of(self))


def _stack(room: QRectF, gap: float, rows: list[tuple[float, _Row]]) -> None:
    """Lay out rows of (part, share of the width). The row of height 0 gets what is left."""
    spare = room.height() - sum(height for height, _ in rows) - gap * (len(rows) - 1)
    top = room.top()
    for height, row in rows:
        left, width = room.left(), room.width() - gap * (len(row) - 1)
        for part, share in row:
            box = QRectF(left, top, width * share / sum(s for _, s in row), height or spare)
            part.setGeometry(box.toRect())
            left = box.right() + gap
        top += (height or spare) + gap
