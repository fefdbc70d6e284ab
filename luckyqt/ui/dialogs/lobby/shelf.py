"""The lobby's grid of cards, of which one is selected."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QGridLayout, QScrollArea, QWidget

from luckyqt.ui.dialogs.lobby.cards import Card


class Shelf(QScrollArea):
    """The arrow keys move the selection, and Tab leaves it where it is."""

    selection_changed = Signal()
    chosen = Signal(str)
    menu_wanted = Signal(QPoint)

    def __init__(self, columns: int) -> None:
        super().__init__(widgetResizable=True)
        self._columns = columns
        self.cards: dict[str, Card] = {}
        self.selected: Card | None = None
        self.setFrameShape(QScrollArea.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setWidget(inside := QWidget())
        self._grid = QGridLayout(inside)
        self._grid.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.verticalScrollBar().rangeChanged.connect(self._show_the_selected)

    def add(self, card: Card) -> None:
        self._grid.addWidget(card, *divmod(len(self.cards), self._columns))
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
            self._grid.removeWidget(card)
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
            self._grid.activate()
            self.ensureWidgetVisible(self.selected, 0, 6)
