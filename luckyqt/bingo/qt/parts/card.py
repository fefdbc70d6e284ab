"""A bingo card, which can be marked by mouse or keyboard."""

from collections.abc import Collection

from PySide6.QtCore import QPoint, QRectF, Qt
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QCheckBox, QWidget

from luckyqt.bingo.cards.variants import (
    FREE,
    LETTERS,
    Card,
    Square,
    Variant,
    ball_name,
    squares_of,
    variant_of,
)
from luckyqt.bingo.qt.parts.look import PANEL, THEME, column_colour
from luckyqt.language import tr
from luckyqt.widgets import painting

_FOCUS = "#e6007e"  # Unlike the paper, the grid and every dauber.
_RIM = 0.2  # In squares.
_STEPS: dict[int, Square] = {
    Qt.Key.Key_Left: (0, -1),
    Qt.Key.Key_Right: (0, 1),
    Qt.Key.Key_Up: (-1, 0),
    Qt.Key.Key_Down: (1, 0),
}


class CardSquare(QCheckBox):
    """A check box underneath, so that screen readers know it and tell whether it is marked."""

    def __init__(self, number: int, square: Square, variant: Variant, parent: QWidget) -> None:
        super().__init__(parent)
        self.number, self.winning = number, False
        self.is_beside_a_win = False
        """On a card that is only looked at. It is dimmed, so that the win shows across a hall."""
        self.is_spare = False
        """Whether no pattern that is still to be won has a use for it."""
        self._colour = column_colour(square[1])
        self.setChecked(number == FREE)
        self.setAccessibleName(ball_name(number, variant) if number else tr("Free square"))
        self._place = tr("Row {row}", row=square[0] + 1)
        self.light(False)

    def light(self, winning: bool) -> None:
        self.winning = winning
        self.setAccessibleDescription(tr("Winning square") if winning else self._place)
        self.update()

    def hitButton(self, position: QPoint) -> bool:
        return self.rect().contains(position)

    def nextCheckState(self) -> None:
        if self.number != FREE:
            super().nextCheckState()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _STEPS:
            event.ignore()  # The card knows which square lies that way.
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        size = self.height()
        rect = painting.inset(QRectF(self.rect()), max(0.5, size * 0.03))
        top, bottom = ("#fff3a0", "#ffb81f") if self.winning else ("white", "#f3e4c2")
        if self.is_spare and not self.winning:
            top, bottom = "#c3c8d8", "#a9afc4"
        with painting.smooth_painter(self) as painter:
            painting.fill_rounded(
                painter, rect, size * 0.12, painting.downward(rect, (0, top), (1, bottom))
            )
            if self.isChecked():
                self._paint_blot(painter, rect)
            ink = "white" if self.isChecked() else painting.INK
            words = painting.inset(rect, size * 0.08)
            if self.number == FREE:
                painting.draw_text(painter, words, tr("FREE"), size * 0.25, ink)
            else:
                painting.draw_text(painter, words, str(self.number), size * 0.47, ink)
            if self.winning:
                ring = painting.inset(rect, size * 0.03)
                painting.outline_rounded(painter, ring, size * 0.1, "#ffb400", size * 0.07)
            if self.is_beside_a_win:
                painting.fill_rounded(painter, rect, size * 0.12, painting.faded(PANEL, 0.5))
            if self.hasFocus():
                ring = painting.inset(rect, size * 0.04)
                painting.outline_rounded(painter, ring, size * 0.1, _FOCUS, max(3, size * 0.08))

    def _paint_blot(self, painter: QPainter, rect: QRectF) -> None:
        radius = rect.height() * 0.44
        ink = painting.darker(self._colour, 0.2)
        # A smear to one side, which differs by number, as no two dabs land alike.
        across, down = (self.number % 3 - 1) * radius * 0.1, (self.number % 2 - 0.5) * radius * 0.2
        painter.setBrush(painting.faded(ink, 0.35))
        painter.drawEllipse(rect.translated(across, down).center(), radius, radius)
        stops = ((0, painting.darker(ink, 0.15)), (0.8, ink), (1, painting.lighter(ink, 0.15)))
        painter.setBrush(painting.outward(rect.center(), radius, *stops))
        painter.drawEllipse(rect.center(), radius, radius)


