"""The face of the player's window: every widget, and where it goes."""

from collections.abc import Callable
from itertools import pairwise

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QLabel, QWidget

from luckyqt.bingo.cards.bundled_patterns import find_pattern
from luckyqt.bingo.cards.paper import paper_card
from luckyqt.bingo.game.evening import MAX_WARNINGS
from luckyqt.bingo.game.views import PlayerView
from luckyqt.bingo.qt.parts import words
from luckyqt.bingo.qt.parts.ball import BallDisplay
from luckyqt.bingo.qt.parts.board import Board
from luckyqt.bingo.qt.parts.card import CardWidget
from luckyqt.bingo.qt.parts.card_rack import CardRack, winning_cards
from luckyqt.bingo.qt.parts.goal import GoalSign
from luckyqt.bingo.qt.parts.look import THEME, Backdrop, Places, draw_panel, part
from luckyqt.bingo.qt.player.join_form import JoinForm
from luckyqt.bingo.qt.player.news import own_result
from luckyqt.language import tr
from luckyqt.widgets import painting
from luckyqt.widgets.clock import Clock
from luckyqt.widgets.information import InformationArea
from luckyqt.widgets.marquee import Marquee


class WarningLamps(QLabel):
    def __init__(self) -> None:
        super().__init__()
        self._lit = 0

    def show_count(self, count: int) -> None:
        self._lit = count
        self.setText(tr("Warnings: {count} of {maximum}.", count=count, maximum=MAX_WARNINGS))

    def paintEvent(self, event: QPaintEvent) -> None:
        size, words_at = self.height(), QRectF(part(self, 0.06, 0, 0.52, 1))
        with painting.smooth_painter(self) as painter:
            draw_panel(painter, self)
            painting.draw_text(
                painter, words_at, tr("Warnings").upper(), size * 0.36, painting.CREAM
            )
            for lamp in range(MAX_WARNINGS):
                spot, lit = QPointF(self.width() * (0.62 + lamp * 0.13), size / 2), lamp < self._lit
                radius = min(size * 0.22, self.width() * 0.05)
                painting.draw_bulb(painter, spot, radius, "#ff3030" if lit else "#555", lit)


class PlayerHall(Backdrop):
    def __init__(
        self,
        form: JoinForm,
        clock: Clock,
        reduced_motion: Callable[[], bool],
        button: Callable[[str], QWidget],
    ) -> None:
        """`button` makes the button of an action."""
        super().__init__()
        self.form, self._sample = form, _sample_card()
        self.marquee = Marquee("", THEME, clock)
        self.information = InformationArea(THEME.trim)
        self.join, self.practice, self.pause = map(button, ("join", "practice", "pause"))
        self.rack, self.winners = CardRack(tr("Your cards will be dealt here")), CardRack()
        self.goal, self.lamps, self.board = GoalSign(), WarningLamps(), Board()
        self.ball = BallDisplay(clock, reduced_motion)
        self.claim, self.auto_mark, self.clear = map(button, ("claim", "auto_mark", "clear"))
        self.adopt(self.marquee, self._sample, form, self.information, self.practice, self.join)
        self.adopt(self.rack, self.winners, self.ball, self.goal, self.lamps, self.board)
        self.adopt(self.clear, self.claim, self.pause, self.auto_mark)

    def show_form(self) -> None:
        self.marquee.setText(words.title_of(PlayerView()))
        self.ball.show_text("")
        self.rack.hold([])
        # The second half of a double click lands on the next page: on nothing, or a dead BINGO.
        self.place(
            {
                self.marquee: (0, 0, 100, 16),
                self._sample: (0, 17, 42, 74),
                self.form: (42, 17, 100, 74),
                self.information: (0, 75, 100, 87),
                self.practice: (18, 87, 48, 100),
                self.join: (48, 87, 82, 100),
            }
        )
        self.form.name.setFocus()

    def show_view(self, view: PlayerView, can_pause: bool) -> None:
        result = own_result(view)
        exhibits = winning_cards(result) if result else []
        self.winners.exhibit(sorted(exhibits, key=lambda shown: shown.card not in view.cards)[:1])
        self.marquee.setText(words.title_of(view))
        self.ball.show_view(view)
        self.board.show_view(view)
        self.goal.show_view(None if view.phase in ("connecting", "queued") else view)
        self.lamps.show_count(view.warnings)
        self.place(self._places_in_play(can_pause))

    def _places_in_play(self, can_pause: bool) -> Places:
        places: dict[QWidget, tuple[float, float, float, float]] = {
            self.marquee: (0, 0, 100, 12),
            self.rack: (0, 12, 59, 87),
            self.ball: (59, 12, 80, 47),
            self.goal: (80, 12, 100, 41),
            self.lamps: (80, 41, 100, 47),
            self.board: (59, 47, 100, 72),
            self.information: (59, 72, 100, 87),
            self.clear: (0, 87, 18, 100),
            self.claim: (18, 87, 66 if can_pause else 82, 100),
            self.auto_mark: (82, 87, 100, 100),
        }
        if can_pause:
            places[self.pause] = (66, 87, 82, 100)
        if self.winners.cards:  # An upright card stands in for the ball, and a ticket the board.
            gives_way = self.ball if self.winners.cards[0].aspect < 1 else self.board
            places[self.winners] = places.pop(gives_way)
        return places

    def deal(self, cards: list[CardWidget]) -> None:
        self.rack.hold(cards)
        squares = [square for card in cards for square in card.squares.values()]
        # Qt orders only what can take the focus, and which square can is always changing.
        policies = [square.focusPolicy() for square in squares]
        for square in squares:
            square.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        for first, second in pairwise(
            [self.clear, *squares, self.claim, self.pause, self.auto_mark]
        ):
            self.setTabOrder(first, second)
        for square, policy in zip(squares, policies, strict=True):
            square.setFocusPolicy(policy)
        if cards:
            cards[0].focus_square()


def _sample_card() -> CardWidget:
    card = paper_card("LUCKY", 7)
    marked = {card[i][i] for i in range(5)} | {card[0][3], card[3][1], card[2][4]}
    sample = CardWidget(card, markable=False)
    sample.setAccessibleName(tr("An example of a winning card"))
    sample.show_marks(marked, find_pattern("line", 75).winning_squares(card, marked))
    return sample
