"""What the host's and the players' windows both show: the current ball and the board."""

import math
from collections.abc import Callable, Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QLabel

from luckyqt.bingo.game.cards import BALLS, LETTERS, letter
from luckyqt.engine.paytable import Theme
from luckyqt.language import tr
from luckyqt.widgets import painting
from luckyqt.widgets.clock import Clock

THEME = Theme(cabinet="#102a5c", trim="#f2c14e")
LETTER_COLOURS = ("#1f6fe0", "#d11f38", "#8445cf", "#168a3a", "#c96404")
PANEL = "#081431"

_ROLL_SECONDS = 0.4


def pattern_name(pattern: str) -> str:
    names = {
        "line": tr("Any line"),
        "corners": tr("Four corners"),
        "x": tr("Letter X"),
        "coverall": tr("Coverall"),
    }
    return names.get(pattern, pattern)


def ball_name(number: int) -> str:
    return f"{letter(number)} {number}"


def ball_colour(number: int) -> str:
    return LETTER_COLOURS[LETTERS.index(letter(number))]


def draw_sphere(painter: QPainter, centre: QPointF, radius: float, colour: painting.Colour) -> None:
    """A glossy ball, lit from the upper left."""
    light = centre - QPointF(radius * 0.35, radius * 0.45)
    stops = ((0, painting.lighter(colour, 0.55)), (0.4, colour), (1, painting.darker(colour, 0.7)))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(painting.outward(light, radius * 1.6, *stops))
    painter.drawEllipse(centre, radius, radius)


class BallDisplay(QLabel):
    """One large ball. It is a label so that screen readers can read what is on it."""

    def __init__(self, clock: Clock, reduced_motion: Callable[[], bool]) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self._clock, self._reduced_motion = clock, reduced_motion
        self._number = 0
        self._heading = self._face = ""
        self._rolled_at = -math.inf
        self._countdown_ends = 0.0
        self.show_text("")

    def show_ball(self, number: int) -> None:
        self._clock.cancel(self._count_down)
        if number != self._number and not self._reduced_motion():
            self._rolled_at = self._clock.now()
            self._clock.every_frame(self, self._roll)
        self._show(letter(number), str(number), ball_name(number), number)

    def show_countdown(self, seconds_left: float, running: bool) -> None:
        self._clock.cancel(self._count_down)
        self._countdown_ends = self._clock.now() + seconds_left
        self._show_seconds(seconds_left)
        if running and seconds_left > 0:
            self._clock.every_frame(self, self._count_down)

    def show_text(self, text: str) -> None:
        self._clock.cancel(self._count_down)
        self._show("", text, text)

    def _count_down(self) -> bool:
        left = self._countdown_ends - self._clock.now()
        self._show_seconds(left)
        return left > 0

    def _show_seconds(self, left: float) -> None:
        seconds = max(0, math.ceil(left))
        face = f"{seconds // 60}:{seconds % 60:02}" if seconds >= 60 else str(seconds)
        if face != self._face or self._number:
            self._show(tr("Starts in"), face, tr("Starts in {time}", time=face))

    def _show(self, heading: str, face: str, text: str, number: int = 0) -> None:
        self._heading, self._face, self._number = heading, face, number
        self.setText(text)
        self.setAccessibleName(tr("Current ball: {ball}", ball=text) if number else text or LETTERS)
        self.update()

    def _roll(self) -> bool:
        self.update()
        return self._clock.now() < self._rolled_at + _ROLL_SECONDS

    def paintEvent(self, event: QPaintEvent) -> None:
        to_go = max(0.0, 1 - (self._clock.now() - self._rolled_at) / _ROLL_SECONDS) ** 3
        radius = min(self.width(), self.height()) * 0.46
        colour = ball_colour(self._number) if self._number else painting.darker(THEME.trim, 0.12)
        middle = QPointF()
        with painting.smooth_painter(self) as painter:
            painter.translate(QRectF(self.rect()).center())
            painter.scale(1 - to_go * 0.6, 1 - to_go * 0.6)
            halo = ((0.85, painting.faded(colour, 0.8)), (1, painting.faded(colour, 0)))
            painter.setBrush(painting.outward(middle, radius * 1.085, *halo))
            painter.drawEllipse(middle, radius * 1.085, radius * 1.085)
            draw_sphere(painter, middle, radius, colour)
            paper = ((0.5, "white"), (1, "#c9ccd8"))
            painter.setBrush(
                painting.outward(QPointF(-radius * 0.2, -radius * 0.25), radius, *paper)
            )
            painter.drawEllipse(middle, radius * 0.7, radius * 0.7)
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.setPen(QPen(painting.faded("white", 0.85), radius * 0.025))
            painter.drawEllipse(middle, radius * 0.765, radius * 0.765)
            gleam = QPen(painting.faded("white", 0.55), radius * 0.06, c=Qt.PenCapStyle.RoundCap)
            painter.setPen(gleam)
            painter.drawArc(
                QRectF(-radius * 0.88, -radius * 0.88, radius * 1.76, radius * 1.76),
                112 * 16,
                36 * 16,
            )
            painter.rotate(-150 * to_go)
            self._paint_words(
                painter, radius, painting.darker(colour, 0.2 if self._number else 0.55)
            )

    def _paint_words(self, painter: QPainter, radius: float, accent: QColor) -> None:
        def area(top: float, width: float, height: float) -> QRectF:
            return QRectF(-radius * width / 2, radius * top, radius * width, radius * height)

        if self._heading:
            size = radius * (0.34 if self._number else 0.15)
            painting.draw_text(
                painter, area(-0.62, 0.85, 0.38), self._heading.upper(), size, accent
            )
            painting.draw_text(
                painter, area(-0.26, 1.12, 0.76), self._face, radius * 0.76, painting.INK
            )
        elif " " not in self._face:
            painting.draw_text(
                painter, area(-0.4, 1.2, 0.8), self._face, radius * 0.34, painting.INK
            )
        else:
            room = area(-0.42, 1.12, 0.84)
            painter.setFont(painting.fitting_font(self._face, room, radius * 0.19))
            painter.setPen(painting.INK)
            painter.drawText(
                room, painting.Align.AlignCenter | Qt.TextFlag.TextWordWrap, self._face
            )


