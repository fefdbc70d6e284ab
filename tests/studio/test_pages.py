"""The Studio's pages, by clicks and keys."""

import re
from copy import deepcopy

import pytest
from PIL import Image, ImageQt
from PySide6.QtCore import QMimeData, QPoint, Qt
from PySide6.QtGui import QDrag
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QLineEdit

from helpers.gui import button, press_button, texts, top_dialog
from helpers.studio import LEFT, drop

SHIFT = Qt.KeyboardModifier.ShiftModifier


def strips(studio):
    return ["".join(strip) for strip in studio.keys["reels"]]


def pick(opener, title):
    """From the menu of a button, which would wait for the choice if it were clicked."""
    menu = opener.menu()
    menu.popup(QPoint(0, 0))
    (action,) = [action for action in menu.actions() if action.text() == title]
    QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())


def is_faded(label):
    return ImageQt.fromqpixmap(label.grab()).convert("L").getextrema()[0] > 100


def test_the_odds_and_each_pays_share_follow_an_edit_and_look_old_meanwhile(studio):
    grid = studio.turn_to("pays").cards[0].form.inputs["rules", 0, "pays"].grid
    rtp, pays = studio.editor.panel.rtp, grid.cells
    assert (rtp.value.text(), pays.note(0, 1), pays.note(1, 1)) == ("75.00%", "25.00%", "50.00%")
    seen = []
    studio.odds.changed.connect(lambda: seen.append((rtp.value.text(), is_faded(rtp.value))))
    studio.type_in_cell(grid, 0, 1, "24")
    studio.settle()
    assert ("75.00%", True) in seen and seen[-1] == ("87.50%", False)
    assert (rtp.value.text(), rtp.change.text()) == ("87.50%", "+12.50 from 75.00%")
    assert pays.note(0, 1) == "37.50%"

    QApplication.clipboard().setText("Symbol\t3\t2\nC\t6\t1\n")
    studio.press("Ctrl+V")
    assert studio.keys["rules"][0]["pays"]["c"] == {"2": 1, "3": 6}
    studio.turn_to("machine")
    studio.press("Ctrl+Z", "Ctrl+Z")
    assert studio.editor.list.currentItem().text() == "Pays" and pays.text(0, 1) == "16"
    assert not studio.window.isWindowModified()


def test_a_problem_is_marked_at_its_field_and_typing_goes_on(studio):
    form = studio.editor.page.form
    studio.fill_in(line := form.inputs["cost",].line, "2x")
    studio.settle()
    assert form.messages["cost",].text() == "Must be a whole number, not '2x'."
    assert studio.editor.list.item(0).text() == "Machine (1)" and line.hasFocus()
    studio.turn_to("strips")
    studio.press("F5")
    assert line.hasFocus() and not studio.window.tools.trial
    studio.press("End", "Backspace", "Up")
    studio.settle()
    assert not form.messages["cost",].isVisible()
    assert (line.text(), studio.editor.panel.rtp.value.text()) == ("3", "25.00%")
    studio.press("Ctrl+Z", "Ctrl+Z")
    assert line.text() == "" and "cost" not in studio.keys


def test_a_file_with_mistakes_opens_and_is_mended_there(open_studio, file):
    text = file.read_text().replace("rows", "row").replace("3 = 4", "3 = -4")
    file.write_text(text.replace('kind = "lines"', 'kind = "lines"\nwilde = "c"'))
    studio = open_studio(file)
    assert len(studio.odds.checked.problems) == 3
    while studio.odds.checked.problems:
        studio.editor.panel.problems.setCurrentRow(-1)
        studio.press("F8")
        is_a_cell = not hasattr(QApplication.focusWidget(), "selectedText")
        studio.press(*["Del"] if is_a_cell else ["Ctrl+A", "Del"])
        studio.settle()
    assert studio.keys["rules"] == [{"kind": "lines", "pays": {"a": {"3": 16}}}]


