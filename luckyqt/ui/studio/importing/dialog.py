"""Ties the sheet, the choices and the preview together."""

from itertools import pairwise
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import (
    QButtonGroup,
    QComboBox,
    QDialogButtonBox,
    QHBoxLayout,
    QLabel,
    QLineEdit,
    QRadioButton,
    QSplitter,
    QVBoxLayout,
    QWidget,
)

from luckyqt.engine.errors import PaytableError, problems_of
from luckyqt.formats.importing.parts import Imported, Part, Shape
from luckyqt.formats.importing.requests import PartFound, PartRequest, SheetRequest, SheetText
from luckyqt.formats.strips.area import Area, parse_range
from luckyqt.formats.strips.sheets import SheetName, find_sheet
from luckyqt.language import tr
from luckyqt.ui.studio.importing.preview import Preview
from luckyqt.ui.studio.importing.reader import FileReader
from luckyqt.ui.studio.importing.sheet_grid import SheetGrid
from luckyqt.widgets.clock import Clock
from luckyqt.widgets.dialogs import Dialog, plain_label

_SECONDS_UNTIL_SLOW = 0.25


def _part_names() -> dict[Part, str]:
    return {
        Part.REELS: tr("Base strips"),
        Part.WEIGHTS: tr("Base weights"),
        Part.FREE_REELS: tr("Free-spin strips"),
        Part.FREE_WEIGHTS: tr("Free-spin weights"),
        Part.PAYS: tr("Pays"),
        Part.PAYLINES: tr("Paylines"),
    }


