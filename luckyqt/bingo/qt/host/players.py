"""The host's list of players, with any printed cards that have won below it."""

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRectF, Qt
from PySide6.QtGui import QColor, QKeyEvent, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import (
    QLabel,
    QListWidget,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from luckyqt.bingo.game.evening import MAX_WARNINGS
from luckyqt.bingo.game.views import SeatView
from luckyqt.bingo.qt.parts.look import THEME, draw_panel, part
from luckyqt.language import tr, tr_count
from luckyqt.widgets import painting

_AFTER_NAME = " · "
_MARGINS = 10


class _ShortNames(QStyledItemDelegate):
    """Shortens the name of a row that is too long, though never to nothing."""

    def __init__(self, rows: QListWidget) -> None:
        super().__init__(rows)
        self._viewport = rows.viewport()

    def initStyleOption(
        self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        super().initStyleOption(option, index)
        name, dot, notes = option.text.rpartition(_AFTER_NAME)
        metrics, width = option.fontMetrics, self._viewport.width() - _MARGINS
        room = max(width // 4, width - metrics.horizontalAdvance(dot + notes))
        option.text = metrics.elidedText(name, Qt.TextElideMode.ElideRight, room) + dot + notes


class _PlayerList(QListWidget):
    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text().strip():
            event.ignore()  # Letters are the window's keys, where Qt would search the names.
        else:
            super().keyPressEvent(event)


class PlayersPanel(QLabel):
    def __init__(self, remove: QWidget) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, text=tr("No players yet"))
        self._seats: tuple[SeatView, ...] = ()
        self.list = _PlayerList(self)
        self.list.setUniformItemSizes(True)
        self.list.setAccessibleName(tr("Players"))
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setItemDelegate(_ShortNames(self.list))
        self.list.setStyleSheet(
            f"QListWidget {{ background: #111f45; color: {painting.CREAM} }}"
            "QListWidget { border: 1px solid #111f45 }"
            "QListWidget:focus { border-color: white }"
            f"QListWidget::item:selected {{ background: {THEME.trim}; color: {painting.INK} }}"
            "QScrollBar { background: #111f45; width: 10px }"
            "QScrollBar::handle { background: #7d8cb3; border-radius: 5px; min-height: 16px }"
            "QScrollBar::add-line, QScrollBar::sub-line { height: 0 }"
            "QScrollBar::add-page, QScrollBar::sub-page { background: none }"
        )
        self.remove = remove
        self.remove.setParent(self)
        self.remove.setAccessibleName(tr("Remove the selected player"))

    @property
    def selected(self) -> SeatView | None:
        return self._seats[row] if (row := self.list.currentRow()) >= 0 else None

    def show_seats(self, seats: tuple[SeatView, ...]) -> None:
        if seats == self._seats:
            return
        chosen, scrolled = self.selected, self.list.verticalScrollBar().value()
        self.list.clear()
        self._seats = seats
        self.list.addItems([_describe(seat) for seat in seats])
        for row, seat in enumerate(seats):
            if seat.warnings or not (seat.cards and seat.connected):
                self.list.item(row).setForeground(QColor("#ff9d8a" if seat.warnings else "#9eadd4"))
            if chosen and seat.number == chosen.number:
                self.list.setCurrentRow(row)
        self.list.doItemsLayout()
        self.list.verticalScrollBar().setValue(scrolled)
        heading = tr_count("{count} player", "{count} players", len(seats))
        self.setText(heading if seats else tr("No players yet"))

    def show_paper(self, text: str) -> None:
        if text != self.accessibleDescription():
            self.setAccessibleDescription(text)
            self._arrange()
            self.update()

    def _arrange(self) -> None:
        bottom = 0.78 if self.accessibleDescription() else 0.94
        self.list.setGeometry(part(self, 0.035, 0.23, 0.965, bottom))
        pixels = max(10, min(self.height() * 0.065, self.width() * 0.05))
        self.list.setFont(painting.font_of(pixels, bold=False))
        self.remove.setGeometry(part(self, 0.65, 0.035, 0.97, 0.22))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def paintEvent(self, event: QPaintEvent) -> None:
        heading = QRectF(part(self, 0.05, 0.04, 0.63, 0.21))
        foot, size = QRectF(part(self, 0.04, 0.79, 0.96, 0.97)), self.height()
        with painting.smooth_painter(self) as painter:
            draw_panel(painter, self)
            left = painting.Align.AlignLeft
            painting.draw_text(painter, heading, self.text().upper(), size * 0.08, THEME.trim, left)
            painting.draw_wrapped(
                painter, foot, self.accessibleDescription(), size * 0.06, THEME.trim
            )


def _describe(seat: SeatView) -> str:
    cards = tr_count("{count} card", "{count} cards", seat.cards)
    notes = [cards if seat.cards else tr("waiting")]
    if seat.warnings >= MAX_WARNINGS:
        notes = [tr_count("out after {count} warning", "out after {count} warnings", seat.warnings)]
    elif seat.warnings:
        notes.append(tr_count("{count} warning", "{count} warnings", seat.warnings))
    if not seat.connected:
        notes.append(tr("disconnected"))
    return f"{seat.name}{_AFTER_NAME}{', '.join(notes)}"
