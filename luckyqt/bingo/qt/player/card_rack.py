"""Several cards, laid out as large as the room allows."""

from collections.abc import Sequence
from math import ceil

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from luckyqt.bingo.qt.card import ASPECT, CardWidget
from luckyqt.bingo.qt.display import THEME
from luckyqt.language import tr
from luckyqt.widgets import painting

_CAPTION = 0.13  # Of the height that each card has.


class CardRack(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.cards: list[CardWidget] = []
        self._captions: Sequence[str] = ()

    def hold(self, cards: Sequence[CardWidget], captions: Sequence[str] = ()) -> None:
        """Replace the cards. There is a caption for each, or for none."""
        for card in self.cards:
            card.hide()
            card.deleteLater()
        self.cards, self._captions = list(cards), captions
        for index, card in enumerate(cards):
            card.setParent(self)
            name = captions[index] if captions else tr("Card {number}", number=index + 1)
            card.setAccessibleName(name)
            card.show()
        self._arrange()
        self.update()

    def _places(self) -> list[QRectF]:
        count = len(self.cards)
        if not count:
            return []
        aspect = ASPECT * (1 - _CAPTION) if self._captions else ASPECT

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
            places.append(painting.inset(place, width * 0.015))
        return places

    def _arrange(self) -> None:
        for card, place in zip(self.cards, self._places(), strict=True):
            caption = place.height() * _CAPTION if self._captions else 0
            card.setGeometry(place.adjusted(0, caption, 0, 0).toRect())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def paintEvent(self, event: QPaintEvent) -> None:
        rect = QRectF(self.rect())
        with painting.smooth_painter(self) as painter:
            if not self.cards:
                painting.fill_rounded(
                    painter, rect, rect.height() * 0.04, painting.faded("black", 0.3)
                )
                words = tr("Your cards will be dealt here")
                painting.draw_text(painter, rect, words, rect.height() * 0.05, painting.CREAM)
            for caption, place in zip(self._captions, self._places(), strict=False):
                size = place.height() * _CAPTION * 0.9
                place.setHeight(size)
                painting.draw_plate(
                    painter, place, THEME.trim, THEME.cabinet, size * 0.08, size * 0.4
                )
                painting.draw_text(
                    painter, painting.inset(place, size * 0.25), caption, size * 0.5, "white"
                )
