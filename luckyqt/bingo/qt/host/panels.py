"""The smaller panels of the host's window. Each places its own parts, so that they scale."""

from PySide6.QtCore import QPoint, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QKeyEvent, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QCheckBox, QLabel, QLineEdit, QListWidget, QWidget

from luckyqt.bingo.game.cards import PATTERNS
from luckyqt.bingo.game.views import MAX_WARNINGS, SeatView
from luckyqt.bingo.qt.display import PANEL, THEME, draw_sphere, pattern_name
from luckyqt.language import tr, tr_count
from luckyqt.widgets import painting
from luckyqt.widgets.button import GREEN, SLATE


def part(whole: QWidget, left: float, top: float, right: float, bottom: float) -> QRect:
    """An area of `whole`, whose edges are given as shares of its size."""
    width, height = whole.width(), whole.height()
    corners = QPointF(left * width, top * height), QPointF(right * width, bottom * height)
    return QRectF(*corners).toRect()


class Panel(QLabel):
    """A plate with its text as a heading."""

    def __init__(self, heading: str = "") -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, text=heading)

    def paintEvent(self, event: QPaintEvent) -> None:
        size, heading = self.height(), QRectF(part(self, 0.05, 0.05, 0.95, 0.22))
        with painting.smooth_painter(self) as painter:
            painting.draw_plate(
                painter, QRectF(self.rect()), THEME.trim, PANEL, size * 0.02, size * 0.08
            )
            painting.draw_text(painter, heading, self.text().upper(), size * 0.095, THEME.trim)


class PatternPanel(Panel):
    def __init__(self) -> None:
        super().__init__()
        self._pattern, self._called = "line", 0

    def show_game(self, game: int, pattern: str, called: int) -> None:
        self._pattern, self._called = pattern, called
        self.setText(tr("Game {number}", number=game))
        self.setAccessibleDescription(tr("Pattern: {name}", name=pattern_name(pattern)))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        room = QRectF(part(self, 0.06, 0.25, 0.95, 0.9))
        step = min(room.height(), room.width() * 0.42) / 5
        first = QPointF(room.left() + step / 2, room.center().y() - step * 2)
        example = PATTERNS[self._pattern][-1]
        words = room.adjusted(step * 5.4, 0, 0, 0)
        with painting.smooth_painter(self) as painter:
            for row, column in PATTERNS["coverall"][0]:
                colour = THEME.trim if (row, column) in example else "#1b2c58"
                draw_sphere(painter, first + QPointF(column, row) * step, step * 0.43, colour)
            name, count = pattern_name(self._pattern), tr("{n} of 75 called", n=self._called)
            painting.draw_text(
                painter, words.translated(0, -step * 0.7), name, step * 1.3, painting.CREAM
            )
            below = words.translated(0, step * 0.9)
            painting.draw_text(painter, below, count, step * 0.8, "#b6c2e2", bold=False)


class _PlayerList(QListWidget):
    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text().strip():
            event.ignore()  # Letters are the window's keys, where Qt would search the names.
        else:
            super().keyPressEvent(event)


class PlayersPanel(Panel):
    def __init__(self, remove: QWidget) -> None:
        super().__init__(tr("No players yet"))
        self._seats: tuple[SeatView, ...] = ()
        self.list = _PlayerList(self)
        self.list.setUniformItemSizes(True)
        self.list.setAccessibleName(tr("Players"))
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setTextElideMode(Qt.TextElideMode.ElideMiddle)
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
            if seat.warnings or seat.queued or not seat.connected:
                self.list.item(row).setForeground(QColor("#ff9d8a" if seat.warnings else "#9eadd4"))
            if chosen and seat.number == chosen.number:
                self.list.setCurrentRow(row)
        self.list.doItemsLayout()
        self.list.verticalScrollBar().setValue(scrolled)
        heading = tr_count("{count} player", "{count} players", len(seats))
        self.setText(heading if seats else tr("No players yet"))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.list.setGeometry(part(self, 0.03, 0.28, 0.97, 0.93))
        self.list.setFont(
            painting.font_of(min(self.height() * 0.08, self.width() * 0.04), bold=False)
        )
        self.remove.setGeometry(part(self, 0.73, 0.035, 0.975, 0.275))


def _describe(seat: SeatView) -> str:
    notes = [tr_count("{count} card", "{count} cards", seat.cards)]
    if seat.warnings >= MAX_WARNINGS:
        notes = [tr_count("out after {count} warning", "out after {count} warnings", seat.warnings)]
    elif seat.warnings:
        notes.append(tr_count("{count} warning", "{count} warnings", seat.warnings))
    if seat.queued:
        notes.append(tr("queued"))
    if not seat.connected:
        notes.append(tr("disconnected"))
    return f"{seat.name} · {', '.join(notes)}"


class ShareSwitch(QCheckBox):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(tr("Share on the local network"), parent)
        self.setAccessibleDescription(tr("The link is not encrypted."))
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def hitButton(self, position: QPoint) -> bool:
        return self.rect().contains(position)

    def paintEvent(self, event: QPaintEvent) -> None:
        size, on = min(self.height(), self.width() * 0.2), self.isChecked()
        track = QRectF(size * 0.1, self.height() / 2 - size * 0.24, size * 0.9, size * 0.48)
        knob = track.center() + QPointF(size * (0.21 if on else -0.21), 0)
        words = QRectF(self.rect()).adjusted(size * 1.14, 0, -size * 0.08, 0)
        lines = (
            (self.text(), -0.2, painting.CREAM, True),
            (self.accessibleDescription(), 0.2, THEME.trim if on else "#b6c2e2", False),
        )
        with painting.smooth_painter(self) as painter:
            if self.hasFocus():
                ring = painting.inset(QRectF(self.rect()), size * 0.03)
                painting.outline_rounded(painter, ring, size * 0.2, "white", size * 0.04)
            painting.fill_rounded(painter, track, size * 0.24, QColor(GREEN if on else SLATE))
            draw_sphere(painter, knob, size * 0.2, painting.CREAM)
            for text, drop, ink, bold in lines:
                line = words.translated(0, size * drop)
                painting.draw_text(
                    painter, line, text, size * 0.27, ink, painting.Align.AlignLeft, bold
                )


class AddressPanel(Panel):
    def __init__(self, copy: QWidget) -> None:
        super().__init__(tr("Join at"))
        self.address = QLineEdit(self, readOnly=True, alignment=painting.Align.AlignCenter)
        self.address.setAccessibleName(tr("Address to share"))
        self.copy = copy
        self.copy.setParent(self)
        self.copy.setAccessibleName(tr("Copy the address"))
        self.share = ShareSwitch(self)
        self.address.setStyleSheet(
            "QLineEdit { background: #111f45; color: white; border: 1px solid #111f45 }"
            "QLineEdit:focus { border-color: white }"
        )

    def show_address(self, address: str, shared: bool) -> None:
        if address != self.address.text():  # Setting it again would drop the selection.
            self.address.setText(address)
            self.address.setCursorPosition(0)
        self.share.setChecked(shared)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.address.setGeometry(part(self, 0.04, 0.28, 0.96, 0.57))
        self.address.setFont(painting.font_of(min(self.height() * 0.16, self.width() * 0.056)))
        self.copy.setGeometry(part(self, 0.72, 0.035, 0.968, 0.275))
        self.share.setGeometry(part(self, 0.03, 0.61, 0.97, 0.93))
