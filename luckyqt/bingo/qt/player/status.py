"""How the game stands for one player: in words, and on a panel with the pattern and warnings."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QLabel

from luckyqt.bingo.game.cards import BALLS, PATTERNS
from luckyqt.bingo.game.views import MAX_WARNINGS, PlayerView, Result
from luckyqt.bingo.qt.display import THEME, ball_name, pattern_name
from luckyqt.language import tr, tr_count
from luckyqt.widgets import painting

_MAX_NAMES = 4


def has_won(view: PlayerView) -> bool:
    return view.result is not None and any(w.card in view.cards for w in view.result.winners)


def names_the_ball(view: PlayerView, just_warned: bool) -> bool:
    """Whether the `news` is the newest ball, as it is when there is nothing else to tell."""
    is_held_up = view.reconnecting or view.paused or view.warnings >= MAX_WARNINGS
    return view.phase == "calling" and bool(view.balls) and not (is_held_up or just_warned)


def news(view: PlayerView, just_warned: bool) -> str:
    """What the information area says."""
    if view.result:
        return _outcome(view, view.result)
    if view.reconnecting:
        return tr("The connection dropped. Reconnecting… Your cards and marks are safe.")
    if view.warnings >= MAX_WARNINGS:
        return tr_count(
            "You cried wolf, and are out of this game.",
            "You cried wolf {count} times, and are out of this game.",
            MAX_WARNINGS,
        )
    if just_warned:
        return tr(
            "You cried wolf! That is warning {count}. At {maximum} you are out.",
            count=view.warnings,
            maximum=MAX_WARNINGS,
        )
    if view.paused:
        return tr("The host has paused the game.")
    if names_the_ball(view, just_warned):
        return tr("Call {count}: {ball}", count=len(view.balls), ball=ball_name(view.balls[-1]))
    if view.phase == "calling":
        return tr("Mark your numbers. To win: {pattern}.", pattern=pattern_name(view.pattern))
    return {
        "connecting": tr("Looking for the host…"),
        "queued": tr("You are in the queue for the next game."),
        "countdown": tr("Welcome, {name}! The game is about to start.", name=view.name),
        "checking": tr("Bingo has been called! If you have it too, say so now."),
    }.get(view.phase, tr("Waiting for the host."))


def _outcome(view: PlayerView, result: Result) -> str:
    names = ", ".join(winner.name for winner in result.winners[:_MAX_NAMES])
    if len(result.winners) > _MAX_NAMES:
        names += f" (+{len(result.winners) - _MAX_NAMES})"
    if not names and len(result.balls) < len(BALLS):
        return tr("The host ended the game. Press Clear to play again.")
    if not names:
        return tr("Every ball was called, and nobody claimed a win.")
    if not has_won(view):
        return tr("Bingo for {names}. Press Clear to play again.", names=names)
    if len(result.winners) > 1:
        return tr("BINGO! You share the win: {names}.", names=names)
    return tr("BINGO! You won! Press Clear to play again.")


class GoalPanel(QLabel):
    """The pattern to make, over a lamp for each warning."""

    def __init__(self) -> None:
        super().__init__()
        self._pattern: str | None = None
        self._warnings = 0

    def show_view(self, view: PlayerView) -> None:
        # Until it deals, the host has not said what the pattern is.
        self._pattern, self._warnings = view.pattern if view.cards else None, view.warnings
        text = tr(
            "To win: {pattern}. Warnings: {count} of {maximum}.",
            pattern=pattern_name(view.pattern),
            count=view.warnings,
            maximum=MAX_WARNINGS,
        )
        self.setText(text if view.cards else "")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        rect = QRectF(self.rect())
        width, height = rect.width(), rect.height()
        size = min(height, width * 1.2)
        way = PATTERNS[self._pattern][-1] if self._pattern else frozenset()
        with painting.smooth_painter(self) as painter:
            face = painting.darker(THEME.cabinet, 0.7)
            painting.draw_plate(painter, rect, THEME.trim, face, size * 0.02, size * 0.09)
            title = pattern_name(self._pattern) if self._pattern else tr("Pattern")
            band = QRectF(width * 0.06, height * 0.05, width * 0.88, height * 0.14)
            painting.draw_text(painter, band, title.upper(), size * 0.09, THEME.trim)
            step = size * 0.098
            for row in range(5):
                for column in range(5):
                    spot = QPointF(
                        width / 2 + (column - 2) * step, height * 0.45 + (row - 2) * step
                    )
                    lit = (row, column) in way
                    painting.draw_bulb(
                        painter, spot, step * 0.33, THEME.trim if lit else "#555", lit
                    )
            band.moveTop(height * 0.7)
            painting.draw_text(painter, band, tr("Warnings").upper(), size * 0.07, painting.CREAM)
            for lamp in range(MAX_WARNINGS):
                spot = QPointF(width / 2 + (lamp - 1) * size * 0.16, height * 0.88)
                lit = lamp < self._warnings
                painting.draw_bulb(painter, spot, size * 0.045, "#ff3030" if lit else "#555", lit)
