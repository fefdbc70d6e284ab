import multiprocessing

import pytest
from openpyxl import Workbook
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from helpers.gui import click, press_button
from luckyqt.ui.studio.importing import ImportDialog, Imported, Shape
from luckyqt.widgets.clock import ManualClock

MACHINE = Shape(symbols=("cherry", "bell"), lengths=(9, 9, 9), rows=(3, 3, 3))
SHEETS = {
    "Base": [
        ["Base game"],
        [],
        ["Reel 1", "Reel 2", "Reel 3", None, "W1", "W2", "W3"],
        ["Cherry", "Bell", "Plum", None, 5, 1, 2],
        ["Bell", "Cherry", "Bell", None, 1, 7, 2],
        ["Plum", "Bell", "Cherry", None, 3, 1, 4],
    ],
    "Maths": [
        ["Symbol", "3x", "2x", None, "Line", "R1", "R2", "R3"],
        ["CHERRY", 20, 2, None, 1, 2, 2, 2],
        ["plum", 8, "-", None, 2, 1, 2, 3],
    ],
    "Empty": [],
}


class Visit:
    def __init__(self, qtbot, path):
        self.qtbot, self.clock, self.parent, self.taken = qtbot, ManualClock(), QWidget(), []
        qtbot.addWidget(self.parent)
        self.dialog = ImportDialog(path, MACHINE, self.clock, self.parent)
        self.dialog.imported.connect(self.taken.append)
        self.dialog.open()
        self.settle()

    def settle(self):
        def is_idle():
            self.clock.advance(0.02)
            return not self.dialog.reader.is_busy

        self.qtbot.waitUntil(is_idle, timeout=60_000)

    def click_cell(self, row, column, **options):
        grid = self.dialog.grid
        place = grid.visualRect(grid.model().index(row, column)).center()
        click(self.qtbot, grid.viewport(), pos=place, **options)
        self.settle()

    def press(self, widget, *keys, **options):
        for key in keys:
            self.qtbot.keyClick(widget, getattr(Qt.Key, f"Key_{key}"), **options)
        self.settle()

    def type_range(self, text):
        self.dialog.range.selectAll()
        self.qtbot.keyClicks(self.dialog.range, text)
        self.settle()

    def take(self):
        press_button(self.dialog, "Import")
        return self.taken.pop()

    @property
    def problem(self):
        assert not self.dialog.import_button.isEnabled()
        return self.dialog.preview.message.text()


@pytest.fixture
def workbook(tmp_path):
    book = Workbook()
    book.remove(book.active)
    for name, rows in SHEETS.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(tmp_path / "par.xlsx")
    return tmp_path / "par.xlsx"


def test_one_visit_takes_every_part_by_mouse(qtbot, workbook):
    visit = Visit(qtbot, workbook)
    dialog = visit.dialog
    assert (dialog.range.text(), dialog.part.currentText()) == ("A3:C6", "Base strips")
    assert dialog.preview.warnings.text() == "1 symbol is new to the machine: Plum."
    assert visit.take() == Imported(
        reels=[["cherry", "bell", "Plum"], ["bell", "cherry", "bell"], ["Plum", "bell", "cherry"]]
    )
    visit.click_cell(4, 5)
    assert visit.take() == Imported(weights=[[5, 1, 3], [1, 7, 1], [2, 2, 4]])
    visit.press(dialog.sheets, "Down")
    assert visit.take() == Imported(pays={"cherry": {2: 2, 3: 20}, "Plum": {3: 8}})
    visit.click_cell(0, 4)
    visit.click_cell(2, 7, stateKey=Qt.KeyboardModifier.ShiftModifier)
    assert (dialog.range.text(), dialog.top_row.checkedId()) == ("E1:H3", 1)
    press_button(dialog, "Rows count from 0")
    visit.settle()
    assert visit.problem.startswith("H3: row 3 is off the window")
    press_button(dialog, "Rows count from 1")
    visit.settle()
    assert dialog.preview.pictures.isVisible() and dialog.preview.pictures.count() == 2
    assert not dialog.grab().isNull()
    assert visit.take() == Imported(paylines=[[1, 1, 1], [0, 1, 2]])
    assert "Base strips, Base weights, Pays, Paylines" in dialog.status.text()


def test_the_keyboard_is_enough_and_no_stale_preview_is_imported(qtbot, workbook):
    visit = Visit(qtbot, workbook)
    dialog = visit.dialog
    visit.press(dialog.part, "Down", "Down")
    visit.press(dialog.grid, "Down")
    visit.press(dialog.grid, "Down", "Right", "Right", modifier=Qt.KeyboardModifier.ShiftModifier)
    visit.press(dialog.grid, "Return")
    assert visit.taken.pop().free_reels == [
        ["cherry", "bell"],
        ["bell", "cherry"],
        ["Plum", "bell"],
    ]
    visit.type_range("maths!A1:B")
    assert dialog.sheets.currentText() == "Maths"
    qtbot.keyClicks(dialog.range, "2")
    visit.press(dialog.range, "Return")
    assert visit.taken == [] and dialog.isVisible()
    visit.press(dialog.range, "Return")
    assert visit.taken == [Imported(pays={"cherry": {3: 20}})]
    visit.type_range("nonsense")
    assert visit.problem.startswith("“nonsense” is not a range")
    visit.type_range("X90:Z99")
    assert visit.problem.startswith("These cells are empty")
    visit.press(dialog.sheets, "Down")
    assert visit.problem == "This sheet is empty."


def test_a_damaged_file_gets_one_message_and_closing_ends_the_reading(qtbot, tmp_path):
    (path := tmp_path / "bad.xlsx").write_bytes(b"PK\x03\x04 and no more")
    before = {*multiprocessing.active_children()}
    visit = Visit(qtbot, path)
    assert visit.problem.startswith("bad.xlsx: it is damaged")
    press_button(visit.dialog, "Close")
    assert {*multiprocessing.active_children()} <= before
