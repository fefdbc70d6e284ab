"""The dialog in which a host draws patterns of their own."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass, field

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtWidgets import (
    QFormLayout,
    QHBoxLayout,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QSpinBox,
    QVBoxLayout,
    QWidget,
)

from luckyqt.bingo.cards.bundled_patterns import bundled_patterns
from luckyqt.bingo.cards.patterns import MAX_WAYS, Pattern, Way, free_name, moved, turned
from luckyqt.bingo.errors import BingoError
from luckyqt.bingo.files.own_patterns import own_patterns, save_own_patterns
from luckyqt.bingo.files.toml_files import MAX_PATTERNS
from luckyqt.bingo.game.odds import chances_within, mean_calls
from luckyqt.bingo.game.plans import LONGEST_TEXT
from luckyqt.bingo.game.seats import plain_text
from luckyqt.bingo.qt.parts.goal import pattern_icon
from luckyqt.bingo.qt.planning.editing_dialog import EditingDialog, button_row
from luckyqt.bingo.qt.planning.pattern_grid import PatternGrid
from luckyqt.language import tr
from luckyqt.widgets.dialogs import StandardButton, plain_label, reporting

_ICON = 40


@dataclass
class _Sketch:
    """A pattern that need not be sound yet. It gets its name when it is first saved."""

    title: str
    ways: list[Way] = field(default_factory=lambda: [()])
    need: int = 1
    name: str = ""

    def pattern(self, taken: Collection[str] = ()) -> Pattern:
        title = plain_text(self.title, LONGEST_TEXT)
        if not title:
            raise BingoError(tr("A pattern needs a title."))
        stem = re.sub(r"\W+", "-", title.casefold())[:40].strip("-") or "pattern"
        name = self.name or free_name(stem, taken)
        return Pattern(name, title, 75, tuple(dict.fromkeys(self.ways)), self.need)


class PatternsDialog(EditingDialog):
    def __init__(self, parent: QWidget) -> None:
        """Raises `BingoError` if the file of patterns has been spoilt."""
        stored = own_patterns().values()
        super().__init__(tr("Own Patterns"), parent, StandardButton.Save)
        self._sketches = [_Sketch(p.title, list(p.ways), p.need, p.name) for p in stored]
        self._sketches = self._sketches or [_Sketch(tr("My pattern"))]
        self.list = QListWidget()
        self.list.setAccessibleName(tr("Patterns"))
        self.title, self.grid = QLineEdit(maxLength=LONGEST_TEXT), PatternGrid()
        self.ways = QListWidget()
        self.ways.setAccessibleName(tr("Ways to win"))
        self.ways.setIconSize(QSize(_ICON, _ICON))
        self.ways.setViewMode(QListWidget.ViewMode.IconMode)
        self.ways.setMovement(QListWidget.Movement.Static)
        self.ways.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.ways.setSpacing(2)
        self.need, self.note, self._fields = QSpinBox(minimum=1), plain_label(), QWidget()
        self._lay_out()
        self.list.currentRowChanged.connect(self._show_sketch)
        self.ways.currentRowChanged.connect(self._show_way)
        for edited in (self.title.textEdited, self.grid.edited, self.need.valueChanged):
            edited.connect(self._read)
        self._show_list(0)
        self.mark_as_kept()
        self.resize_within_screen(780, 480)

    def _lay_out(self) -> None:
        left, drawing, columns = QVBoxLayout(), QHBoxLayout(), QHBoxLayout()
        left.addWidget(self.list)
        left.addLayout(button_row({tr("&New"): self._add, tr("De&lete"): self._delete}))
        drawing.addWidget(self.grid)
        drawing.addWidget(self.ways, 1)
        form = QFormLayout(self._fields)
        form.setContentsMargins(0, 0, 0, 0)
        form.addRow(tr("&Title:"), self.title)
        form.addRow(
            plain_label(
                tr("Click the squares that win. Any Turn and Any Place add ways like this one.")
            )
        )
        form.addRow(drawing)
        way_buttons = {
            tr("&Add Way"): lambda: self._add_ways(lambda way: [()]),
            tr("Any T&urn"): lambda: self._add_ways(turned),
            tr("Any &Place"): lambda: self._add_ways(moved),
            tr("&Remove Way"): self._remove_way,
        }
        form.addRow(button_row(way_buttons))
        form.addRow(tr("&Ways needed:"), self.need)
        columns.addLayout(left, 1)
        columns.addWidget(self._fields, 3)
        self.body.addLayout(columns, 1)
        self.body.addWidget(self.note)
        # Room for two lines, so that no button moves when it wraps.
        self.note.ensurePolished()
        self.note.setMinimumHeight(2 * self.note.fontMetrics().lineSpacing() + 2)
        self.note.setAlignment(Qt.AlignmentFlag.AlignTop)

    def content(self) -> object:
        return repr(self._sketches)

    @property
    def _sketch(self) -> _Sketch:
        return self._sketches[self.list.currentRow()]

    def _show_list(self, current: int) -> None:
        with QSignalBlocker(self.list):
            self.list.clear()
            self.list.addItems([sketch.title for sketch in self._sketches])
            self.list.setCurrentRow(min(current, len(self._sketches) - 1))
        self._fields.setEnabled(bool(self._sketches))
        if self._sketches:
            self._show_sketch()
        else:
            self.note.clear()

    def _show_sketch(self) -> None:
        self.title.setText(self._sketch.title)
        self._show_ways(0)

    def _show_ways(self, current: int) -> None:
        sketch = self._sketch
        sketch.need = min(sketch.need, len(sketch.ways))
        with QSignalBlocker(self.ways), QSignalBlocker(self.need):
            self.ways.clear()
            for number, way in enumerate(sketch.ways, 1):
                self.ways.addItem(QListWidgetItem(pattern_icon(75, way, _ICON), str(number)))
            self.ways.setCurrentRow(min(current, len(sketch.ways) - 1))
            self.need.setMaximum(len(sketch.ways))
            self.need.setValue(sketch.need)
        self._show_way()
        self.note.setText(_verdict(sketch))

    def _show_way(self) -> None:
        self.grid.show_way(self._sketch.ways[self.ways.currentRow()])

    def _read(self) -> None:
        sketch, row = self._sketch, self.ways.currentRow()
        sketch.title, sketch.need = self.title.text(), self.need.value()
        sketch.ways[row] = self.grid.way()
        self.list.currentItem().setText(sketch.title)
        self._show_ways(row)

    def _add(self) -> None:
        if len(self._sketches) < MAX_PATTERNS:
            self._sketches.append(_Sketch(tr("My pattern")))
            self._show_list(len(self._sketches))
            self.title.setFocus()
            self.title.selectAll()

    def _delete(self) -> None:
        if self._sketches:
            del self._sketches[row := self.list.currentRow()]
            self._show_list(row)

    def _add_ways(self, from_the_current: Callable[[Way], list[Way]]) -> None:
        ways = list(dict.fromkeys([*self._sketch.ways, *from_the_current(self.grid.way())]))
        if len(ways) > MAX_WAYS:
            self.note.setText(tr("A pattern has 1 to {limit} ways to win.", limit=MAX_WAYS))
            return
        self._sketch.ways = ways
        self._show_ways(len(ways))

    def _remove_way(self) -> None:
        del self._sketch.ways[row := self.ways.currentRow()]
        self._sketch.ways = self._sketch.ways or [()]
        self._show_ways(row)

    def accept(self) -> None:
        patterns: dict[str, Pattern] = {}
        taken = {*bundled_patterns(75), *(sketch.name for sketch in self._sketches)}
        with reporting(self):
            for row, sketch in enumerate(self._sketches):
                try:
                    pattern = sketch.pattern({*taken, *patterns})
                except BingoError:
                    self.list.setCurrentRow(row)
                    raise
                patterns[pattern.name] = pattern
            save_own_patterns(patterns)
            super().accept()


def _verdict(sketch: _Sketch) -> str:
    try:
        pattern = sketch.pattern(bundled_patterns(75))
    except BingoError as error:
        return str(error)
    return tr(
        "One card needs {mean:.1f} calls on average. On the command line it is “{name}”.",
        mean=mean_calls(chances_within(pattern)),
        name=pattern.name,
    )
