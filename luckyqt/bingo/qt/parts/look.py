"""Bingo's colours, its glossy ball, and the backdrop on which a window places its parts."""

from collections.abc import Mapping

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from luckyqt.engine.paytable import Theme
from luckyqt.widgets import painting

THEME = Theme(cabinet="#102a5c", trim="#f2c14e")
PANEL, PALE = "#081431", "#b6c2e2"
_COLUMN_COLOURS = ("#1f6fe0", "#d11f38", "#8445cf", "#168a3a", "#c96404")
_WIDEST = 2.1

Places = Mapping[QWidget, tuple[float, float, float, float]]
"""Left, top, right and bottom, in hundredths."""


def column_colour(column: int) -> str:
    return _COLUMN_COLOURS[column % len(_COLUMN_COLOURS)]


def draw_sphere(painter: QPainter, centre: QPointF, radius: float, colour: painting.Colour) -> None:
    """A glossy ball, lit from the upper left."""
    light = centre - QPointF(radius * 0.35, radius * 0.45)
    stops = ((0, painting.lighter(colour, 0.55)), (0.4, colour), (1, painting.darker(colour, 0.7)))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(painting.outward(light, radius * 1.6, *stops))
    painter.drawEllipse(centre, radius, radius)


def draw_panel(painter: QPainter, widget: QWidget) -> None:
    """Its rim is as wide as that of every other panel in the window."""
    rim = widget.window().height() * 0.005
    painting.draw_plate(painter, QRectF(widget.rect()), THEME.trim, PANEL, rim, rim * 4)


def part(whole: QWidget, left: float, top: float, right: float, bottom: float) -> QRect:
    """An area of `whole`, whose edges are given as shares of its size."""
    width, height = whole.width(), whole.height()
    corners = QPointF(left * width, top * height), QPointF(right * width, bottom * height)
    return QRectF(*corners).toRect()


class Backdrop(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._places: Places = {}
        self._picture = painting.Layer(
            lambda painter, rect: painting.draw_backdrop(painter, rect, THEME.cabinet)
        )

    def adopt(self, *widgets: QWidget) -> None:
        """In the order that Tab takes. Each is hidden until it is placed."""
        for widget in widgets:
            widget.setParent(self)
            widget.hide()

    def place(self, places: Places) -> None:
        """Show these, and hide those that were placed before."""
        earlier, self._places = self._places, places
        if places != earlier:
            self._arrange()
            for widget in {*earlier} ^ {*places}:
                widget.setVisible(widget in places)

    def _arrange(self) -> None:
        gap = self.height() * 0.006
        room = painting.inset(QRectF(self.rect()), gap * 2)
        spare = max(0.0, room.width() - room.height() * _WIDEST) / 2
        room.adjust(spare, 0, -spare, 0)
        x, y = room.width() / 100, room.height() / 100
        for widget, (left, top, right, bottom) in self._places.items():
            place = QRectF(left * x, top * y, (right - left) * x, (bottom - top) * y)
            widget.setGeometry(painting.inset(place.translated(room.topLeft()), gap).toRect())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def paintEvent(self, event: QPaintEvent) -> None:
        with painting.smooth_painter(self) as painter:
            painter.drawPixmap(0, 0, self._picture.of(self))
