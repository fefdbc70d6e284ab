"""The lobby's room: its sign, its walls, and where all that is in it goes."""

import math
from itertools import pairwise

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPolygonF, QResizeEvent
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QDialog, QPushButton, QWidget

from luckyqt._resources import RESOURCES
from luckyqt.engine.paytable import Theme
from luckyqt.language import tr
from luckyqt.ui.dialogs.lobby import tiles
from luckyqt.ui.dialogs.lobby.shelf import Shelf
from luckyqt.ui.dialogs.lobby.tiles import Tile, lobby_button
from luckyqt.widgets import painting
from luckyqt.widgets.button import SLATE
from luckyqt.widgets.clock import Clock
from luckyqt.widgets.dialogs.style import dress, palette_of
from luckyqt.widgets.look import Look
from luckyqt.widgets.marquee import Marquee

_HOUSE = Theme()
_RAYS = 18
_WIDEST = 1.95
# The tools of a machine's maker stay in the background until they are pointed at.
_QUIET = """
* { font-size: %(pixels)spx }
QLabel { color: %(quiet)s }
QPushButton { color: %(quiet)s; border: 1px solid %(edge)s; border-radius: 8px; padding: 4px 9px;
    outline: none }
QPushButton:focus { border: 2px solid white; padding: 3px 8px }
QPushButton:hover { color: %(text)s; border-color: %(trim)s }
QPushButton:disabled { color: %(disabled)s; border-color: %(raised)s }
"""


class Hall(QDialog):
    def __init__(self, clock: Clock, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Lobby"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.look = Look(_HOUSE.cabinet, _HOUSE.trim)
        self.setPalette(palette_of(self.look))
        self._walls = painting.Layer(self._paint_walls)
        self._sign = Marquee("LuckyQt", _HOUSE, clock)
        self._sign.setParent(self)
        self._sign.set_emblem(_draw_emblem)
        self.shelf = Shelf(self)
        dress(self.shelf.verticalScrollBar(), self.look)
        self.foot = QWidget(self)
        self.bingo = Tile(tr("Bingo"), "bingo.svg", "#1d4fa8", self)
        self.studio = Tile(tr("Studio"), "studio.svg", "#0f6e6a", self)
        self.open_button = lobby_button(tr("&Open a File…"), SLATE, self)
        self.close_button = lobby_button(tr("Close"), SLATE, self)
        self.close_button.clicked.connect(self.reject)

    def cover(self, window: QWidget) -> None:
        """Once all the buttons are there. The cards come before them in the order of Tab."""
        self.setMinimumSize(window.minimumSize())
        self.setGeometry(window.geometry())
        self._lay_out()
        parts = (self.foot, self.bingo, self.studio)
        buttons = [button for part in parts for button in part.findChildren(QPushButton)]
        for pair in pairwise([*buttons, self.open_button, self.close_button]):
            self.setTabOrder(*pair)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._walls.of(self))

    def _lay_out(self) -> None:
        unit = min(self.width() / 1120, self.height() / 800)
        room = QRectF(0, 0, min(self.width(), self.height() * _WIDEST), self.height())
        room.moveCenter(QRectF(self.rect()).center())
        room.adjust(12 * unit, 10 * unit, -12 * unit, -4 * unit)
        side, top = tiles.WIDTH * max(unit, 0.7), 78 * unit
        pixels = max(self.fontInfo().pixelSize(), round(12 * unit))
        if (sheet := _QUIET % {**self.look.names(), "pixels": pixels}) != self.foot.styleSheet():
            self.foot.setStyleSheet(sheet)
        foot = pixels * 3.2

        def put(part: QWidget, left: float, top: float, width: float, height: float) -> None:
            part.setGeometry(QRectF(left, top, width, height).toRect())

        put(self._sign, room.left() + side, room.top(), room.width() - 2 * side, top)
        height = max(40, 54 * unit)
        corners = {self.open_button: room.left(), self.close_button: room.right() - side * 0.86}
        for button, left in corners.items():
            put(button, left, room.top() + (top - height) / 2, side * 0.86, height)
        put(self.foot, room.left(), room.bottom() - foot, room.width(), foot)
        room.adjust(0, top + 4 * unit, 0, -foot)
        put(self.shelf, room.left(), room.top(), room.width() - side, room.height())
        split = room.height() * 0.62
        put(self.bingo, room.right() - side, room.top(), side, split)
        put(self.studio, room.right() - side, room.top() + split, side, room.height() - split)

    def _paint_walls(self, painter: QPainter, rect: QRectF) -> None:
        wall = _HOUSE.cabinet
        shade = ((0, wall), (0.35, painting.darker(wall, 0.55)), (1, painting.darker(wall, 0.8)))
        painter.fillRect(rect, painting.downward(rect, *shade))
        centre, reach = QRectF(self._sign.geometry()).center(), rect.width() + rect.height()
        painter.setBrush(painting.faded(_HOUSE.trim, 0.05))
        for ray in range(_RAYS):
            angles = (math.tau * (ray + part) / _RAYS for part in (-0.22, 0.22))
            ends = (centre + QPointF(math.cos(a), math.sin(a)) * reach for a in angles)
            painter.drawPolygon(QPolygonF([centre, *ends]))


def _draw_emblem(painter: QPainter, box: QRectF) -> None:
    QSvgRenderer(str(RESOURCES / "icon.svg")).render(painter, box)
