"""Plain widgets that several of the host's dialogs have."""

from PySide6.QtCore import QEvent, QModelIndex, QObject, QPersistentModelIndex, QSize
from PySide6.QtWidgets import (
    QComboBox,
    QHeaderView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTreeWidget,
)

from luckyqt.bingo.cards.variants import VARIANTS, Variant
from luckyqt.language import tr

_WIDEST_COLUMN = 170


class VariantBox(QComboBox):
    def __init__(self, variant: Variant) -> None:
        super().__init__()
        self.addItems([tr("75, on square cards"), tr("90, on tickets")])
        self.choose(variant)

    @property
    def variant(self) -> Variant:
        return VARIANTS[self.currentIndex()]

    def choose(self, variant: Variant) -> None:
        self.setCurrentIndex(VARIANTS.index(variant))


class Table(QTreeWidget):
    def __init__(self, name: str, header: list[str], wide_column: int) -> None:
        super().__init__()
        self.setHeaderLabels(header)
        self.setAccessibleName(name)
        self.setRootIsDecorated(False)
        self.setAlternatingRowColors(True)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(wide_column, QHeaderView.ResizeMode.Stretch)
        self.setItemDelegate(_Roomy(self))


class _Roomy(QStyledItemDelegate):
    def sizeHint(
        self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> QSize:
        size = super().sizeHint(option, index) + QSize(16, 8)
        return size.boundedTo(QSize(_WIDEST_COLUMN, size.height()))


class _SingleClicks(QObject):
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        return event.type() == QEvent.Type.MouseButtonDblClick


def ignore_double_clicks(button: QObject) -> None:
    """For a button whose second click would do something else that cannot be taken back."""
    button.installEventFilter(_SingleClicks(button))
