"""Try, by clicks and keys: forcing wins on a scratch wallet."""

import multiprocessing

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from shiboken6 import isValid

from helpers.gui import press_button, texts
from luckyqt.registry import Registry
from luckyqt.storage.settings import SettingsFile
from luckyqt.ui.kit.waiting import run_until
from luckyqt.ui.studio.trying import TryWindow
from luckyqt.widgets.clock import ManualClock

BELLS = """
    id = "bells"
    name = "Bells"
    starting_credits = 0
    reels = [["bell", "plum", "star"], ["bell", "plum", "fig"]]
    [[rules]]
    kind = "lines"
    pays.plum = {{ 2 = 2 }}
    pays.bell = {{ 2 = {pay} }}
    pays.star = {{ 2 = 5 }}
"""


class Designer:
    def __init__(self, qtbot, name):
        self.qtbot, self.clock, self.settings = qtbot, ManualClock(), SettingsFile()
        self.registry = Registry(self.settings)
        self.window = TryWindow(self.registry.load(name), self.registry, self.clock, self.settings)
        self.window.show()

    @property
    def machine(self):
        return self.window.session.screen.machine

    def press(self, *keys):
        for key in keys:
            if not QApplication.activePopupWidget():  # Offscreen, a popup keeps the activation.
                self.window.activateWindow()
                QTest.qWaitForWindowActive(self.window)
            QTest.keyClick(QApplication.focusWidget(), getattr(Qt.Key, f"Key_{key}"))

    def wait_until(self, condition):
        def is_met():
            self.clock.advance(0.001)
            return bool(condition())

        self.qtbot.waitUntil(is_met, timeout=30_000)

    def force(self, text):
        self.window.bar.chooser.setCurrentText(text)
        assert self.window.bar.chooser.currentText() == text
        press_button(self.window, "Force")
        self.wait_until(self.window.bar.force_button.isEnabled)

    def watch(self):
        """The reels stop by themselves."""
        assert run_until(self.clock, lambda: self.window.session.screen.is_idle)

    def close(self):
        self.window.close()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@pytest.fixture
def try_out(qtbot):
    designers = []

    def start(name):
        designers.append(Designer(qtbot, str(name)))
        return designers[-1]

    yield start
    for designer in designers:
        if isValid(designer.window):
            designer.close()


def test_forcing_by_keys_bets_refills_and_stores_nothing(try_out, toml, home):
    path = toml(BELLS.format(pay=40))
    designer = try_out(path)
    stored = {file: file.read_bytes() for file in home.rglob("*") if file.is_file()}
    designer.press("W", "Down", "Return", "F")
    designer.wait_until(lambda: designer.machine.spinning)
    designer.watch()
    assert (designer.machine.last_round.won, designer.machine.credits) == (40, 339)

    designer.force("2 × star, pays 5")
    assert "“2 × star” cannot come up on these reels." in texts(designer.window)
    assert not designer.machine.spinning

    designer.press("C")
    assert designer.machine.credits == 639
    designer.press("M", "Return")
    assert designer.machine.bet == 3
    designer.watch()
    designer.press("Return")
    assert (designer.machine.spinning, designer.machine.bet) == (True, 3)
    designer.close()
    assert {file: file.read_bytes() for file in home.rglob("*") if file.is_file()} == stored
    assert not designer.settings.current.auto_stop


def test_an_edit_waits_for_the_round_and_keeps_the_choice_and_the_credits(try_out, toml):
    designer = try_out(toml(BELLS.format(pay=40)))
    designer.force("2 × bell, pays 40")
    before = designer.machine
    designer.window.show_machine(designer.registry.load(str(toml(BELLS.format(pay=70)))))
    assert designer.machine is before
    assert run_until(designer.clock, lambda: designer.machine is not before)
    assert (before.last_round.won, designer.machine.credits) == (40, 339)
    assert designer.window.bar.chooser.currentText() == "2 × bell, pays 70"

    edited = designer.machine
    toml(BELLS.format(pay=123_456))
    designer.clock.advance(5)
    assert designer.machine is edited, "the file on disk is not what is being tried"


def test_forcing_during_a_round_skips_it_and_closing_ends_everything(try_out):
    others = {*multiprocessing.active_children()}
    designer = try_out("copper-canyon")
    designer.wait_until(lambda: designer.window.bar.chooser.findText("Full window") >= 0)
    designer.force("Full window")
    designer.force("Jackpot: Mother Lode")
    assert "Full window" in [win.name for win in designer.machine.last_round.spins[0].wins]
    designer.press("S")
    assert designer.machine.last_round.spins[0].jackpots
    assert designer.window.minimumSizeHint().width() < 1024

    designer.press("Return", "F")
    assert {*multiprocessing.active_children()} - others
    designer.close()
    assert not isValid(designer.window)
    assert not {*multiprocessing.active_children()} - others
    designer.clock.advance(60, step=1)
    assert not designer.clock.is_ticking


def test_a_wheel_is_forced_on_its_own_cabinet(try_out):
    designer = try_out("fortune-wheel")
    designer.window.bar.chooser.setCurrentText("5 × crown, pays 2,500")
    designer.press("F")
    designer.wait_until(lambda: not designer.window.finder.is_working)
    assert run_until(designer.clock, lambda: designer.machine.last_round)
    assert "5 × crown" in [win.name for win in designer.machine.last_round.spins[0].wins]
