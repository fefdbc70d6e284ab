"""The page of paylines, which are drawn by clicking cells or taken from a standard set."""

from functools import partial
from typing import Any

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QKeyEvent,
    QMouseEvent,
    QPaintEvent,
    QPen,
    QPolygonF,
)
from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from luckyqt.drafts.parts import reads_paylines
from luckyqt.drafts.paylines import set_sizes, standard_lines
from luckyqt.drafts.window_size import paylines_in, reels_in, rows_in
from luckyqt.engine import limits
from luckyqt.engine.errors import KeyPath, LuckyQtError
from luckyqt.formats.keys import Keys, value_at, with_value
from luckyqt.language import tr, tr_count
from luckyqt.ui.studio.bench import Bench
from luckyqt.ui.studio.forms.form import in_words
from luckyqt.ui.studio.forms.labels import Text, Tone, sentence
from luckyqt.ui.studio.pages.page import Page, button
from luckyqt.ui.studio.payline_pictures import PaylinePictures
from luckyqt.widgets import painting
from luckyqt.widgets.actions.local_keys import on_delete

_HIGHEST, _LARGEST_CELL = 360, 110


class LineBoard(QWidget):
    """The window, with one payline across it."""

    picked = Signal(int, int)
    """With a reel and a row."""

    def __init__(self) -> None:
        super().__init__()
        self.line: list[Any] = []
        self.reels, self.rows, self._reel = 0, 1, 0
        self.setMaximumHeight(_HIGHEST)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName(tr("The payline. The arrow keys pick a reel and move the line."))

    def cell(self, reel: int, row: int) -> QRectF:
        side = min(_LARGEST_CELL, self.width() / max(1, self.reels), self.height() / self.rows)
        left, top = (self.width() - side * self.reels) / 2, (self.height() - side * self.rows) / 2
        return QRectF(left + reel * side, top + row * side, side, side)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for reel in range(self.reels):
            for row in range(self.rows):
                if self.cell(reel, row).contains(event.position()):
                    self._reel = reel
                    self.picked.emit(reel, row)
        self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, row = Qt.Key(event.key()), value_at(self.line, (self._reel,))
        if across := {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}.get(key):
            self._reel = (self._reel + across) % max(1, self.reels)
            self.update()
        elif down := {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}.get(key):
            row = row if row in range(self.rows) else 0
            self.picked.emit(self._reel, max(0, min(row + down, self.rows - 1)))
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        ink, accent = self.palette().text().color(), self.palette().highlight().color()
        self._reel, points = min(self._reel, max(0, self.reels - 1)), list[QPointF]()
        with painting.smooth_painter(self) as painter:
            for reel in range(self.reels):
                for row in range(self.rows):
                    cell, is_on = self.cell(reel, row), value_at(self.line, (reel,)) == row
                    fill = accent if is_on else painting.faded(ink, 0.1)
                    painting.fill_rounded(painter, painting.inset(cell, 3), 6, fill)
                    points += [cell.center()] * is_on
            if self.hasFocus():
                column = self.cell(self._reel, 0) | self.cell(self._reel, self.rows - 1)
                painting.outline_rounded(painter, painting.inset(column, 1), 7, ink, 1.5)
            painter.setPen(QPen(ink, 3, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin))
            painter.drawPolyline(QPolygonF(points))
            painter.setBrush(ink)
            for point in points:
                painter.drawEllipse(point, 3, 3)