def test_symbols_are_added_renamed_pictured_and_removed(studio, tmp_path):
    page = studio.turn_to("symbols")
    press_button(page, "Add Symbol")
    studio.type("A")
    studio.press("Return")
    assert studio.notice == "There is a symbol “a” already." and page.name.text() == "new"
    studio.fill_in(page.name, "d")
    studio.press("Return")
    assert studio.draft.symbols == [*"abcd"] and all("d" in strip for strip in strips(studio))

    Image.new("RGB", (9, 9), "red").save(red := tmp_path / "e.png")
    drop(page.list.viewport(), page.list.visualItemRect(page.list.item(1)).center(), [red])
    drop(page.list.viewport(), page.list.viewport().rect().bottomRight(), [red])
    studio.settle()
    assert studio.keys["symbols"]["b"] == studio.keys["symbols"]["e"] == {"image": "art/e.png"}
    assert page.list.item(1).icon().pixmap(8).toImage().pixelColor(4, 4).name() == "#ff0000"
    (fake := tmp_path / "fake.png").write_text("no picture")
    drop(page.list.viewport(), QPoint(20, 20), [fake])
    studio.settle()
    assert studio.notice.startswith("fake.png: ") and studio.keys["symbols"]["a"] == {}

    studio.click_cell(page.list, 0)
    press_button(page, "Bundled Art…")
    QTest.keyClick(top_dialog(page).list, Qt.Key.Key_Return)
    studio.activate()
    studio.settle()
    assert studio.keys["symbols"]["a"]["image"].endswith(".svg")
    studio.click_cell(page.list, 0)
    studio.press("Del")
    assert [*studio.keys["rules"][0]["pays"]] == ["b"] and "a" not in "".join(strips(studio))


def test_stops_are_typed_inserted_moved_dragged_and_deleted(studio, monkeypatch):
    grid = studio.turn_to("strips").stops
    studio.type_in_cell(grid, 4, 0, "C")
    studio.click_cell(grid, 0, 1)
    studio.press("Ins", "Down", "Down", "Alt+Down")
    studio.click_cell(grid, 1, 2)
    studio.press("Del")
    assert strips(studio) == ["abcbc", "aacbb", "acb"]

    def at(row, reel):
        return grid.visualRect(grid.model().index(row, reel)).topLeft() + QPoint(9, 2)

    def drag(kind, data, row, reel):
        (dragged := QMimeData()).setData(f"application/x-luckyqt-{kind}", data)
        drop(grid.viewport(), at(row, reel), dragged)

    def carry(dragged, action):
        """In place of the window system's part."""
        drop(grid.viewport(), at(4, 0), dragged.mimeData())

    monkeypatch.setattr(QDrag, "exec", carry)
    studio.click_cell(grid, 0, 0)
    studio.click_cell(grid, 1, 0, SHIFT)
    QTest.mousePress(grid.viewport(), LEFT, pos=at(1, 0))
    for row in (2, 3):
        QTest.mouseMove(grid.viewport(), at(row, 0))
    QTest.mouseRelease(grid.viewport(), LEFT, pos=at(4, 0))
    assert strips(studio)[0] == "cbabc"
    studio.click_cell(grid, 2, 0)
    studio.click_cell(grid, 3, 0, SHIFT)
    drag("stops", b"", 1, 2)
    drag("symbol", b"c", 0, 1)
    assert strips(studio) == ["cbc", "caacbb", "aabcb"]


def test_strips_go_to_and_come_from_a_spreadsheet(studio):
    page, clipboard = studio.turn_to("strips"), QApplication.clipboard()
    studio.click_cell(page.stops, 0, 0)
    studio.click_cell(page.stops, 1, 1, SHIFT)
    studio.press("Ctrl+C")
    assert clipboard.text().splitlines() == ["a\ta", "b\tb"]
    rows = ["Reel 1\tReel 2\tReel 3\tReel 4", *["B\ta \tc\ta"] * 3, "a\t\tb\t", "d\t\t\t"]
    clipboard.setText("\r\n".join(f"{at or 'Stop'}\t{row}" for at, row in enumerate(rows)))
    studio.press("Ctrl+V")
    assert strips(studio) == ["bbbad", "aaa", "cccb", "aaa"]
    clipboard.setText("a\n" * 10_001)
    studio.press("Ctrl+V")
    assert "10,000" in studio.notice and len(strips(studio)[0]) == 5


