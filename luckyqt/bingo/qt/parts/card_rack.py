"""Several cards, laid out as large as the room allows."""

from collections.abc import Collection, Sequence
from math import ceil
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from luckyqt.bingo.cards.patterns import Pattern
from luckyqt.bingo.cards.variants import Card
from luckyqt.bingo.game.events import Result
from luckyqt.bingo.game.paper_names import shown_winner
from luckyqt.bingo.qt.parts.card import CardWidget
from luckyqt.bingo.qt.parts.look import THEME
from luckyqt.language import tr
from luckyqt.widgets import painting


class Exhibit(NamedTuple):
    """A card to look at, marked with the called balls, and with any win lit."""

    caption: str
    card: Card
    pattern: Pattern
    balls: Collection[int]


def winning_cards(result: Result, names_alone: bool = False) -> list[Exhibit]:
    def caption(name: str) -> str:
        return name if names_alone else tr("Winner: {name}", name=name)

    return [
        Exhibit(caption(shown_winner(winner.name)), winner.card, result.pattern, result.balls)
        for winner in result.winners
    ]


class CardRack(QWidget):
    def __init__(self, when_empty: str = "") -> None:
        super().__init__()
        self.cards: list[CardWidget] = []
        self._when_empty = when_empty
        self._exhibits: Sequence[Exhibit] = []

    def hold(self, cards: Sequence[CardWidget], exhibits: Sequence[Exhibit] = ()) -> None:
        for card in self.cards:
            card.hide()
            card.deleteLater()
        self.cards, self._exhibits = list(cards), list(exhibits)
        for index, card in enumerate(cards):
            card.setParent(self)
            name = exhibits[index].caption if exhibits else tr("Card {number}", number=index + 1)
            card.setAccessibleName(name)
            card.show()
        self._arrange()
        self.update()

    def exhibit(self, exhibits: Sequence[Exhibit]) -> None:
        if list(exhibits) != self._exhibits:
            cards = [CardWidget(exhibit.card, markable=False) for exhibit in exhibits]
            for card, (*_, pattern, balls) in zip(cards, exhibits, strict=True):
                card.show_marks(balls, pattern.winning_squares(card.card, balls))
            self.hold(cards, exhibits)

    @property
    def _caption_share(self) -> float:
        """A caption's height over its card's width. Several cards are small, so theirs is more."""
        if not self._exhibits:
            return 0
        upright, ticket = (0.3, 0.13) if len(self.cards) > 1 else (0.15, 0.09)
        return upright if self.cards[0].aspect < 1 else ticket

    def _places(self) -> list[QRectF]:
        count = len(self.cards)
        if not count:
            return []
        aspect = 1 / (1 / self.cards[0].aspect + self._caption_share)

        def width_with(columns: int) -> float:
            return min(self.width() / columns, self.height() / ceil(count / columns) * aspect)

        columns = max(range(1, count + 1), key=width_with)
        width = width_with(columns)
        height = width / aspect
        top = (self.height() - height * ceil(count / columns)) / 2
        places = []
        for index in range(count):
            row, column = divmod(index, columns)
            left = (self.width() - width * min(columns, count - row * columns)) / 2
            place = QRectF(left + column * width, top + row * height, width, height)
            places.append(painting.inset(place, min(width, height) * 0.015 * (count > 1)))
        return places

    def _arrange(self) -> None:
        for card, place in zip(self.cards, self._places(), strict=True):
            caption = place.width() * self._caption_share
            card.setGeometry(place.adjusted(0, caption, 0, 0).toRect())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def paintEvent(self, event: QPaintEvent) -> None:
        rect = QRectF(self.rect())
        with painting.smooth_painter(self) as painter:
            if self._when_empty and not self.cards:
                shade, size = painting.faded("black", 0.3), rect.height()
                painting.fill_rounded(painter, rect, size * 0.04, shade)
                painting.draw_text(painter, rect, self._when_empty, size * 0.05, painting.CREAM)
            for exhibit, place in zip(self._exhibits, self._places(), strict=False):
                size = place.width() * self._caption_share * 0.9
                place.setHeight(size)
                rim = min(size * 0.08, place.width() * 0.012)
                painting.draw_plate(painter, place, THEME.trim, THEME.cabinet, rim, rim * 5)
                words = place.adjusted(rim * 3, rim, -rim * 3, -rim)
                painting.draw_wrapped(painter, words, exhibit.caption, size * 0.55, "white")