class ImportDialog(Dialog):
    """Stays open after an import, so that the next part can come from the same file."""

    imported = Signal(object)
    """With an `Imported` that has one part."""

    def __init__(self, path: Path, machine: Shape, clock: Clock, parent: QWidget) -> None:
        super().__init__(tr("Import from {name}", name=path.name), parent)
        self._file_name, self._machine, self._clock = path.name, machine, clock
        self._parts = _part_names()
        self._sheet: str | None = None
        """Once its cells are on show."""
        self._area: Area | None = None
        self._is_typed = self._is_part_chosen = False
        self._top_row: int | None = None
        """Once the user has chosen it."""
        self._taken: Imported | None = None
        self._done: dict[Part, str] = {}
        self._make_widgets()
        self._lay_out()
        self._show_part(Part.REELS)
        self.resize_within_screen(1000, 640)
        self.reader = FileReader(path, clock, self)
        self.reader.answered.connect(self._take_answer)
        self.reader.failed.connect(self._fail)
        self._open_sheet(None)

    def _make_widgets(self) -> None:
        self.sheets = QComboBox(minimumContentsLength=14)
        self.sheets.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.sheets.textActivated.connect(self._choose_sheet)
        self.range = QLineEdit(placeholderText="B2:F60")
        self.range.setMaximumWidth(150)
        self.range.textEdited.connect(self._type_range)
        self.part = QComboBox()
        self.part.addItems([*self._parts.values()])
        self.part.activated.connect(self._choose_part)
        self.grid = SheetGrid()
        self.grid.picked.connect(self._pick)
        self.top_row = QButtonGroup(self)
        for row, text in enumerate([tr("Rows count from &0"), tr("Rows count from &1")]):
            self.top_row.addButton(QRadioButton(text), row)
        self.top_row.idClicked.connect(self._choose_top_row)
        self.preview = Preview()
        self.status = plain_label()
        self.import_button = self.buttons.addButton(
            tr("&Import"), QDialogButtonBox.ButtonRole.ApplyRole
        )
        self.import_button.setDefault(True)
        self.import_button.clicked.connect(self._import)
        # Enter must not close the dialog while there is nothing to import.
        self.buttons.button(QDialogButtonBox.StandardButton.Close).setAutoDefault(False)

    def _lay_out(self) -> None:
        choices = QHBoxLayout()
        fields = {tr("&Sheet:"): self.sheets, tr("&Range:"): self.range, tr("&Holds:"): self.part}
        for text, field in fields.items():
            label = QLabel(text)
            label.setBuddy(field)
            field.setAccessibleName(text.replace("&", "").replace(":", ""))
            choices.addWidget(label)
            choices.addWidget(field)
            choices.addSpacing(10)
        for button in self.top_row.buttons():
            choices.addWidget(button)
        choices.addStretch()
        left = QWidget()
        column = QVBoxLayout(left)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(
            plain_label(tr("Click in a table, or select just the cells that you want."))
        )
        column.addWidget(self.grid, 1)
        halves = QSplitter(childrenCollapsible=False, handleWidth=14)
        halves.addWidget(left)
        halves.addWidget(self.preview)
        halves.setSizes([570, 400])
        self.body.addLayout(choices)
        self.body.addWidget(halves, 1)
        self.body.addWidget(self.status)
        order = [*fields.values(), *self.top_row.buttons(), self.grid]
        order += [self.preview.table, self.preview.pictures, self.import_button]
        for first, second in pairwise(order):
            self.setTabOrder(first, second)
        self.grid.setFocus()

    def _choose_sheet(self, name: str) -> None:
        if name != self._sheet:
            self._area, self._is_typed = None, False
            self.range.clear()
            self._open_sheet(name)

    def _open_sheet(self, name: str | None) -> None:
        self._sheet = None
        self.grid.show_sheet(None)
        self.preview.show_waiting()
        self._offer(None)
        self.reader.ask(SheetRequest(name))

    def _pick(self, area: Area) -> None:
        if self._sheet is not None:
            self._area, self._is_typed = area, False
            self.range.setText(area.name)
            self._read()

    def _type_range(self, text: str) -> None:
        self._area, self._is_typed = None, True
        self.grid.frame(None)
        names = [*map(self.sheets.itemText, range(self.sheets.count()))]
        try:
            named, area = parse_range(text)
            sheet = find_sheet(SheetName(named, "range"), names) if named else None
        except PaytableError as error:
            if self._sheet is not None:
                self.reader.withdraw()
                self._refuse(problems_of(error)[0].cause)
            return
        self._area = area
        if sheet is not None and sheet != self.sheets.currentText():
            self.sheets.setCurrentText(sheet)
            self._open_sheet(sheet)
        else:
            self.grid.go_to(area)
            self._read()

    def _choose_part(self) -> None:
        self._is_part_chosen = True
        self._show_part(self._chosen_part)
        self._read()

    def _choose_top_row(self, row: int) -> None:
        self._top_row = row
        self._choose_part()

    @property
    def _chosen_part(self) -> Part:
        return [*self._parts][self.part.currentIndex()]

    def _show_part(self, part: Part) -> None:
        self.part.setCurrentIndex([*self._parts].index(part))
        for button in self.top_row.buttons():
            button.setVisible(part is Part.PAYLINES)

    def _read(self) -> None:
        if self._sheet is None or self._area is None:
            return
        self._offer(None)
        # The last preview stays for a moment, so that a quick answer does not flicker.
        self._clock.after(self, _SECONDS_UNTIL_SLOW, self._show_if_slow)
        part, may_guess = self._chosen_part, not self._is_part_chosen
        self.reader.ask(
            PartRequest(self._sheet, self._area, self._machine, part, may_guess, self._top_row)
        )

    def _show_if_slow(self) -> None:
        if self.reader.is_busy:
            self.preview.show_waiting()

    def _take_answer(self, answer: SheetText | PartFound) -> None:
        if isinstance(answer, SheetText):
            self._show_sheet(answer)
        else:
            self._show_found(answer)

    def _show_sheet(self, sheet: SheetText) -> None:
        if not self.sheets.count():
            self.sheets.addItems(sheet.sheet_names)
            self.sheets.setEnabled(len(sheet.sheet_names) > 1)
        if sheet.first_table is None:
            self._refuse(sheet.problem)
            return
        self.grid.show_sheet(sheet)
        self._sheet = sheet.name
        if self._is_typed:
            self._type_range(self.range.text())
        else:
            self.grid.go_to(sheet.first_table)
            self._pick(sheet.first_table)

    def _show_found(self, found: PartFound) -> None:
        reading = found.reading
        self.grid.frame(found.area)
        if not self._is_typed:
            self.range.setText(found.area.name)
        self._show_part(found.part)
        if reading.top_row is not None:
            self.top_row.button(reading.top_row).setChecked(True)
        if reading.taken is None:
            self._refuse(reading.problem)
        else:
            self.preview.show_taken(reading.taken, reading.warnings, self._machine)
            self._offer(reading.taken)

    def _fail(self, cause: str) -> None:
        self._refuse(f"{self._file_name}: {cause}")

    def _refuse(self, problem: str) -> None:
        self.preview.show_problem(problem)
        self._offer(None)

    def _offer(self, taken: Imported | None) -> None:
        self._taken = taken
        self.import_button.setEnabled(taken is not None)

    def _import(self) -> None:
        taken, part = self._taken, self._chosen_part
        assert taken
        self._machine, self._is_part_chosen = self._machine.after(taken), False
        self._done[part] = self._parts[part]
        self.status.setText(
            tr(
                "Imported: {parts}. Select another table, or close.",
                parts=", ".join(self._done.values()),
            )
        )
        self.grid.setFocus()
        self._offer(None)
        self.imported.emit(taken)
