"""Whatever a plugin's cabinet does, the round ends, is paid once, and the plugin is named."""

import sys
import threading

import pytest
from PySide6.QtCore import Qt

from helpers import SMALL_GAME
from helpers.gui import Rigged, meters, rows_shown, start_app, texts
from luckyqt.widgets.errors import ErrorReporter

FREE_GAME = SMALL_GAME + '[free_spins]\nsymbol = "s"\nawards = { 3 = 2 }\n'
PLUGIN = """
import sys
from PySide6.QtCore import QTimer
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget
from luckyqt import hookimpl
from luckyqt.cabinet import Cabinet

class Sound(Cabinet):
    spin = None
    def show_spin(self, spin): self.context.clock.cancel(self.finish)
    def start(self, spin, automatic):
        self.spin = spin
        self.update()
        self.context.clock.after(self, 1, self.finish)
    def stop(self, reel): pass
    def finish(self): self.finished.emit()

class Part(QWidget):
    def paintEvent(self, event): painter = QPainter(self); 1 / 0

class Mine(Sound):
    {}

@hookimpl
def luckyqt_cabinets(): return {{"mine": Mine}}
"""
FAULTS = {
    "made": ("def __init__(self, context): 1 / 0", "ZeroDivisionError"),
    "half made": ("def __init__(self, context): pass", "super().__init__"),
    "start": ("def start(self, spin, automatic): 1 / 0", "fancy.py, line 23"),
    "exit": ("def start(self, spin, automatic): sys.exit(3)", "SystemExit"),
    "stop": ("def stop(self, reel): 1 / 0", "ZeroDivisionError"),
    "is_ready": ("def is_ready(self): 1 / 0", "ZeroDivisionError"),
    "first paint": ("def paintEvent(self, event): painter = QPainter(self); 1 / 0", "Zero"),
    "kept painter": ("def paintEvent(self, event): self.p = QPainter(self); 1 / 0", "Zero"),
    "property": ("is_tall = property(lambda self: 1 / 0)", "ZeroDivisionError"),
    "later paint": ("def paintEvent(self, event): self.spin and sys.exit()", "SystemExit"),
    "new child": ("def start(self, *_): Part(self).show()", "fancy.py, line 20"),
    "resize": ("def resizeEvent(self, event): 1 / 0", "ZeroDivisionError"),
    "frame": ("def finish(self): sys.exit()", "SystemExit"),
    "never finished": ("def finish(self): pass", "did not finish a spin in 45 seconds"),
}


@pytest.fixture
def open_with(qtbot, drop_in):
    def open_with(method, *spins, game=SMALL_GAME):
        drop_in("fancy.py", PLUGIN.format(method))
        drop_in("game.toml", f'cabinet = "mine"\n{game}')
        player = start_app(qtbot, "game", Rigged(*spins))
        player.advance(0)
        return player

    return open_with


@pytest.mark.parametrize("fault", FAULTS)
def test_the_round_finishes_on_the_plain_reels(open_with, fault):
    method, cause = FAULTS[fault]
    player = open_with(method, "a a a", "b b b")
    for symbol, credits in (("a", 19), ("b", 23)):
        player.finish_round()
        player.click("bet_one", "spin")
        player.finish_round()
        player.advance(5)
        assert (meters(player), rows_shown(player)) == ((str(credits), "0"), ((symbol,) * 3,))
    (told,) = player.warnings
    assert ("plugin “fancy.py”" in told, cause in told) == (True, True)
    assert (told in texts(player.window), player.cabinet.isVisible()) == (True, True)


@pytest.mark.parametrize("handler", ["mousePressEvent", "mouseReleaseEvent", "keyPressEvent"])
def test_so_does_an_error_in_a_click_or_key(qtbot, open_with, handler):
    player = open_with(f"def {handler}(self, event): 1 / 0")
    qtbot.mouseClick(player.cabinet, Qt.MouseButton.LeftButton)
    qtbot.keyClick(player.cabinet, Qt.Key.Key_Z)
    player.advance(0)
    assert ["ZeroDivisionError" in text for text in player.warnings] == [True]


@pytest.mark.qt_no_exception_capture
def test_and_one_in_a_timer_of_its_own(qtbot, open_with, monkeypatch):
    player = open_with("def start(self, *_): QTimer.singleShot(0, lambda: 1 / 0)", "a a a")
    for module in (sys, threading):
        monkeypatch.setattr(module, "excepthook", module.excepthook)
    ErrorReporter(player.window, player.window.session.claim).install()
    strangers = {"__name__": "_luckyqt_drop_in_other"}
    with pytest.raises(ZeroDivisionError) as other:
        exec("1 / 0", strangers)
    assert not player.window.session.claim(other.value)
    player.click("bet_one", "spin")
    qtbot.waitUntil(lambda: bool(player.warnings))
    player.advance(5)
    assert meters(player) == ("19", "0")


def test_free_spins_go_on_from_where_the_cabinet_failed(open_with):
    fails = "def start(self, spin, auto): Sound.start(self, spin, auto); 1 / (not spin.free)"
    player = open_with(fails, "s s s", "a a a", "b b b", game=FREE_GAME)
    player.click("bet_one", "spin")
    for _ in range(20):
        player.advance(1)
    assert (meters(player), rows_shown(player)) == (("25", "0"), (("b",) * 3,))


def test_finishing_twice_counts_once(open_with):
    twice = "def finish(self): self.finished.emit(); self.finished.emit()"
    player = open_with(twice, "s s s", "a a a", "b b b", game=FREE_GAME)
    player.click("bet_one", "spin")
    player.advance(20)
    assert (meters(player), player.warnings) == (("25", "0"), [])


def test_a_cabinet_may_wait_for_the_player_for_ever_and_want_many_presses(open_with):
    method = """left = 9
    def start(self, *_): pass
    def stop(self, reel):
        self.left -= 1
        if not self.left: self.finish()"""
    player = open_with(method)
    player.click("spin")
    player.advance(300)
    assert player.machine.spinning
    player.press("Space")
    player.advance(300)
    assert (player.machine.spinning, player.warnings) == (False, [])


def test_and_may_stay_unready_as_long_as_it_likes_while_the_lobby_still_opens(open_with):
    player = open_with("def is_ready(self): return False")
    player.advance(300)
    assert (player.warnings, player.window.commands["machines"].isEnabled()) == ([], True)


@pytest.mark.parametrize("way_out", ["Esc", "S", "the button"])
def test_the_player_can_always_get_out(open_with, way_out):
    player = open_with("def finish(self): pass", "a a a")
    player.click("bet_one", "spin")
    if way_out == "the button":
        player.advance(11)
        player.click("skip")
    else:
        player.press(way_out)
    player.advance(5)
    assert (meters(player), player.window.buttons["spin"].isVisible()) == (("19", "0"), True)
    assert not player.window.session.clock.is_ticking
