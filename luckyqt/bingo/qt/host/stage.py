"""The face of the host's window: it shows a view of the game, and decides nothing."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from luckyqt.bingo.game.cards import BALLS, winning_squares
from luckyqt.bingo.game.views import HostView, Result
from luckyqt.bingo.qt.card import CardWidget
from luckyqt.bingo.qt.display import THEME, BallDisplay, Board
from luckyqt.bingo.qt.host.panels import AddressPanel, PatternPanel, PlayersPanel, part
from luckyqt.language import tr
from luckyqt.widgets import painting
from luckyqt.widgets.button import AMBER, BLUE, GREEN, RED, SLATE, CabinetButton
from luckyqt.widgets.clock import Clock
from luckyqt.widgets.information import InformationArea
from luckyqt.widgets.marquee import Marquee


class HostStage(QWidget):
    def __init__(self, clock: Clock, reduced_motion: Callable[[], bool]) -> None:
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
        self.pattern, self.players, self.joining = PatternPanel(), PlayersPanel(), AddressPanel()
        self.information = InformationArea(THEME.trim)
        self.start = self._button(tr("Start Now"), GREEN, "S")
        self.pause = self._button(tr("Pause"), AMBER, "P")
        self.by_hand = self._button(tr("Call by Hand"), BLUE, "H")
        self.call = self._button(tr("Next Ball"), GREEN, "N")
        self.check = self._button(tr("Check Card"), SLATE, "C")
        self.last = self._button(tr("No More Games"), RED, "G")
        self.next_winner = self._button(tr("Next Winner"), BLUE, "W")
        self.next_winner.clicked.connect(lambda: self._show_winner(self._winner + 1))
        self.next_winner.hide()
        self.buttons = [self.start, self.pause, self.by_hand, self.call, self.check, self.last]
        signs = [self.marquee, self.ball, self.board, self.information]
        for child in (*signs, self.pattern, self.players, self.joining):
            child.setParent(self)

    def _button(self, text: str, colour: str, key: str) -> CabinetButton:
        button = CabinetButton(text, colour, THEME.trim, key)
        button.setParent(self)
        return button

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
        self._offer_buttons(view)
        if view.result != self._result:
            self._result = view.result
            self._show_winner(0)

    def _offer_buttons(self, view: HostView) -> None:
        self.pause.setText(tr("Resume") if view.paused else tr("Pause"))
        self.by_hand.setText(tr("Call by Timer") if view.by_hand else tr("Call by Hand"))
        self.last.setText(tr("More Games") if view.no_more_games else tr("No More Games"))
        for button, enabled in (
            (self.start, view.phase in ("waiting", "countdown")),
            (self.pause, view.phase in ("countdown", "calling") or view.paused),
            (self.call, view.phase == "calling" and view.by_hand and len(view.balls) < len(BALLS)),
            (self.check, view.phase in ("calling", "checking")),
        ):
            if button.hasFocus() and not enabled:  # Or the next press would work its neighbour.
                self.setFocus()
            button.setEnabled(enabled)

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
        self.next_winner.setVisible(len(winners) > 1)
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
        if not self.next_winner.isHidden():
            places[self.information] = (left, 0.8, 0.853, 0.888)
        step = (right - left + 0.004) / len(self.buttons)
        for index, button in enumerate(self.buttons):
            places[button] = (left + index * step, 0.897, left + (index + 1) * step - 0.004, 0.99)
        for widget, place in places.items():
            widget.setGeometry(part(self, *place))

    def paintEvent(self, event: QPaintEvent) -> None:
        with painting.smooth_painter(self) as painter:
            painter.drawPixmap(QRectF(self.rect()).topLeft(), self._backdrop.of(self))
