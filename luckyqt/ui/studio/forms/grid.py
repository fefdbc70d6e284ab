"""A table that works as a spreadsheet does: type into a cell, copy, paste and delete."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, QRect, Qt
from PySide6.QtGui import QColor, QGuiApplication, QKeyEvent, QKeySequence, QPainter, QPalette
from PySide6.QtWidgets import (
    QHeaderView,
    QLineEdit,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from luckyqt.engine.errors import KeyPath, LuckyQtError
from luckyqt.formats.importing.clipboard import cells_of_text, text_of_cells
from luckyqt.formats.keys import Keys
from luckyqt.language import number, tr
from luckyqt.ui.studio.bench import Bench
from luckyqt.ui.studio.forms.inputs import ICON_SIZE, SymbolBox
from luckyqt.ui.studio.forms.labels import Tone, colour_of
from luckyqt.widgets import painting

Index = QModelIndex | QPersistentModelIndex
Place = tuple[int, int]
"""A row and a column."""
Role = Qt.ItemDataRole

ROW_HEIGHT = 30
EDITABLE = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsEditable
_NOWHERE, _PADDING, _LONGEST_HEADER = QModelIndex(), 6, 20
_NOTES_END = 104
"""In a wide cell, so that a note is read with its own text and not with the next column's."""
_GRID_LINES = "QTableView { gridline-color: rgba(128, 128, 128, 90) }"
"""The style's own cannot be seen in a dark palette."""
# As plain numbers, since a screenful of cells asks thousands of times.
_TEXT, _TYPED, _PICTURE = int(Role.DisplayRole), int(Role.EditRole), int(Role.DecorationRole)
_SPOKEN_NOTE = int(Role.AccessibleDescriptionRole)


class GridModel(QAbstractTableModel):
    """A subclass says what each cell holds, and what typing into cells does to the keys."""

    def __init__(self, bench: Bench) -> None:
        super().__init__()
        self.bench = bench
        self.rows = self.columns = 0
        self.faulty: set[Place] = set()

    def read(self) -> tuple[int, int]:
        """Look at the draft again, and return how many rows and columns there are."""
        raise NotImplementedError

    def text(self, row: int, column: int) -> str:
        raise NotImplementedError

    def written(self, keys: Keys, cells: Mapping[Place, str]) -> Keys:
        """Cells may be beyond the grid, when they are pasted."""
        raise NotImplementedError

    def column_title(self, column: int) -> str:
        raise NotImplementedError

    def place_of(self, path: KeyPath) -> Place | None:
        """The cell of a problem."""
        return None

    def takes_symbols(self, column: int) -> bool:
        return False

    def pictured(self, row: int, column: int) -> str:
        return self.text(row, column) if self.takes_symbols(column) else ""

    def row_symbol(self, row: int) -> str | None:
        """If the rows are symbols."""
        return None

    def note(self, row: int, column: int) -> str:
        """Small print after a cell's text."""
        return ""

    def bar(self, row: int, column: int) -> float:
        """From 0 to 1: how much of a cell's width is tinted."""
        return 0

    def has_old_notes(self) -> bool:
        return not self.bench.odds.are_current

    def write(self, title: str, cells: Mapping[Place, str]) -> bool:
        return self.bench.draft.edit(title, lambda keys: self.written(keys, cells))

    def paste(self, top: int, left: int, rows: list[list[str]]) -> None:
        cells = {
            (top + r, left + c): text for r, row in enumerate(rows) for c, text in enumerate(row)
        }
        self.write(tr("Paste"), cells)

    def refresh(self) -> None:
        """With no reset, which would lose the selection and close a cell that is being typed in."""
        rows, columns = self.read()
        if rows != self.rows:
            grows = rows > self.rows
            span = (self.rows, rows - 1) if grows else (rows, self.rows - 1)
            (self.beginInsertRows if grows else self.beginRemoveRows)(_NOWHERE, *span)
            self.rows = rows
            (self.endInsertRows if grows else self.endRemoveRows)()
        if columns != self.columns:
            grows = columns > self.columns
            span = (self.columns, columns - 1) if grows else (columns, self.columns - 1)
            (self.beginInsertColumns if grows else self.beginRemoveColumns)(_NOWHERE, *span)
            self.columns = columns
            (self.endInsertColumns if grows else self.endRemoveColumns)()
        places = (self.place_of(problem.path) for problem in self.bench.odds.checked.problems)
        self.faulty = {place for place in places if place}
        if rows and columns:
            self.dataChanged.emit(self.index(0, 0), self.index(rows - 1, columns - 1))
            self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, columns - 1)
        if rows and self.row_symbol(0) is not None:
            self.headerDataChanged.emit(Qt.Orientation.Vertical, 0, rows - 1)

    def rowCount(self, parent: Index = _NOWHERE) -> int:
        return 0 if parent.isValid() else self.rows

    def columnCount(self, parent: Index = _NOWHERE) -> int:
        return 0 if parent.isValid() else self.columns

    def flags(self, index: Index) -> Qt.ItemFlag:
        return EDITABLE

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role in (_TEXT, _TYPED):
            return self.text(index.row(), index.column())
        if role == _PICTURE and (symbol := self.pictured(index.row(), index.column())):
            return None if (icon := self.bench.pictures.icon(symbol)).isNull() else icon
        if role == _SPOKEN_NOTE:
            return self.note(index.row(), index.column())
        return None

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        place = index.row(), index.column()
        return value == self.text(*place) or self.write(tr("Typing"), {place: str(value)})

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _TEXT) -> Any:
        if role not in (_TEXT, _PICTURE):
            return None
        if orientation == Qt.Orientation.Horizontal:
            return self.column_title(section) if role == _TEXT else None
        symbol = self.row_symbol(section)
        if role == _TEXT:
            return number(section + 1) if symbol is None else symbol[:_LONGEST_HEADER]
        return self.bench.pictures.icon(symbol).pixmap(ICON_SIZE) if symbol else None


