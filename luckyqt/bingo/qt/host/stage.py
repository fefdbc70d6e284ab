"""The face of the host's window: it shows a view of the game, and decides nothing."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from luckyqt.bingo.game.cards import winning_squares
from luckyqt.bingo.game.views import HostView, Result
from luckyqt.bingo.qt.card import CardWidget
from luckyqt.bingo.qt.display import THEME, BallDisplay, Board
from luckyqt.bingo.qt.host.panels import AddressPanel, PatternPanel, PlayersPanel, part
from luckyqt.language import tr
from luckyqt.widgets import painting
from luckyqt.widgets.clock import Clock
from luckyqt.widgets.information import InformationArea
from luckyqt.widgets.marquee import Marquee


class HostStage(QWidget):
    def __init__(
        self, clock: Clock, reduced_motion: Callable[[], bool], button: Callable[[str], QWidget]
    ) -> None:
        """`button` makes the button of an action."""
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self._backdrop = painting.Layer(
            lambda p, rect: painting.draw_backdrop(p, rect, THEME.cabinet)
        )
        self._result: Result | None = None
        self._winner = 0
        self.card: CardWidget | None = None
        self.marquee = Marquee(tr("Lucky Bingo"), THEME, clock)
        self.ball, self.board = BallDisplay(clock, reduced_motion), Board()
        self.pattern = PatternPanel()
        self.players, self.joining = PlayersPanel(button("remove")), AddressPanel(button("copy"))
        self.information = InformationArea(THEME.trim)
        self.buttons = [button(id) for id in ("start", "pause", "by_hand", "call", "check", "last")]
        self.next_winner = button("next_winner")
        signs = [self.marquee, self.ball, self.board, self.information]
        panels = [self.pattern, self.players, self.joining]
        for child in (*self.buttons, self.next_winner, *signs, *panels):
            child.setParent(self)

    def show_view(self, view: HostView) -> None:
        balls = view.result.balls if view.result else view.balls
        self.board.show_balls(balls)
        self.pattern.show_game(view.game, view.pattern, len(view.balls))
        self.players.show_seats(view.seats)
        self.joining.show_address(view.address, view.shared)
        if view.seconds_left is not None:
            self.ball.show_countdown(view.seconds_left, not view.paused)
        elif view.balls:
            self.ball.show_ball(view.balls[-1])
        else:
            self.ball.show_text(tr("Closed") if view.phase == "closed" else tr("Ready"))
        if view.result != self._result:
            self._result = view.result
            self._show_winner(0)

    def show_next_winner(self) -> None:
        self._show_winner(self._winner + 1)

    def _show_winner(self, index: int) -> None:
        if self.card:
            self.card.hide()
            self.card.deleteLater()
        self.card, result = None, self._result
        winners = result.winners if result else ()
        if result and winners:
            self._winner = index % len(winners)
            winner = winners[self._winner]
            self.card = CardWidget(winner.card, markable=False)
            squares = winning_squares(winner.card, result.balls, result.pattern)
            self.card.show_marks(result.balls, squares)
            self.card.setAccessibleName(tr("Winning card of {name}", name=winner.name))
            self.card.setParent(self)
            self.card.show()
            if index:
                self.information.say(self.card.accessibleName())
        title = tr("Lucky Bingo")
        self.marquee.setText(
            tr("{name} wins!", name=winners[self._winner].name) if winners else title
        )
        self._arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        left, split, right = 0.014, 0.325, 0.986
        places: dict[QWidget, tuple[float, float, float, float]] = {
            self.marquee: (left, 0.018, right, 0.13),
            self.ball: (left, 0.138, split - 0.01, 0.592),
            self.board: (split, 0.145, right, 0.53),
            self.pattern: (left, 0.6, split - 0.01, 0.785),
            self.players: (split, 0.545, 0.68, 0.785),
            self.joining: (0.69, 0.545, right, 0.785),
            self.information: (left, 0.8, right, 0.888),
            self.next_winner: (0.86, 0.8, right, 0.888),
        }
        if self.card:  # The card takes the ball's place, and the next countdown runs below it.
            places[self.card] = (left, 0.145, split - 0.01, 0.587)
            places[self.ball] = (left, 0.6, 0.125, 0.785)
            places[self.pattern] = (0.13, 0.6, split - 0.01, 0.785)
        if self._result and len(self._result.winners) > 1:
            places[self.information] = (left, 0.8, 0.853, 0.888)
        step = (right - left + 0.004) / len(self.buttons)
        for index, button in enumerate(self.buttons):
            places[button] = (left + index * step, 0.897, left + (index + 1) * step - 0.004, 0.99)
        for widget, place in places.items():
            widget.setGeometry(part(self, *place))

    def paintEvent(self, event: QPaintEvent) -> None:
        with painting.smooth_painter(self) as painter:
            painter.drawPixmap(QRectF(self.rect()).topLeft(), self._backdrop.of(self))