class CardWidget(QWidget):
    """Keeps its shape, in the middle of whatever room it is given."""

    def __init__(self, card: Card, markable: bool) -> None:
        super().__init__()
        self.card = card
        self.setAccessibleName(tr("Bingo card"))
        variant = variant_of(card)
        self.squares = {
            (row, column): CardSquare(number, (row, column), variant, self)
            for row, numbers in enumerate(card)
            for column, number in enumerate(numbers)
            if number != FREE or variant == 75
        }
        """A ticket's blanks have none."""
        self._rows, self._columns, self._has_letters = len(card), len(card[0]), variant == 75
        self.aspect = (self._columns + 2 * _RIM) / (self._rows + self._has_letters + 2 * _RIM)
        """Its width over its height."""
        self._markable, self._cursor = markable, next(iter(self.squares), (0, 0))
        for place, square in self.squares.items():
            square.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents, not markable)
            square.pressed.connect(lambda place=place: self.focus_square(place))
        if markable:
            self.setCursor(Qt.CursorShape.PointingHandCursor)
        self._offer_focus()

    @property
    def marked(self) -> set[int]:
        return {square.number for square in self.squares.values() if square.isChecked()} - {FREE}

    def show_marks(self, marked: Collection[int], winning: Collection[Square] = ()) -> None:
        for place, square in self.squares.items():
            square.setChecked(square.number == FREE or square.number in marked)
            square.is_beside_a_win = bool(winning) and place not in winning and not self._markable
            square.light(place in winning)

    def grey_all_but(self, wanted: Collection[Square]) -> None:
        for place, square in self.squares.items():
            if square.is_spare != (is_spare := place not in wanted):
                square.is_spare = is_spare
                square.update()

    def focus_square(self, place: Square | None = None) -> None:
        self._cursor = place or self._cursor
        self._offer_focus()
        if self._markable and self.squares:
            self.squares[self._cursor].setFocus()

    def _offer_focus(self) -> None:
        """Make the card one stop for Tab, and not twenty-five."""
        for place, square in self.squares.items():
            stop = self._markable and place == self._cursor
            square.setFocusPolicy(Qt.FocusPolicy.TabFocus if stop else Qt.FocusPolicy.NoFocus)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := _STEPS.get(event.key()):
            self.focus_square(self._neighbour(*step))
        else:
            super().keyPressEvent(event)

    def _neighbour(self, down: int, across: int) -> Square:
        """Past any blanks, and round the edge. Up and down lead to the row's nearest square."""
        row, column = (self._cursor[0] + down) % self._rows, self._cursor[1]

        def distance(place: Square) -> int:
            away = place[1] - column
            return (away * across - 1) % self._columns if across else abs(away)

        return min((p for p in self.squares if p[0] == row), key=distance, default=self._cursor)

    def _cell(self, row: int, column: int) -> QRectF:
        """Row -1 holds the letters."""
        size = min(self.width(), self.height() * self.aspect) / (self._columns + 2 * _RIM)
        left = (self.width() - size * self._columns) / 2
        top = (self.height() - size * (self._rows - self._has_letters)) / 2
        return QRectF(left + column * size, top + row * size, size, size)

    def resizeEvent(self, event: QResizeEvent) -> None:
        for place, square in self.squares.items():
            square.setGeometry(self._cell(*place).toRect())

    def paintEvent(self, event: QPaintEvent) -> None:
        size = self._cell(0, 0).width()
        first, last = (
            self._cell(-self._has_letters, 0),
            self._cell(self._rows - 1, self._columns - 1),
        )
        plate = painting.inset(first.united(last), -size * _RIM)
        face = painting.darker(THEME.cabinet, 0.6)
        with painting.smooth_painter(self) as painter:
            painting.draw_plate(painter, plate, THEME.trim, face, size * 0.09, size * 0.32)
            if self._has_letters:
                self._paint_letters(painter, size)
            else:
                self._paint_blanks(painter, size)

    def _paint_letters(self, painter: QPainter, size: float) -> None:
        for column, letter in enumerate(LETTERS):
            colour, head = (
                column_colour(column),
                painting.inset(self._cell(-1, column), size * 0.03),
            )
            head.setHeight(head.height() - size * 0.04)
            shade = ((0, QColor(colour).lighter(115)), (1, painting.darker(colour, 0.35)))
            painting.fill_rounded(painter, head, size * 0.16, painting.downward(head, *shade))
            shine = painting.inset(head, size * 0.04).adjusted(0, 0, 0, -size * 0.45)
            gloss = ((0, painting.faded("white", 0.4)), (1, painting.faded("white", 0.04)))
            painting.fill_rounded(painter, shine, size * 0.13, painting.downward(shine, *gloss))
            for drop, ink in ((size * 0.03, painting.darker(colour, 0.7)), (0, QColor("white"))):
                painting.draw_text(painter, head.translated(0, drop), letter, size * 0.66, ink)

    def _paint_blanks(self, painter: QPainter, size: float) -> None:
        for place in {*squares_of(90)} - {*self.squares}:
            blank = painting.inset(self._cell(*place), size * 0.04)
            painting.fill_rounded(painter, blank, size * 0.12, painting.faded("#4a6fc0", 0.28))