class Grid(QTableView):
    def __init__(self, model: GridModel, narrowest_column: int = 64) -> None:
        super().__init__(wordWrap=False, cornerButtonEnabled=False)
        self.setTabKeyNavigation(False)
        self.setStyleSheet(_GRID_LINES)
        self.cells = model
        model.setParent(self)
        self.setModel(model)
        self.setItemDelegate(_Cells(self))
        self.setIconSize(ICON_SIZE)
        self.setSelectionMode(QTableView.SelectionMode.ContiguousSelection)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        across, down = self.horizontalHeader(), self.verticalHeader()
        across.setMinimumSectionSize(narrowest_column)
        across.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        across.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        down.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        down.setDefaultSectionSize(ROW_HEIGHT)
        for header in (across, down):
            header.setHighlightSections(False)

    def chosen(self) -> tuple[range, range]:
        """The rows and the columns that are selected."""
        selection, at = self.selectionModel().selection(), self.currentIndex()
        blocks = [selection.at(block) for block in range(selection.count())]
        if not blocks:
            row, column = max(0, at.row()), max(0, at.column())
            return range(row, row + 1), range(column, column + 1)
        return (
            range(min(b.top() for b in blocks), max(b.bottom() for b in blocks) + 1),
            range(min(b.left() for b in blocks), max(b.right() for b in blocks) + 1),
        )

    def go_to(self, path: KeyPath) -> None:
        self.setFocus()
        if place := self.cells.place_of(path):
            self.setCurrentIndex(self.cells.index(*place))

    def copy(self) -> None:
        rows, columns = self.chosen()
        if self.cells.rows and self.cells.columns:
            texts = ([self.cells.text(row, column) for column in columns] for row in rows)
            QGuiApplication.clipboard().setText(text_of_cells(texts))

    def cut(self) -> None:
        self.copy()
        self.clear()

    def paste(self) -> None:
        rows, columns = self.chosen()
        try:
            texts = cells_of_text(QGuiApplication.clipboard().text())
        except LuckyQtError as error:
            self.cells.bench.draft.refused.emit(str(error))
            return
        if [*map(len, texts)] == [1]:  # One cell fills the selection.
            texts = [texts[0] * len(columns)] * len(rows)
        self.cells.paste(rows[0], columns[0], texts)

    def clear(self) -> None:
        rows, columns = self.chosen()
        self.cells.write(tr("Delete"), {(row, column): "" for row in rows for column in columns})

    def keyPressEvent(self, event: QKeyEvent) -> None:
        keys, is_typing = QKeySequence.StandardKey, self.state() == QTableView.State.EditingState
        for key, act in {keys.Copy: self.copy, keys.Cut: self.cut, keys.Paste: self.paste}.items():
            if event.matches(key):
                act()
                return
        if event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self.clear()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and not is_typing:
            self.edit(self.currentIndex())
        else:
            super().keyPressEvent(event)


class _Cells(QStyledItemDelegate):
    def __init__(self, grid: Grid) -> None:
        super().__init__(grid)
        self._model = grid.cells

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        if not self._model.takes_symbols(index.column()):
            return QLineEdit(parent, frame=False)
        box = SymbolBox(self._model.bench, parent)
        box.activated.connect(lambda: self.commitData.emit(box))
        return box

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        if editor.property("is_filled"):  # New odds must not wipe out what is being typed.
            return
        editor.setProperty("is_filled", True)
        text = self._model.text(index.row(), index.column())
        if isinstance(editor, SymbolBox):
            editor.show_text(text)
            editor.line.selectAll()
        else:
            super().setEditorData(editor, index)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        place = index.row(), index.column()
        if share := self._model.bar(*place):
            bar = option.rect.adjusted(0, 0, -round((1 - share) * option.rect.width()), 0)
            opacity = 0.06 if self._model.has_old_notes() else 0.22
            painter.fillRect(bar, painting.faded(option.palette.highlight().color(), opacity))
        super().paint(painter, option, index)
        if note := self._model.note(*place):
            self._paint_note(painter, option, note, place)
        if place in self._model.faulty:
            box = option.rect.adjusted(1, 1, -1, -1).toRectF()
            painter.save()
            painting.outline_rounded(painter, box, 2, colour_of(Tone.PROBLEM), 2)
            painter.restore()

    def _paint_note(
        self, painter: QPainter, option: QStyleOptionViewItem, note: str, place: Place
    ) -> None:
        is_selected = option.state & QStyle.StateFlag.State_Selected
        colour: QColor = colour_of(Tone.QUIET)
        if is_selected:
            colour = option.palette.color(QPalette.ColorRole.HighlightedText)
        font, cell = option.font, option.rect
        taken = option.fontMetrics.horizontalAdvance(self._model.text(*place)) + _PADDING
        taken += (ICON_SIZE.width() + _PADDING) * bool(self._model.pictured(*place))
        font.setPointSizeF(0.85 * font.pointSizeF())
        painter.save()
        painter.setFont(font)
        painter.setPen(painting.faded(colour, 0.35 if self._model.has_old_notes() else 1))
        needed = taken + _PADDING + painter.fontMetrics().horizontalAdvance(note)
        if needed <= cell.width():
            room = QRect(cell)
            end = min(_NOTES_END, cell.width() * 4 // 5) if self._model.text(*place) else 0
            room.setWidth(max(needed, end))
            painter.drawText(
                room, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, note
            )
        painter.restore()
