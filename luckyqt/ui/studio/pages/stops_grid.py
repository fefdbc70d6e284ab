"""The grid of stops, in which they are inserted, moved and dragged."""

from collections.abc import Callable

from PySide6.QtCore import QItemSelection, QItemSelectionModel, QMimeData, QPoint, QSize, Qt
from PySide6.QtGui import (
    QDrag,
    QDragEnterEvent,
    QDragLeaveEvent,
    QDragMoveEvent,
    QDropEvent,
    QFocusEvent,
    QKeyEvent,
    QPainter,
    QPaintEvent,
)
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from luckyqt.drafts.strips import Strip, with_strips
from luckyqt.language import tr
from luckyqt.ui.studio.bench import Bench
from luckyqt.ui.studio.forms.grid import ROW_HEIGHT, Grid, Place
from luckyqt.ui.studio.pages.strip_tables import StopsModel

_SYMBOL, _STOPS = "application/x-luckyqt-symbol", "application/x-luckyqt-stops"
_TRAY_ICON = QSize(30, 30)


class StopsGrid(Grid):
    def __init__(self, bench: Bench) -> None:
        self.stops = StopsModel(bench)
        super().__init__(self.stops, narrowest_column=96)
        self._gap: Place | None = None
        """Where a drop would go: above this row."""
        self.setDragDropMode(Grid.DragDropMode.DragDrop)

    def insert(self, symbol: str = "") -> None:
        """Above the selection: this symbol, or else copies of the stops that are selected."""
        rows, columns = self.chosen()
        first = [symbol] if symbol else self.stops.bench.draft.symbols[:1]

        def inserted(strip: Strip) -> Strip:
            copies = Strip.even([]) if symbol else _part(strip, rows)
            return strip.spliced(
                rows.start, rows.start, copies if copies.symbols else Strip.even(first)
            )

        self._edit(tr("Insert"), dict.fromkeys(columns, inserted))

    def shift(self, step: int) -> None:
        """Move the selection up or down by one."""
        rows, columns = self.chosen()
        shortest = min((len(self._strip(reel).symbols) for reel in columns), default=0)
        if rows.start + step >= 0 and rows.stop + step <= shortest >= rows.stop:
            self._move(
                rows, columns, (rows.start - 1 if step < 0 else rows.stop + 1, columns.start)
            )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}.get(Qt.Key(event.key()))
        if step and event.modifiers() & Qt.KeyboardModifier.AltModifier:
            self.shift(step)
        elif event.key() == Qt.Key.Key_Insert and not event.modifiers():
            self.insert()
        else:
            super().keyPressEvent(event)

    def startDrag(self, actions: Qt.DropAction) -> None:
        at = self.currentIndex()
        _drag(self, _STOPS, self.stops.symbol(at.row(), at.column()), self.stops.bench)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        data = event.mimeData()
        event.setAccepted(data.hasFormat(_SYMBOL) or data.hasFormat(_STOPS))

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        super().dragMoveEvent(event)  # It scrolls near the edges.
        self._show_gap(self._gap_at(event.position().toPoint()))
        event.accept()

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        super().dragLeaveEvent(event)
        self._show_gap(None)

    def dropEvent(self, event: QDropEvent) -> None:
        row, reel = self._gap_at(event.position().toPoint())
        self.dragLeaveEvent(QDragLeaveEvent())
        event.accept()
        if event.mimeData().hasFormat(_SYMBOL):
            self._select(range(row, row + 1), range(reel, reel + 1))
            self.insert(bytes(event.mimeData().data(_SYMBOL).data()).decode())
        elif event.source() in (self, None):
            self._move(*self.chosen(), (row, reel))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._gap:
            cell = self.visualRect(self.stops.index(*self._gap))
            with QPainter(self.viewport()) as painter:
                painter.fillRect(cell.x(), cell.y() - 2, cell.width(), 4, self.palette().text())

    def _strip(self, reel: int) -> Strip:
        return self.stops.strips[reel] if reel < len(self.stops.strips) else Strip([], [])

    def _gap_at(self, point: QPoint) -> Place:
        reel, row = self.columnAt(point.x()), self.rowAt(point.y() + ROW_HEIGHT // 2)
        reel = self.stops.columns - 1 if reel < 0 else reel
        length = len(self._strip(reel).symbols)
        return length if row < 0 else min(row, length), reel

    def _show_gap(self, gap: Place | None) -> None:
        self._gap = gap
        self.viewport().update()

    def _move(self, rows: range, columns: range, gap: Place) -> None:
        """Stops of several reels stay on their own, and those of one may go to another."""
        row, target = gap
        if len(columns) == 1 and target != columns.start:
            moved = _part(self._strip(columns.start), rows)
            changes: dict[int, Callable[[Strip], Strip]] = {
                columns.start: lambda strip: strip.spliced(rows.start, rows.stop),
                target: lambda strip: strip.spliced(row, row, moved),
            }
            columns = range(target, target + 1)
        else:
            row = row if row <= rows.start else max(rows.start, row - len(rows))

            def reordered(strip: Strip) -> Strip:
                return strip.spliced(rows.start, rows.stop).spliced(row, row, _part(strip, rows))

            changes = dict.fromkeys(columns, reordered)
        self._edit(tr("Move"), changes)
        self._select(range(row, min(row + len(rows), self.stops.rows)), columns)

    def _edit(self, title: str, changes: dict[int, Callable[[Strip], Strip]]) -> None:
        strips = [self._strip(reel) for reel in range(self.stops.columns)]
        strips = [changes[at](strip) if at in changes else strip for at, strip in enumerate(strips)]
        self.stops.bench.draft.edit(title, lambda keys: with_strips(keys, strips, self.stops.free))

    def _select(self, rows: range, columns: range) -> None:
        first, last = (self.stops.index(rows[end], columns[end]) for end in (0, -1))
        self.setCurrentIndex(first)
        how = QItemSelectionModel.SelectionFlag.ClearAndSelect
        self.selectionModel().select(QItemSelection(first, last), how)


class SymbolTray(QListWidget):
    """The symbols in a row, to be dragged into the grid."""

    def __init__(self, bench: Bench) -> None:
        super().__init__()
        self._bench = bench
        self.setAccessibleName(tr("Symbols to insert"))
        self.setFlow(QListWidget.Flow.LeftToRight)
        self.setIconSize(_TRAY_ICON)
        self.setDragEnabled(True)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.horizontalScrollBar().rangeChanged.connect(self._fit)
        self._fit()

    @property
    def symbol(self) -> str:
        return self._bench.draft.symbols[self.currentRow()]

    def refresh(self) -> None:
        symbols = self._bench.draft.symbols
        while self.count() > len(symbols):
            self.takeItem(len(symbols))
        for at, symbol in enumerate(symbols):
            item = self.item(at) or QListWidgetItem(self)
            item.setIcon(self._bench.pictures.icon(symbol))
            item.setData(Qt.ItemDataRole.AccessibleTextRole, symbol)
            item.setSizeHint(_TRAY_ICON + QSize(8, 8))

    def focusInEvent(self, event: QFocusEvent) -> None:
        """The symbol that Enter would insert is marked, for as long as it would."""
        super().focusInEvent(event)
        self.setCurrentRow(max(0, self.currentRow()), QItemSelectionModel.SelectionFlag.Select)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.clearSelection()

    def startDrag(self, actions: Qt.DropAction) -> None:
        _drag(self, _SYMBOL, self.symbol, self._bench)

    def _fit(self) -> None:
        bar = self.horizontalScrollBar()
        self.setFixedHeight(
            _TRAY_ICON.height() + 12 + bar.sizeHint().height() * (bar.maximum() > 0)
        )


def _part(strip: Strip, rows: range) -> Strip:
    return strip.only(range(rows.start, min(rows.stop, len(strip.symbols))))


def _drag(source: QWidget, kind: str, symbol: str, bench: Bench) -> None:
    data, drag = QMimeData(), QDrag(source)
    data.setData(kind, symbol.encode())
    drag.setMimeData(data)
    drag.setPixmap(bench.pictures.icon(symbol).pixmap(_TRAY_ICON))
    drag.exec(Qt.DropAction.CopyAction)
