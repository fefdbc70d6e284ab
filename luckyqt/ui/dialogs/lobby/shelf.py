"""The lobby's grid of cards, of which one is selected."""

import math
from functools import partial

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QScrollArea, QWidget

from luckyqt.ui.dialogs.lobby.cards import CARD_SIZE, Card

_SMALLEST_SCALE, _TALLEST, _FEWEST_PLACES = 0.9, 0.9, 6


class Shelf(QScrollArea):
    """The arrow keys move the selection, and Tab leaves it where it is."""

    selection_changed = Signal()
    chosen = Signal(str)
    menu_wanted = Signal(QPoint)

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._columns, self._expected, self._card_size = 1, 0, CARD_SIZE
        self.cards: dict[str, Card] = {}
        self.selected: Card | None = None
        self.setFrameShape(QScrollArea.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._inside = QWidget()
        self.setWidget(self._inside)
        self._inside.setAutoFillBackground(False)
        self.viewport().setAutoFillBackground(False)

    def expect(self, count: int) -> None:
        """Make room for so many cards, so that none moves while the others come."""
        self._expected = count
        self._lay_out()

    def add(self, card: Card) -> None:
        card.setParent(self._inside)
        self._place(card, len(self.cards))
        self.cards[card.name] = card
        card.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        card.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        card.installEventFilter(self)
        card.focused.connect(partial(self._mark, card))
        card.clicked.connect(partial(self.chosen.emit, card.name))
        card.customContextMenuRequested.connect(partial(self._ask_for_menu, card))
        card.more.clicked.connect(lambda: self._ask_for_menu(card, card.more.geometry().center()))
        card.show()

    def clear(self) -> None:
        for card in self.cards.values():
            card.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        for card in self.cards.values():
            card.hide()
            card.deleteLater()
        self.cards.clear()
        self.selected = None
        self.selection_changed.emit()

    def select(self, card: Card) -> None:
        self._mark(card)
        card.setFocus()
        self._show_the_selected()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(watched, Card) and isinstance(event, QKeyEvent):
            return event.type() == QEvent.Type.KeyPress and self._move(watched, event.key())
        return super().eventFilter(watched, event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._lay_out()

    def _lay_out(self) -> None:
        """All at once and as large as can be or, if they could not be read, in rows that scroll."""

        def scale_with(columns: int) -> float:
            down = height / math.ceil(count / columns) / CARD_SIZE.height()
            return min(width / columns / CARD_SIZE.width(), down)

        count, width, height = max(_FEWEST_PLACES, self._expected), self.width(), self.height()
        columns = max(range(1, count + 1), key=scale_with)
        if scale_with(columns) >= _SMALLEST_SCALE:
            size = QSize(width // columns, height // math.ceil(count / columns))
            size.setHeight(min(size.height(), round(size.width() * _TALLEST)))
        else:
            width -= self.verticalScrollBar().sizeHint().width()
            columns = max(1, int(width / CARD_SIZE.width() / _SMALLEST_SCALE))
            scale = min(1, width / columns / CARD_SIZE.width())
            size = QSize(width // columns, round(CARD_SIZE.height() * scale))
        self._columns, self._card_size = columns, size
        self._inside.resize(width, math.ceil(self._expected / columns) * size.height())
        for index, card in enumerate(self.cards.values()):
            self._place(card, index)
        self._show_the_selected()

    def _place(self, card: Card, index: int) -> None:
        (row, column), size = divmod(index, self._columns), self._card_size
        card.setGeometry(QRect(QPoint(column * size.width(), row * size.height()), size))

    def _move(self, card: Card, key: int) -> bool:
        cards = [*self.cards.values()]
        steps: dict[int, int] = {
            Qt.Key.Key_Left: -1,
            Qt.Key.Key_Right: 1,
            Qt.Key.Key_Up: -self._columns,
            Qt.Key.Key_Down: self._columns,
            Qt.Key.Key_Home: -len(cards),
            Qt.Key.Key_End: len(cards),
        }
        if key in steps:
            self.select(cards[max(0, min(cards.index(card) + steps[key], len(cards) - 1))])
        return key in steps

    def _mark(self, card: Card) -> None:
        self.selected = card
        for own in self.cards.values():
            own.is_selected = own is card
            policy = Qt.FocusPolicy.StrongFocus if own is card else Qt.FocusPolicy.ClickFocus
            own.setFocusPolicy(policy)
            own.update()
        self.selection_changed.emit()

    def _ask_for_menu(self, card: Card, place: QPoint) -> None:
        self._mark(card)
        card.setFocus()
        self.menu_wanted.emit(card.mapToGlobal(place))

    def _show_the_selected(self) -> None:
        if self.selected:
            self.ensureWidgetVisible(self.selected, 0, 0)