def test_counts_lay_the_strips_out_and_weights_are_written_only_while_uneven(studio):
    page = studio.turn_to("strips")
    studio.press("Alt+C")
    studio.type_in_cell(page.grid, 0, 0, "3")
    assert sorted(strips(studio)[0]) == [*"aaabbc"] and "aa" not in strips(studio)[0] * 2
    assert page.grid.cells.note(0, 0) == "50.0%"
    studio.press("Ctrl+Z", "Alt+W")
    studio.type_in_cell(page.grid, 0, 1, "5")
    assert studio.keys["weights"] == [[1, 1, 1, 1], [5, 1, 1, 1], [1, 1, 1, 1]]
    studio.type_in_cell(page.grid, 2, 1, "-1")
    studio.settle()
    assert page.grid.cells.faulty == {(2, 1)} and page.problems.text().startswith("Reel 2, stop 3")
    studio.press("Ctrl+A", "Del")
    assert "weights" not in studio.keys


def test_paylines_are_drawn_or_chosen(studio):
    page = studio.turn_to("paylines")
    QTest.mouseClick(page.board, LEFT, pos=page.board.cell(2, 0).center().toPoint())
    studio.press("Left", "Down")
    assert studio.keys["paylines"] == [[1, 2, 0]]
    pick(page.sets, "5 lines")
    press_button(page, "Add Line")
    studio.click_cell(page.list, 0)
    studio.press("Del")
    assert studio.keys["paylines"] == [[0, 0, 0], [2, 2, 2], [0, 1, 2], [2, 1, 0], [0, 1, 0]]


