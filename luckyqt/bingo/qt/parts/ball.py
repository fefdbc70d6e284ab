"""The newest ball, or in its place the countdown or a word."""

import math
from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QLabel

from luckyqt.bingo.cards.variants import LETTERS, Variant, ball_name, column_of, letter
from luckyqt.bingo.game.views import GameView
from luckyqt.bingo.qt.parts.look import THEME, column_colour, draw_sphere
from luckyqt.language import tr
from luckyqt.widgets import painting
from luckyqt.widgets.clock import Clock

_ROLL_SECONDS = 0.4


class BallDisplay(QLabel):
    """One large ball. It is a label so that screen readers can read what is on it."""

    def __init__(self, clock: Clock, reduced_motion: Callable[[], bool]) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self._clock, self._reduced_motion = clock, reduced_motion
        self._number = self._column = 0
        self._heading = self._face = ""
        self._rolled_at = -math.inf
        self._countdown_ends = 0.0
        self.show_text("")

    def show_view(self, view: GameView) -> None:
        if view.phase == "countdown" and view.seconds_left is not None:
            self.show_countdown(view.seconds_left, not view.paused)
        elif view.balls:
            self._show_ball(view.balls[-1], view.plan.variant)
        else:
            words = {"closed": tr("Closed"), "queued": tr("Queued")}
            self.show_text(words.get(view.phase, tr("Ready")))

    def _show_ball(self, number: int, variant: Variant) -> None:
        self._clock.cancel(self._count_down)
        if number != self._number and not self._reduced_motion():
            self._rolled_at = self._clock.now()
            self._clock.every_frame(self, self._roll)
        self._column = column_of(number, variant)
        self._show(letter(number, variant), str(number), ball_name(number, variant), number)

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
        colour = column_colour(self._column) if self._number else painting.darker(THEME.trim, 0.12)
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
        elif self._number:
            painting.draw_text(
                painter, area(-0.5, 1.25, 1), self._face, radius * 0.85, painting.INK
            )
        else:
            painting.draw_wrapped(
                painter, area(-0.4, 1.2, 0.8), self._face, radius * 0.34, painting.INK
            )
