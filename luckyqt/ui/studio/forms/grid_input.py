"""A grid as a field of a form, as high as its rows."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QPushButton, QSpinBox, QVBoxLayout

from luckyqt.drafts.fields import Field, Sort
from luckyqt.engine import limits
from luckyqt.engine.errors import KeyPath, Problem
from luckyqt.language import tr
from luckyqt.ui.studio.bench import Bench
from luckyqt.ui.studio.forms.grid import ROW_HEIGHT, Grid
from luckyqt.ui.studio.forms.inputs import WIDEST_FIELD, Input, calm
from luckyqt.ui.studio.forms.labels import Text, Tone
from luckyqt.ui.studio.forms.tables import KeyModel, PaysModel

_MOST_ROWS_SHOWN, _NARROWEST_COLUMN = 14, 92


class GridInput(Input):
    def __init__(self, model: KeyModel) -> None:
        super().__init__(model.bench, model.path, model.field)
        self.grid, self.column = Grid(model, _NARROWEST_COLUMN), QVBoxLayout()
        self.is_wide = model.field.sort in (Sort.PAYS, Sort.RECORDS)
        self.grid.verticalHeader().setVisible(self.is_wide)
        if model.field.sort in (Sort.BY_COUNT, Sort.BY_SYMBOL):
            self.grid.setMaximumWidth(WIDEST_FIELD)
        self.column.addWidget(self.grid)
        self.row.addLayout(self.column, 1)
        self.row.addStretch()
        self.setFocusProxy(self.grid)
        self.grid.horizontalScrollBar().rangeChanged.connect(self._fit)

    def refresh(self) -> None:
        self.grid.cells.refresh()
        self._fit()

    def go_to(self, path: KeyPath) -> None:
        self.grid.go_to(path)

    def describe(self, problem: Problem) -> str:
        model = self.grid.cells
        if (place := model.place_of(problem.path)) and (symbol := model.row_symbol(place[0])):
            return f"{symbol}: {problem.cause}"
        return super().describe(problem)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        grid, rows = self.grid, min(self.grid.cells.rows, _MOST_ROWS_SHOWN)
        bar, policy = grid.horizontalScrollBar(), Qt.ScrollBarPolicy
        fits = rows == grid.cells.rows
        grid.setVerticalScrollBarPolicy(
            policy.ScrollBarAlwaysOff if fits else policy.ScrollBarAlwaysOn
        )
        edges = grid.horizontalHeader().sizeHint().height() + 2 * grid.frameWidth()
        grid.setFixedHeight(
            rows * ROW_HEIGHT + edges + bar.sizeHint().height() * (bar.maximum() > 0)
        )


class PaysInput(GridInput):
    def __init__(self, bench: Bench, path: KeyPath, field: Field) -> None:
        self._pays = PaysModel(bench, path, field)
        super().__init__(self._pays)
        self.count = QSpinBox(minimum=1, maximum=limits.MAX_REELS * limits.MAX_ROWS, suffix=" ×")
        self.count.setAccessibleName(tr("The count of a new column"))
        calm(self.count)
        add, under = QPushButton(tr("Add Column")), QHBoxLayout()
        add.clicked.connect(self._add_column)
        note = tr("Credits for each unit bet, each with its share of the return.")
        under.addWidget(Text(note, Tone.QUIET), 1)
        under.addWidget(self.count)
        under.addWidget(add)
        self.column.addLayout(under)

    def _add_column(self) -> None:
        count = str(self.count.value())
        self._pays.more_counts.add(count)
        self.refresh()
        self.grid.setFocus()
        self.grid.setCurrentIndex(self._pays.index(0, self._pays.counts.index(count)))
