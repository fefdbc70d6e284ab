"""A sheet as a spreadsheet shows it, with a frame round the cells that are read."""

from PySide6.QtCore import QItemSelection, QItemSelectionModel, QRect, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QPen

from luckyqt.formats.importing.requests import SheetText
from luckyqt.formats.strips.area import Area
from luckyqt.formats.strips.cells import cell_name
from luckyqt.language import tr
from luckyqt.ui.studio.importing.tables import TextTable

_FEWEST_COLUMNS, _FEWEST_ROWS = 16, 40
_TINT = 28


class SheetGrid(TextTable):
    picked = Signal(object)
    """With the `Area` that the user has selected."""

    def __init__(self) -> None:
        super().__init__(tr("The sheet’s cells"))
        self.setSelectionMode(TextTable.SelectionMode.ContiguousSelection)
        self._frame: Area | None = None
        self._is_told = False
        self.selectionModel().selectionChanged.connect(self._report)

    def show_sheet(self, sheet: SheetText | None) -> None:
        rows, columns = (sheet.rows, sheet.columns) if sheet else ({}, 0)

        def text(row: int, column: int) -> str:
            return "".join(rows.get(row + 1, "").split("\t", column + 1)[column : column + 1])

        letters = [cell_name(at, 1)[:-1] for at in range(max(columns + 1, _FEWEST_COLUMNS))]
        self._frame = None
        self.fill(letters, range(1, max(max(rows, default=0) + 1, _FEWEST_ROWS) + 1), text)

    def go_to(self, area: Area) -> None:
        """Put the cursor at its first cell, without a signal."""
        area = self._within(area)
        self._is_told = True
        self.selectionModel().setCurrentIndex(
            self.model().index(area.top - 1, area.left),
            QItemSelectionModel.SelectionFlag.ClearAndSelect,
        )
        self._is_told = False

    def frame(self, area: Area | None) -> None:
        self._frame = area and self._within(area)
        self.viewport().update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._frame is None:
            return
        left, top, right, bottom = self._frame
        first, last = (self.model().index(*cell) for cell in ((top - 1, left), (bottom - 1, right)))
        room = self.viewport().rect().adjusted(-4, -4, 4, 4)
        box: QRect = self.visualRect(first).united(self.visualRect(last)).intersected(room)
        colour = self.palette().highlight().color()
        with QPainter(self.viewport()) as painter:
            painter.setPen(QPen(colour, 2))
            colour.setAlpha(_TINT)
            painter.setBrush(colour)
            painter.drawRect(box.adjusted(1, 1, 0, 0))

    def _within(self, area: Area) -> Area:
        column, row = self.model().columnCount() - 1, self.model().rowCount()
        return Area(*map(min, area, (column, row, column, row)))

    def _report(self, *_: QItemSelection) -> None:
        selection = self.selectionModel().selection()
        blocks = [selection.at(at) for at in range(selection.count())]
        if blocks and not self._is_told:
            self.picked.emit(
                Area(
                    min(block.left() for block in blocks),
                    min(block.top() for block in blocks) + 1,
                    max(block.right() for block in blocks),
                    max(block.bottom() for block in blocks) + 1,
                )
            )
