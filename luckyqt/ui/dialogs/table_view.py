"""Shows a report's `ReportTable`, which may have many thousands of rows."""

from functools import cached_property

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt
from PySide6.QtGui import QFont, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from luckyqt.reports.entries import text_and_interval
from luckyqt.reports.tables import ReportTable

_Index = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole
_ROOT = QModelIndex()
_ROWS_MEASURED, _PADDING = 300, 6


class TableView(QTableView):
    def __init__(self, table: ReportTable) -> None:
        super().__init__()
        self.table = table
        self.setModel(_Model(table, self))
        self.setAccessibleName(table.title)
        self.setAlternatingRowColors(True)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        lines = 2 if table.has_intervals else 1
        self.verticalHeader().setDefaultSectionSize(lines * self.fontMetrics().height() + 8)
        header = self.horizontalHeader()
        header.setHighlightSections(False)
        header.setResizeContentsPrecision(_ROWS_MEASURED)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)

    @cached_property
    def _needs(self) -> list[int]:
        """Measured once it is shown, as only then has it the type of its dialog."""
        header = self.horizontalHeader()
        return [
            max(self.sizeHintForColumn(column) + _PADDING, header.sectionSizeHint(column))
            for column in range(len(self.table.header))
        ]

    def resizeEvent(self, event: QResizeEvent) -> None:
        """The columns share what room is left over."""
        stretch = max(1, self.viewport().width() / sum(self._needs))
        for column, need in enumerate(self._needs):
            self.setColumnWidth(column, int(need * stretch))
        super().resizeEvent(event)


class _Model(QAbstractTableModel):
    def __init__(self, table: ReportTable, parent: QObject) -> None:
        super().__init__(parent)
        self._table, self._bold = table, QFont()
        self._bold.setBold(True)
        align = Qt.AlignmentFlag
        self._alignments = [
            (align.AlignRight if table.is_numeric(column) else align.AlignLeft) | align.AlignVCenter
            for column in range(len(table.header))
        ]

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self._table.rows)

    def columnCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self._table.header)

    def data(self, index: _Index, role: int = _Role.DisplayRole) -> object:
        if role == _Role.DisplayRole:
            entry = self._table.rows[index.row()][index.column()]
            return "\n".join(filter(None, text_and_interval(entry)))
        if role == _Role.FontRole and self._table.is_total(index.row()):
            return self._bold
        return self._alignments[index.column()] if role == _Role.TextAlignmentRole else None

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole
    ) -> object:
        if orientation != Qt.Orientation.Horizontal:
            return None
        if role == _Role.DisplayRole:
            return self._table.header[section]
        return self._alignments[section] if role == _Role.TextAlignmentRole else None