def test_free_spins_patterns_and_features_have_forms(studio):
    page = studio.turn_to("free spins")
    QTest.mouseClick(page.switch, LEFT, pos=QPoint(6, page.switch.height() // 2))
    inputs = page.cards[0].form.inputs
    studio.type_in_cell(inputs["free_spins", "awards"].grid, 1, 0, "2")
    studio.fill_in(inputs["free_spins", "symbol"].line, "a, C")
    QTest.mouseClick(inputs["free_spins", "on_reels"].boxes[1], LEFT)
    expected = {"symbol": ["a", "c"], "awards": {"3": 8, "2": 1}, "on_reels": [0, 2]}
    assert studio.keys["free_spins"] == expected | {"retrigger": False}

    page = studio.turn_to("pays")
    pick(page.add, "Patterns")
    studio.activate()
    grid = page.cards[1].form.inputs["rules", 1, "patterns"].grid
    studio.type_in_cell(grid, 1, 1, "b, c")
    assert studio.keys["rules"][1]["patterns"][1] == {"match": ["*", ["b", "c"], "*"], "pay": 3}
    press_button(studio.turn_to("features"), "Multiplier")
    studio.settle()
    assert (
        studio.odds.checked.problems == () and studio.editor.panel.bonus.value.text()[:4] == "1 in"
    )
    press_button(studio.editor.page, "Remove")
    assert "features" not in studio.keys


STRANGER = '''
from dataclasses import dataclass
from luckyqt import LineRule, hookimpl

@dataclass(frozen=True)
class Bookends(LineRule):
    """<b>Both</b> ends alike."""
    kind = "bookends"
    lucky_symbol: str
    prize: int = 2

    def pay(self, line):
        while self.prize == 99:
            pass
        return self.prize * (line[0] == line[-1] == self.lucky_symbol)

@hookimpl
def luckyqt_rule_kinds():
    return [Bookends]
'''


def test_a_strangers_kind_has_a_form_and_a_loop_in_it_holds_nothing_up(
    drop_in, open_studio, file, monkeypatch
):
    drop_in("bookends.py", STRANGER)
    page = (studio := open_studio(file)).turn_to("pays")
    pick(page.add, "Bookends")
    studio.activate()
    studio.settle()
    card = page.cards[1]
    assert {"Lucky symbol", "<b>Both</b> ends alike.", "Returns 12.50%"} <= {*texts(card)}
    studio.fill_in(prize := card.form.inputs["rules", 1, "prize"].line, "99")
    studio.until(lambda: studio.odds.is_checked)
    studio.window.session.find_plugins_again()  # As installing does. The next worker needs these.
    assert "bookends" in studio.window.session.registry.rule_kinds.seen_by(False)
    monkeypatch.setattr("luckyqt.ui.studio.bench.live_odds._SECONDS_TO_GIVE_WAY", 0.2)
    studio.fill_in(prize, "4")
    studio.settle()
    assert "Returns 25.00%" in texts(card) and button(card, "Move Up")


def test_a_dropped_table_is_imported_as_one_step(studio, tmp_path):
    (table := tmp_path / "strips.csv").write_text("Reel 1,Reel 2,Reel 3\nA,b,a\nb,a,c\nc,c,b\n")
    drop(studio.window, QPoint(5, 5), [table])
    dialog = top_dialog(studio.window)
    studio.until(lambda: button(dialog, "Import").isEnabled())
    press_button(dialog, "Import")
    assert strips(studio) == ["abc", "bac", "acb"] and studio.draft.history.count() == 1


def test_a_table_dropped_on_the_start_page_begins_a_machine_of_its_name(open_studio, tmp_path):
    (table := tmp_path / "Pirate Bay.csv").write_text("Reel 1,Reel 2,Reel 3\na,b,a\nb,a,c\nc,c,b\n")
    studio = open_studio()
    drop(studio.window, QPoint(5, 5), [table])
    studio.until(lambda: studio.window.findChildren(QDialog))
    dialog = top_dialog(studio.window)
    studio.until(lambda: button(dialog, "Import").isEnabled())
    press_button(dialog, "Import")
    assert strips(studio) == ["abc", "bac", "acb"] and studio.keys["name"] == "Pirate Bay"


def test_a_target_can_be_typed_as_soon_as_tune_opens(studio):
    studio.press("Ctrl+T")
    dialog = top_dialog(studio.window)
    studio.qtbot.waitUntil(dialog.isActiveWindow)
    studio.type("96")
    assert dialog.rtp.value() == 96


def test_the_par_sheet_is_of_the_machine_as_edited(studio, tmp_path):
    studio.draft.put(("rules", 0, "pays", "a", "3"), 24)
    studio.press("Ctrl+P")
    studio.until(lambda: studio.window.findChildren(QFileDialog))
    chooser = top_dialog(studio.window, QFileDialog)
    chooser.findChild(QLineEdit, "fileNameEdit").setText(str(sheet := tmp_path / "par.html"))
    chooser.accept()
    studio.until(lambda: studio.notice.startswith("Wrote"))
    assert "87.5000%" in sheet.read_text(encoding="utf-8")  # (24 + 32) / 64


def test_the_preview_grows_with_the_window_and_a_problem_has_its_fields_title(studio):
    page = studio.turn_to("machine")
    studio.window.resize(1900, 1000)
    studio.fill_in(page.form.inputs["max_bet",].line, "x")
    studio.settle()
    assert studio.editor.panel.problems.item(0).text().startswith("Machine, Largest bet: ")
    assert page.preview.width() > 900 and page.preview.height() > 700


@pytest.mark.parametrize(
    ("name", "elsewhere"), [("symbols", "Add Symbol"), ("paylines", "Add Line")]
)
def test_delete_removes_nothing_unless_the_keyboard_is_on_the_list(studio, name, elsewhere):
    press_button(page := studio.turn_to(name), elsewhere)
    before = deepcopy(studio.keys)
    button(page, elsewhere).setFocus()
    studio.press("Del")
    assert studio.keys == before


def test_enter_starts_the_lab_only_from_its_own_fields(studio):
    lab = studio.turn_to("lab").lab
    lab.tabs.setFocus()
    studio.press("Return")
    assert not lab.is_running
    studio.press("Tab")
    while not lab.page.isAncestorOf(QApplication.focusWidget()):
        studio.press("Tab")
    studio.press("Return")
    assert lab.is_running


def test_the_lab_runs_the_machine_as_edited(studio):
    studio.fill_in(studio.editor.page.form.inputs["cost",].line, "3")
    studio.settle()
    lab = studio.turn_to("lab").lab
    press_button(lab, "Run")
    studio.until(lambda: not lab.is_running)
    assert "25.00%" in " ".join(texts(lab))


def test_a_doubt_about_a_strip_table_is_listed_and_a_problem_names_its_field(open_studio, file):
    file.with_name("s.csv").write_text("Reel 1,Reel 2,Reel 3\na,a,a\nb,b,b\n\n\nc,c,c\nb,a,b\n")
    file.write_text(re.sub("reels = .*", 'reels = "s.csv"', file.read_text()))
    listed = (studio := open_studio(file)).editor.panel.problems
    assert listed.count() == 1 and re.match("s.csv: .*empty", listed.item(0).text())
    studio.turn_to("pays")
    studio.type("x")
    studio.press("Return")
    studio.settle()
    assert listed.item(0).text() == "Pays, Lines, a, 2: must be a whole number, not 'x'."
