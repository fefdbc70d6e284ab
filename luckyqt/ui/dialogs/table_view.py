"""Shows a report's `ReportTable`, which may have many thousands of rows."""

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt
from PySide6.QtWidgets import QHeaderView, QTableView

from luckyqt.reports.tables import ReportTable

_Index = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole
_ROOT = QModelIndex()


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
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 8)
        header = self.horizontalHeader()
        header.setHighlightSections(False)
        header.setResizeContentsPrecision(100)
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setMinimumSectionSize(self.fontMetrics().averageCharWidth() * 14)
        header.setStretchLastSection(True)


class _Model(QAbstractTableModel):
    def __init__(self, table: ReportTable, parent: QObject) -> None:
        super().__init__(parent)
        self._table = table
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
            return str(self._table.rows[index.row()][index.column()])
        return self._alignments[index.column()] if role == _Role.TextAlignmentRole else None

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole
    ) -> object:
        if orientation != Qt.Orientation.Horizontal:
            return None
        if role == _Role.DisplayRole:
            return self._table.header[section]
        return self._alignments[section] if role == _Role.TextAlignmentRole else None
