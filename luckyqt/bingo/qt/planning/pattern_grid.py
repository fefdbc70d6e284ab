"""The 25 squares on which one way of a pattern is drawn."""

from PySide6.QtCore import QPoint, QRectF, Signal
from PySide6.QtGui import QColor, QPaintEvent
from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from luckyqt.bingo.cards.patterns import Way, way_of
from luckyqt.bingo.cards.variants import CENTRE, LETTERS, Square, squares_of
from luckyqt.bingo.qt.parts.look import PALE, PANEL, THEME, draw_sphere
from luckyqt.language import tr
from luckyqt.widgets import painting

_SIDE = 42


class _Spot(QCheckBox):
    def __init__(self, square: Square) -> None:
        super().__init__()
        self._is_free = square == CENTRE
        self.setFixedSize(_SIDE, _SIDE)
        self.setAccessibleName(
            tr("{letter}, row {row}", letter=LETTERS[square[1]], row=square[0] + 1)
        )

    def hitButton(self, position: QPoint) -> bool:
        return self.rect().contains(position)

    def paintEvent(self, event: QPaintEvent) -> None:
        rect, on = QRectF(self.rect()), self.isChecked()
        with painting.smooth_painter(self) as painter:
            painting.fill_rounded(painter, rect, 6, QColor(PANEL))
            draw_sphere(painter, rect.center(), _SIDE * 0.4, THEME.trim if on else "#1b2c58")
            if self._is_free:
                painting.draw_text(painter, rect, tr("FREE"), 10, painting.INK if on else PALE)
            if self.hasFocus():
                painting.outline_rounded(painter, painting.inset(rect, 1.5), 5, "white", 2)


class PatternGrid(QWidget):
    edited = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.spots = {square: _Spot(square) for square in squares_of(75)}
        grid = QGridLayout(self)
        grid.setSpacing(2)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSizeConstraint(QGridLayout.SizeConstraint.SetFixedSize)
        for square, spot in self.spots.items():
            grid.addWidget(spot, *square)
            spot.clicked.connect(self.edited)

    def way(self) -> Way:
        return way_of(square for square, spot in self.spots.items() if spot.isChecked())

    def show_way(self, way: Way) -> None:
        for square, spot in self.spots.items():
            spot.setChecked(square in way)
