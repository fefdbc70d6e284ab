"""A grid of texts that are fetched only as they come into view."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import (
    QAbstractTableModel,
    QItemSelectionModel,
    QModelIndex,
    QObject,
    QPersistentModelIndex,
    Qt,
)
from PySide6.QtWidgets import QHeaderView, QTableView

_Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_DISPLAY = Qt.ItemDataRole.DisplayRole.value
_ROWS_MEASURED, _PADDING = 40, 14
_NARROWEST, _WIDEST = 44, 150
_COLUMNS_MEASURED = 60


class TextTable(QTableView):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self._texts = _Texts(self)
        self.setModel(self._texts)
        for header in (self.horizontalHeader(), self.verticalHeader()):
            # A header would otherwise visit every selected cell each time that it is painted.
            header.setSelectionModel(QItemSelectionModel(self._texts, header))
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 6)
        self.horizontalHeader().setDefaultSectionSize(_NARROWEST)

    def fill(
        self, across: Sequence[str], down: Sequence[object], text: Callable[[int, int], str]
    ) -> None:
        """`across` and `down` are the headings, and `text` takes a row and a column."""
        self._texts.fill(across, down, text)
        width = self.fontMetrics().horizontalAdvance
        for column, heading in enumerate(across[:_COLUMNS_MEASURED]):
            texts = {text(row, column) for row in range(min(len(down), _ROWS_MEASURED))}
            needed = max(map(width, {heading, *texts})) + _PADDING
            self.setColumnWidth(column, max(_NARROWEST, min(needed, _WIDEST)))


class _Texts(QAbstractTableModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._across: Sequence[str] = ()
        self._down: Sequence[object] = ()
        self._text: Callable[[int, int], str] = lambda row, column: ""

    def fill(
        self, across: Sequence[str], down: Sequence[object], text: Callable[[int, int], str]
    ) -> None:
        self.beginResetModel()
        self._across, self._down, self._text = across, down, text
        self.endResetModel()

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self._down)

    def columnCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self._across)

    def data(self, index: _Index, role: int = _DISPLAY) -> object:
        return self._text(index.row(), index.column()) if role == _DISPLAY else None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> object:
        if role != _DISPLAY:
            return None
        headings = self._across if orientation == Qt.Orientation.Horizontal else self._down
        return str(headings[section]) if section < len(headings) else None
