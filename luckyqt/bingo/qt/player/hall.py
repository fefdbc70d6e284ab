"""The face of the player's window: every widget, and where it goes."""

from collections.abc import Callable
from itertools import pairwise

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from luckyqt.bingo.game.cards import paper_card, winning_squares
from luckyqt.bingo.qt.card import CardWidget
from luckyqt.bingo.qt.display import THEME, BallDisplay, Board
from luckyqt.bingo.qt.player.card_rack import CardRack
from luckyqt.bingo.qt.player.join_form import JoinForm
from luckyqt.bingo.qt.player.status import GoalPanel
from luckyqt.language import tr
from luckyqt.widgets import painting
from luckyqt.widgets.clock import Clock
from luckyqt.widgets.information import InformationArea
from luckyqt.widgets.marquee import Marquee

_Places = dict[QWidget, tuple[float, float, float, float]]
"""Left, top, right and bottom, in hundredths."""
_WIDEST = 1.9


class PlayerHall(QWidget):
    def __init__(
        self,
        form: JoinForm,
        clock: Clock,
        reduced_motion: Callable[[], bool],
        button: Callable[[str], QWidget],
    ) -> None:
        """`button` makes the button of an action."""
        super().__init__()
        self.form = form
        self.marquee = Marquee(tr("Lucky Bingo"), THEME, clock)
        self.information = InformationArea(THEME.trim)
        self.join, self.practice = button("join"), button("practice")
        self.rack, self.goal, self.board = CardRack(), GoalPanel(), Board()
        self.ball = BallDisplay(clock, reduced_motion)
        self.claim, self.auto_mark, self.clear = map(button, ("claim", "auto_mark", "clear"))
        # The second half of a double click lands on the next page: on nothing, or a dead BINGO.
        self._joining: _Places = {
            self.marquee: (0, 0, 100, 16),
            _sample_card(): (0, 17, 42, 74),
            form: (42, 17, 100, 74),
            self.information: (0, 75, 100, 87),
            self.practice: (18, 87, 48, 100),
            self.join: (48, 87, 82, 100),
        }
        self._playing: _Places = {
            self.marquee: (0, 0, 100, 13),
            self.rack: (0, 13, 61, 87),
            self.ball: (61, 13, 83, 43),
            self.goal: (83, 13, 100, 43),
            self.board: (61, 43, 100, 69),
            self.information: (61, 69, 100, 87),
            self.clear: (0, 87, 18, 100),
            self.claim: (18, 87, 82, 100),
            self.auto_mark: (82, 87, 100, 100),
        }
        for widget in self._joining | self._playing:
            widget.setParent(self)
        self._backdrop = painting.Layer(
            lambda p, rect: painting.draw_backdrop(p, rect, THEME.cabinet)
        )
        self.show_page(playing=False)

    def show_page(self, playing: bool) -> None:
        self._places = self._playing if playing else self._joining
        self._arrange()
        for widget in self._joining | self._playing:
            widget.setVisible(widget in self._places)
        # Unless something holds it, the focus falls to a button, for Space to press by mistake.
        (self if playing else self.form.name).setFocus()

    def deal(self, cards: list[CardWidget]) -> None:
        self.rack.hold(cards)
        squares = [square for card in cards for square in card.squares.values()]
        # Qt orders only what can take the focus, and which square can is always changing.
        policies = [square.focusPolicy() for square in squares]
        for square in squares:
            square.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        for first, second in pairwise([self.clear, *squares, self.claim, self.auto_mark]):
            self.setTabOrder(first, second)
        for square, policy in zip(squares, policies, strict=True):
            square.setFocusPolicy(policy)
        if cards:
            cards[0].focus_square()

    def _arrange(self) -> None:
        gap = self.height() * 0.006
        room = painting.inset(QRectF(self.rect()), gap * 2)
        spare = max(0.0, room.width() - room.height() * _WIDEST) / 2
        room.adjust(spare, 0, -spare, 0)
        x, y = room.width() / 100, room.height() / 100
        for widget, (left, top, right, bottom) in self._places.items():
            place = QRectF(left * x, top * y, (right - left) * x, (bottom - top) * y)
            widget.setGeometry(painting.inset(place.translated(room.topLeft()), gap).toRect())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def paintEvent(self, event: QPaintEvent) -> None:
        with painting.smooth_painter(self) as painter:
            painter.drawPixmap(0, 0, self._backdrop.of(self))


def _sample_card() -> CardWidget:
    card = paper_card("LUCKY", 7)
    marked = {card[i][i] for i in range(5)} | {card[0][3], card[3][1], card[2][4]}
    sample = CardWidget(card, markable=False)
    sample.setAccessibleName(tr("An example of a winning card"))
    sample.show_marks(marked, winning_squares(card, marked, "line"))
    return sample
