"""Plain widgets that several of the host's dialogs have."""

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QSize
from PySide6.QtWidgets import (
    QComboBox,
    QHeaderView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTreeWidget,
)

from luckyqt.bingo.game.cards import VARIANTS, Variant
from luckyqt.language import tr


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
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setRootIsDecorated(False)
        self.setAlternatingRowColors(True)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.setItemDelegate(_Roomy(self))


class _Roomy(QStyledItemDelegate):
    def sizeHint(
        self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> QSize:
        return super().sizeHint(option, index) + QSize(16, 8)
