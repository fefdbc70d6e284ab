"""What is being played for: the pattern, as a picture and in words, and its prize."""

from collections.abc import Collection

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QIcon, QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel

from luckyqt.bingo.cards.bundled_patterns import pattern_title
from luckyqt.bingo.cards.variants import COLUMNS, ROWS, Square, Variant, squares_of
from luckyqt.bingo.game.views import GameView
from luckyqt.bingo.qt.parts.look import PALE, PANEL, THEME, draw_panel, draw_sphere, part
from luckyqt.bingo.qt.parts.words import game_name, goal, stage_name
from luckyqt.language import tr
from luckyqt.widgets import painting

_SHORT_PRIZE = 24


def draw_pattern(
    painter: QPainter, room: QRectF, variant: Variant, lit: Collection[Square]
) -> None:
    rows, columns = ROWS[variant], len(COLUMNS[variant])
    step = min(room.width() / columns, room.height() / rows)
    first = room.center() - QPointF(columns - 1, rows - 1) * step / 2
    for row, column in squares_of(variant):
        colour = THEME.trim if (row, column) in lit else "#1b2c58"
        draw_sphere(painter, first + QPointF(column, row) * step, step * 0.44, colour)


def pattern_icon(variant: Variant, lit: Collection[Square], size: int) -> QIcon:
    picture, rect = painting.blank_pixmap(QSize(size, size), 2), QRectF(0, 0, size, size)
    with painting.smooth_painter(picture) as painter:
        painting.fill_rounded(painter, rect, size * 0.12, painting.faded(PANEL, 1))
        draw_pattern(painter, painting.inset(rect, size * 0.06), variant, lit)
    return QIcon(picture)


def _heading(view: GameView) -> str:
    """While a result is on show, it must not seem to be of this pattern and prize."""
    if view.result and view.phase in ("waiting", "countdown"):
        return tr("Up next · {game}", game=game_name(view))
    if view.result and view.phase == "calling" and not view.result.ends_game:
        return tr("Next stage")
    return game_name(view)


class GoalSign(QLabel):
    def __init__(self) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self._view: GameView | None = None

    def show_view(self, view: GameView | None) -> None:
        """With None, while the host has not said what the game is."""
        self._view = view
        if view and view.phase == "closed":
            self._view = None
            self.setText(tr("Thank you for playing!"))
        else:
            self.setText(f"{_heading(view)}. {goal(view)}" if view else "")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with painting.smooth_painter(self) as painter:
            draw_panel(painter, self)
            if self._view:
                self._paint_goal(painter, self._view)
            else:
                room = QRectF(part(self, 0.08, 0.1, 0.92, 0.9))
                painting.draw_wrapped(painter, room, self.text(), room.height() * 0.2, THEME.trim)

    def _paint_goal(self, painter: QPainter, view: GameView) -> None:
        is_wide = self.width() > self.height() * 1.45
        picture = part(self, *((0.04, 0.26, 0.42, 0.92) if is_wide else (0.08, 0.19, 0.92, 0.58)))
        words = QRectF(
            part(self, *((0.44, 0.24, 0.97, 0.94) if is_wide else (0.05, 0.6, 0.95, 0.96)))
        )
        heading = QRectF(part(self, 0.05, 0.05, 0.95, 0.22 if is_wide else 0.16))
        name = _heading(view).upper()
        painting.draw_wrapped(painter, heading, name, heading.height() * 0.62, THEME.trim)
        # Another of its ways with each ball, so that nobody takes one for the only one.
        example = view.pattern.example(len(view.balls))
        draw_pattern(painter, QRectF(picture), view.plan.variant, example)
        prize_share = 0.9 if len(view.prize) < _SHORT_PRIZE else 1.8
        lines = [
            (pattern_title(view.pattern), 1.0, painting.CREAM),
            (view.prize, prize_share, THEME.trim),
        ]
        lines = [line for line in (*lines, (stage_name(view), 0.6, PALE)) if line[0]]
        unit = words.height() / max(2.0, sum(share for _, share, _ in lines))
        top = words.center().y() - unit * sum(share for _, share, _ in lines) / 2
        for text, share, ink in lines:
            band = QRectF(words.left(), top, words.width(), unit * share)
            painting.draw_wrapped(painter, band, text, unit * min(share, 1) * 0.56, ink)
            top += band.height()
