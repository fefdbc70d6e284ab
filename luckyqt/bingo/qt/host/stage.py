"""The face of the host's window: it shows a view of the game, and decides nothing."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from luckyqt.bingo.game.views import HostView
from luckyqt.bingo.qt.host.joining import JoiningPanel
from luckyqt.bingo.qt.host.players import PlayersPanel
from luckyqt.bingo.qt.parts import words
from luckyqt.bingo.qt.parts.ball import BallDisplay
from luckyqt.bingo.qt.parts.board import Board
from luckyqt.bingo.qt.parts.card_rack import CardRack, winning_cards
from luckyqt.bingo.qt.parts.fields import ignore_double_clicks
from luckyqt.bingo.qt.parts.goal import GoalSign
from luckyqt.bingo.qt.parts.look import THEME, Backdrop, Places
from luckyqt.widgets.clock import Clock
from luckyqt.widgets.information import InformationArea
from luckyqt.widgets.marquee import Marquee


class HostStage(Backdrop):
    def __init__(
        self, clock: Clock, reduced_motion: Callable[[], bool], button: Callable[[str], QWidget]
    ) -> None:
        """`button` makes the button of an action."""
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self._view, self._winner = HostView(), 0
        self.marquee = Marquee("", THEME, clock)
        self.ball, self.board = BallDisplay(clock, reduced_motion), Board()
        self.goal, self.winner = GoalSign(), CardRack()
        self.players, self.joining = PlayersPanel(button("remove")), JoiningPanel(button("copy"))
        self.information = InformationArea(THEME.trim)
        self.buttons = [button(id) for id in ("start", "pause", "by_hand", "call", "check", "last")]
        for each in self.buttons:
            ignore_double_clicks(each)
        self.next_winner = button("next_winner")
        self.adopt(*self.buttons, self.next_winner, self.marquee, self.ball, self.board, self.goal)
        self.adopt(self.winner, self.information, self.players, self.joining)

    def show_view(self, view: HostView) -> None:
        if view.result != self._view.result:
            self._winner = 0
        self._view = view
        self.marquee.setText(words.title_of(view))
        for widget in (self.ball, self.board, self.joining):
            widget.show_view(view)
        self.goal.show_view(view)
        self.players.show_seats(view.seats)
        self._show_winner()

    def show_next_winner(self) -> None:
        self._winner += 1
        self._show_winner()
        self.information.say(" ".join(card.accessibleName() for card in self.winner.cards))

    def _show_winner(self) -> None:
        cards = winning_cards(self._view.result) if self._view.result else []
        self.winner.exhibit([cards[self._winner % len(cards)]] if cards else [])
        self.place(self._places_with(len(cards)))

    def _places_with(self, winners: int) -> Places:
        places: dict[QWidget, tuple[float, float, float, float]] = {
            self.marquee: (0, 0, 100, 11),
            self.ball: (0, 11, 31, 54),
            self.goal: (0, 54, 31, 80),
            self.board: (31, 11, 100, 47),
            self.players: (31, 47, 62, 80),
            self.joining: (62, 47, 100, 80),
            self.information: (0, 80, 86 if winners > 1 else 100, 90),
        }
        step = 100 / len(self.buttons)
        for index, button in enumerate(self.buttons):
            places[button] = (index * step, 90, (index + 1) * step, 100)
        if winners > 1:
            places[self.next_winner] = (86, 80, 100, 90)
        if winners:  # The card takes the ball's place, and the next countdown runs below it.
            places[self.winner] = (0, 11, 31, 58)
            places[self.ball], places[self.goal] = (0, 58, 9, 80), (9, 58, 31, 80)
        return places
