"""What an experiment found, below its chart: plain words for each machine, or a table."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QGridLayout, QLabel, QSizePolicy, QWidget

from luckyqt.widgets.dialogs import plain_label

_Align = Qt.AlignmentFlag
_LINES_KEPT_FREE = 4


class Findings(QWidget):
    """It keeps room for some lines, so that the chart does not jump as the words change."""

    def __init__(self) -> None:
        super().__init__()
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(4, 0, 4, 0)
        self._grid.setHorizontalSpacing(20)
        self._grid.setVerticalSpacing(2)
        self._cells: list[list[QLabel]] = []
        self._keep_room()

    @property
    def rows(self) -> list[list[str]]:
        return [[cell.text() for cell in row] for row in self._cells]

    def show_rows(self, rows: Sequence[Sequence[str]]) -> None:
        """If there is more than one, the first is the header."""
        if [*map(len, rows)] != [*map(len, self._cells)]:
            self._lay_out(len(rows), len(rows[0]))
        for cells, texts in zip(self._cells, rows, strict=True):
            for cell, text in zip(cells, texts, strict=True):
                cell.setText(text)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._keep_room()

    def _keep_room(self) -> None:
        self.setMinimumHeight(_LINES_KEPT_FREE * self.fontMetrics().lineSpacing())

    def _lay_out(self, rows: int, columns: int) -> None:
        for old in self._cells:
            for column, cell in enumerate(old):
                self._grid.setColumnStretch(column, 0)
                self._grid.removeWidget(cell)
                cell.hide()
                cell.deleteLater()
        self._cells = [[plain_label() for _ in range(columns)] for _ in range(rows)]
        for row, cells in enumerate(self._cells):
            for column, cell in enumerate(cells):
                policy = cell.sizePolicy()
                policy.setHorizontalPolicy(QSizePolicy.Policy.Ignored)
                cell.setSizePolicy(policy)
                cell.setAlignment(
                    _Align.AlignTop
                    | (_Align.AlignRight if rows > 1 and column else _Align.AlignLeft)
                )
                self._grid.addWidget(cell, row, column)
                self._grid.setColumnStretch(column, 3 if rows > 1 and not column else 2)
                cell.show()
                if rows > 1 and not row:
                    bold = QFont()
                    bold.setBold(True)
                    cell.setFont(bold)