class Board(QLabel):
    """All 75 numbers, a row to each letter, with the called ones lit."""

    def __init__(self) -> None:
        super().__init__()
        self.balls: tuple[int, ...] = ()
        self._picture = painting.Layer(self._paint_board)
        self.setAccessibleName(tr("Called numbers"))

    def show_balls(self, balls: Sequence[int]) -> None:
        self.balls = tuple(balls)
        self.setAccessibleDescription(", ".join(map(ball_name, reversed(self.balls))))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with painting.smooth_painter(self) as painter:
            painter.drawPixmap(0, 0, self._picture.of(self, self.balls))

    def _paint_board(self, painter: QPainter, rect: QRectF) -> None:
        unit = min(rect.width() / 16.5, rect.height() / 5.5)
        painting.draw_plate(painter, rect, THEME.trim, PANEL, unit * 0.09, unit * 0.36)
        grid = painting.inset(rect, unit * 0.25)
        width, height = grid.width() / 16, grid.height() / 5

        def cell(row: int, column: int) -> QRectF:
            return QRectF(grid.left() + column * width, grid.top() + row * height, width, height)

        for row, colour in enumerate(LETTER_COLOURS):
            band = painting.inset(cell(row, 0).united(cell(row, 15)), unit * 0.04)
            painting.fill_rounded(painter, band, unit * 0.18, painting.faded(colour, 0.13))
            tab = painting.inset(cell(row, 0), unit * 0.04)
            face = painting.downward(
                tab, (0, painting.lighter(colour, 0.2)), (1, painting.darker(colour, 0.3))
            )
            painting.fill_rounded(painter, tab, unit * 0.18, face)
            painting.draw_text(painter, tab, LETTERS[row], unit * 0.68, "white")
        for number in BALLS:
            row, column = divmod(number - 1, 15)
            self._paint_number(painter, cell(row, column + 1), number, unit)

    def _paint_number(self, painter: QPainter, cell: QRectF, number: int, unit: float) -> None:
        ink = "#7d8cb3"
        if self.balls[-1:] == (number,):
            painting.draw_bulb(painter, cell.center(), unit * 0.3, THEME.trim, True)
            painter.setBrush(QColor("white"))
            painter.setPen(QPen(QColor(THEME.trim), unit * 0.09))
            painter.drawEllipse(cell.center(), unit * 0.47, unit * 0.47)
            ink = painting.INK
        elif number in self.balls:
            draw_sphere(painter, cell.center(), unit * 0.47, ball_colour(number))
            ink = "white"
        painting.draw_text(painter, cell, str(number), unit * 0.47, ink, bold=number in self.balls)