class PaylinesPage(Page):
    def __init__(self, bench: Bench, title: str) -> None:
        super().__init__(
            bench, title, tr("Pick a line below, and click the cells that it runs through.")
        )
        self.board, self.list = LineBoard(), PaylinePictures()
        self.summary, self.problems = Text(), Text(tone=Tone.PROBLEM)
        self.sets = QPushButton(tr("&Standard Sets"))
        self.remove = button(tr("&Remove"), self._remove)
        self._menu = QMenu(self.sets)
        self._menu.aboutToShow.connect(self._offer_sets)
        self.sets.setMenu(self._menu)
        for widget in (self.sets, button(tr("&Add Line"), self._add), self.remove):
            self.top.addWidget(widget)
        self.add_filler(self.board, 130, 4)
        self.column.addWidget(self.problems)
        self.column.addWidget(self.summary)
        self.add_filler(self.list, 90, 5)
        self.list.currentRowChanged.connect(self._show_line)
        self.board.picked.connect(self._pick)
        on_delete(self.list, self.remove.click)

    @property
    def _lines(self) -> list[list[Any]]:
        return paylines_in(self.draft.keys)

    def refresh(self) -> None:
        keys, row = self.draft.keys, self.list.currentRow()
        self.board.reels, self.board.rows = reels_in(keys), rows_in(keys)
        self.list.fill(self._lines, [rows_in(keys)] * max(1, reels_in(keys)))
        self.list.setCurrentRow(max(0, min(row, len(self._lines) - 1)))
        self.remove.setEnabled(len(self._lines) > 1)
        self.summary.setText(" ".join(self._remarks()))
        self._show_line()
        self.problems.say(
            in_words(
                tr("Line {n}: {cause}", n=int(p.path[1]) + 1, cause=p.cause)
                if p.path[1:]
                else sentence(p.cause)
                for p in self.bench.odds.problems_under(("paylines",))
            )
        )

    def go_to(self, path: KeyPath) -> None:
        self.board.setFocus()
        if path[1:]:
            self.list.setCurrentRow(int(path[1]))

    def _remarks(self) -> list[str]:
        keys, lines = self.draft.keys, self._lines
        remarks = [tr_count("{count} line.", "{count} lines.", len(lines))]
        if not reads_paylines(keys, self.draft.kinds):
            remarks.append(tr("No rule of this machine pays along them."))
        elif "cost" in keys:
            remarks.append(tr("A bet costs the same however many there are: see Machine."))
        else:
            remarks.append(tr("A bet costs one credit for each."))
        for at, line in enumerate(lines):
            if line in lines[:at]:
                twins = {"one": lines.index(line) + 1, "other": at + 1}
                return [
                    *remarks,
                    tr("Lines {one} and {other} are the same, and both pay.", **twins),
                ]
        return remarks

    def _show_line(self) -> None:
        self.board.line = value_at(self._lines, (max(0, self.list.currentRow()),)) or []
        self.board.update()

    def _write(self, title: str, lines: list[list[Any]]) -> bool:
        def written(keys: Keys) -> Keys:
            if len(lines) > max(limits.MAX_PAYLINES, len(self._lines)):
                most = limits.MAX_PAYLINES
                raise LuckyQtError(tr("A machine has at most {limit} paylines.", limit=most))
            return keys if lines == self._lines else with_value(keys, ("paylines",), lines)

        return self.draft.edit(title, written)

    def _pick(self, reel: int, row: int) -> None:
        line = [*self.board.line, *[row] * self.board.reels][: self.board.reels]
        place = (max(0, self.list.currentRow()),)
        self._write(tr("Change"), with_value(self._lines, place, with_value(line, (reel,), row)))

    def _add(self) -> None:
        lines, standard = self._lines, standard_lines(self.board.reels, self.board.rows)
        unused = next((line for line in standard if line not in lines), standard[0])
        if self._write(tr("Add"), [*lines, unused]):
            self.go_to(("paylines", len(lines)))

    def _remove(self) -> None:
        self._write(tr("Remove"), with_value(self._lines, (self.list.currentRow(),), None))

    def _offer_sets(self) -> None:
        self._menu.clear()
        standard = standard_lines(self.board.reels, self.board.rows)
        for size in set_sizes(len(standard)):
            title = tr_count("{count} line", "{count} lines", size)
            self._menu.addAction(title, partial(self._write, tr("Standard Set"), standard[:size]))
