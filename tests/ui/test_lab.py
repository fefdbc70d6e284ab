import multiprocessing

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from helpers.gui import button, choose, click, press_button, save_as, top_dialog
from luckyqt.registry import Registry
from luckyqt.storage.settings import SettingsFile
from luckyqt.testing import open_window
from luckyqt.ui.lab import Lab
from luckyqt.ui.lab.full_screen import FullScreen
from luckyqt.widgets.clock import ManualClock

PATIENCE = 30_000
Key = Qt.Key
PLUGIN = """
    import multiprocessing
    from dataclasses import dataclass
    from luckyqt import LineRule, hookimpl

    @dataclass
    class Heads(LineRule):
        kind = "heads"
        credits: int = 2

        def pay(self, line):
            while self.credits == 99 and multiprocessing.parent_process():
                pass
            if self.credits == 13 and multiprocessing.parent_process():
                raise ValueError("unlucky")
            return self.credits if line[0] == "h" else 0

    @hookimpl
    def luckyqt_rule_kinds():
        return [Heads]
"""
GAME = """
    format = 1
    id = "coin"
    name = "{name}"
    reels = [["h", "t"], ["h"], ["h"]]
    [[rules]]
    kind = "heads"
    credits = {credits}
"""


class Teacher:
    def __init__(self, qtbot, toml):
        self.qtbot, self.toml, self.clock = qtbot, toml, ManualClock()
        self.registry = Registry(SettingsFile())
        self.lab = Lab(self.clock, self.registry)
        qtbot.addWidget(self.lab, before_close_func=Lab.stop)
        self.lab.resize(620, 600)
        self.lab.show()
        qtbot.waitUntil(self.lab.isActiveWindow)

    def coin(self, credits=2, name="Coin"):
        return self.registry.load(str(self.toml(GAME.format(credits=credits, name=name))))

    def turn_to(self, place):
        click(self.qtbot, self.lab.tabs, pos=self.lab.tabs.tabRect(place).center())
        return self.lab.page

    def type(self, field, text):
        field.setFocus()
        field.selectAll()
        self.qtbot.keyClicks(field, text)

    def wait(self):
        self.qtbot.waitUntil(
            lambda: self.clock.advance(0.5, 0.5) or not self.lab.is_running, timeout=PATIENCE
        )
        return self.lab.findings.rows

    def run(self):
        press_button(self.lab, "Run")
        return self.wait()


@pytest.fixture
def teacher(qtbot, toml, drop_in):
    drop_in("heads.py", PLUGIN)
    return Teacher(qtbot, toml)


def test_a_run_is_drawn_bit_by_bit_stops_and_repeats(qtbot, teacher, tmp_path):
    lab = teacher.lab
    lab.show_machine(teacher.registry.load("lucky-sevens"))
    assert not multiprocessing.active_children() and not button(lab, "Export…").isEnabled()
    teacher.type(lab.page.seed, "42")
    qtbot.keyClick(lab.page.seed, Key.Key_Return)
    qtbot.waitUntil(lambda: teacher.clock.advance(0.1) or lab.page.run.shown > 9, timeout=PATIENCE)
    press_button(lab, "Stop")
    teacher.clock.advance(10)
    begun = lab.chart.plot.series[-1].values
    assert 9 < len(begun) < 20 and not multiprocessing.active_children()
    [[words]] = teacher.run()
    assert words.startswith("After 100,000 rounds") and "exact return is 165.28%" in words
    whole = lab.chart.plot.series[-1].values
    assert whole[: len(begun)] == begun and whole[-1] == pytest.approx(119 / 72, abs=0.03)
    assert "Seed 42" in lab.chart.plot.note
    qtbot.keyClick(lab.view, Key.Key_Down)
    press_button(lab, "Export…")
    save_as(lab, tmp_path / "run.csv")
    rows = (tmp_path / "run.csv").read_text("utf-8-sig").splitlines()
    assert rows[1].startswith("1000,") and rows[-1].endswith(f",{whole[-1]}")
    assert not multiprocessing.active_children()


def test_two_machines_are_compared_until_the_odds_of_one_change(qtbot, teacher):
    lab = teacher.lab
    lab.show_machine(teacher.coin(3))
    lab.offer("As last saved", teacher.coin(2))
    qtbot.keyClick(lab.rival, Key.Key_Down)
    teacher.turn_to(2)
    assert teacher.run()[:4] == [
        ["", "Coin", "As last saved"],
        ["Return to player", "150.00%", "100.00%"],
        ["Hit frequency", "50.00%", "50.00%"],
        ["Volatility (standard deviation)", "1.50", "1.00"],
    ]
    page = teacher.turn_to(1)
    teacher.type(page.credits, "5")
    teacher.type(page.rounds, "200")
    qtbot.keyClick(page.rounds, Key.Key_Return)
    [[first, second]] = teacher.wait()
    assert first.startswith("After 200 rounds of Coin") and "Half were broke" in second
    assert sum(series.look == "thread" for series in lab.chart.plot.series) == 200
    assert lab.size().toTuple() == (620, 600)
    lab.show_machine(teacher.coin(3, "Renamed"))
    assert lab.chart.plot.panels == ["Renamed", "As last saved"]
    lab.offer("As last saved", teacher.coin(3))
    assert not lab.chart.plot.series and not teacher.turn_to(2).run


def test_too_few_credits_are_refused(teacher):
    teacher.lab.show_machine(teacher.registry.load("sunken-gold"))
    teacher.type(teacher.turn_to(1).credits, "19")
    assert "the stake is 20" in teacher.run()[0][0] and not teacher.lab.page.run


def test_a_crashing_rule_is_named_and_a_looping_one_ends_with_an_edit(qtbot, teacher):
    lab = teacher.lab
    lab.show_machine(teacher.coin(13))
    assert "unlucky" in teacher.run()[0][0]
    lab.show_machine(teacher.coin(99))
    press_button(lab, "Run")
    qtbot.waitUntil(lambda: len(multiprocessing.active_children()) == 2)
    lab.show_machine(teacher.coin(2))
    assert not lab.is_running and not multiprocessing.active_children()


def test_the_odds_dialog_opens_the_lab_which_fills_the_screen_and_ends_its_work(qtbot):
    player = open_window(qtbot, "lucky-sevens")
    press_button(odds := choose(player, "odds"), "Cancel")
    press_button(odds, "Lab…")
    lab = (dialog := top_dialog(odds)).lab
    player.advance(1)
    assert lab.rival.findText("Sunken Gold") > 0
    press_button(lab, "Full Screen")
    full = top_dialog(lab, FullScreen)
    assert full.isFullScreen() and lab.chart.window() is full
    press_button(full, "Run")
    player.advance(0.1)
    qtbot.keyClick(lab.chart, Key.Key_Escape)
    QApplication.processEvents()
    assert lab.chart.window() is dialog and lab.chart.isVisible() and lab.is_running
    qtbot.keyClick(lab.chart, Key.Key_Return)
    assert dialog.isVisible() and multiprocessing.active_children()
    press_button(dialog, "Close")
    assert not multiprocessing.active_children()
