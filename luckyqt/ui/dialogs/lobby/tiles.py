"""The lobby's illustrated ways to bingo and to the Studio."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QKeySequence, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QWidget

from luckyqt._resources import RESOURCES
from luckyqt.engine.paytable import Theme
from luckyqt.widgets import painting
from luckyqt.widgets.button import CabinetButton
from luckyqt.widgets.marquee import draw_title

WIDTH = 230
"""At which the sizes here are pixels."""
_BUTTON, _TITLE, _MARGIN = 50, 42, 12


def lobby_button(text: str, colour: str, parent: QWidget) -> CabinetButton:
    """An `&` in `text` gives its key, as on a plain button."""
    button = CabinetButton(text.replace("&", ""), colour, Theme().trim)
    button.setParent(parent)
    button.setAutoDefault(False)
    button.setShortcut(QKeySequence.mnemonic(text))
    return button


class Tile(QWidget):
    def __init__(self, title: str, picture: str, colour: str, parent: QWidget) -> None:
        super().__init__(parent)
        self._title, self._picture, self._colour = title, picture, colour
        self._buttons: list[CabinetButton] = []
        self._body = painting.Layer(self._paint_body)
        self.setAccessibleName(title)

    def add(self, text: str, colour: str, action: Callable[[], object]) -> None:
        self._buttons.append(button := lobby_button(text, colour, self))
        button.setAccessibleDescription(self._title)
        button.clicked.connect(lambda: action())

    def resizeEvent(self, event: QResizeEvent) -> None:
        room, height = self._room(), _BUTTON * self._scale
        for place, button in enumerate(reversed(self._buttons), 1):
            top = room.bottom() - place * height
            button.setGeometry(QRectF(room.left(), top, room.width(), height).toRect())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._body.of(self))

    @property
    def _scale(self) -> float:
        return self.width() / WIDTH

    def _room(self) -> QRectF:
        return painting.inset(QRectF(self.rect()), _MARGIN * self._scale)

    def _paint_body(self, painter: QPainter, rect: QRectF) -> None:
        scale, trim, room = self._scale, Theme().trim, self._room()
        rect, face = painting.inset(rect, 5 * scale), painting.darker(self._colour, 0.45)
        painting.draw_plate(painter, rect, trim, face, 2.5 * scale, 16 * scale)
        stage = room.adjusted(0, (_TITLE - 10) * scale, 0, -len(self._buttons) * _BUTTON * scale)
        stops = ((0, painting.lighter(self._colour, 0.2)), (1, painting.faded(self._colour, 0)))
        halo = painting.outward(stage.center(), rect.width() * 0.62, *stops)
        painting.fill_rounded(painter, painting.inset(rect, 2.5 * scale), 14 * scale, halo)
        sign = QRectF(room.left() + 8 * scale, 18 * scale, room.width() - 16 * scale, 22 * scale)
        draw_title(painter, sign, self._title, trim)
        renderer = QSvgRenderer(str(RESOURCES / "lobby" / self._picture))
        renderer.setAspectRatioMode(Qt.AspectRatioMode.KeepAspectRatio)
        renderer.render(painter, stage)
