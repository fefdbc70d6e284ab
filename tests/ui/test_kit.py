"""`luckyqt.testing`, as a plugin author uses it."""

import subprocess
import sys
from types import SimpleNamespace

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QMainWindow

from helpers import SMALL_GAME, play_text
from luckyqt import FixedOutcomes, LineRule, Paytable, PaytableError, hookimpl
from luckyqt.cabinet import Cabinet
from luckyqt.testing import check_cabinet, open_window


class Five(LineRule):
    kind = "five"

    def pay(self, line):
        return 5


class Instant(Cabinet):
    def show_spin(self, spin):
        self.context.clock.cancel(self.finish)

    def start(self, spin, automatic):
        self.context.clock.after(self, 1, self.finish)

    def stop(self, reel):
        pass

    def finish(self):
        self.finished.emit()


def cabinet_with(**methods):
    return type("Faulty", (Instant,), methods)


def offering(cabinet):
    return SimpleNamespace(
        luckyqt_cabinets=hookimpl(lambda: {"mine": cabinet}),
        luckyqt_rule_kinds=hookimpl(lambda: [Five]),
    )


def machine(cabinet="mine"):
    return Paytable(id="x", cabinet=cabinet, reels=[["a"]], rules=[Five()])


def paint_and_raise(self, event):
    painter = QPainter(self)
    painter.fillRect(self.rect(), "red")
    raise KeyError("in painting")


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr("luckyqt.ui.kit.waiting._REAL_SECONDS", 0)


def test_a_file_with_a_given_plugin_plays_in_the_real_window(qtbot, toml):
    path = toml('cabinet = "mine"\nreels = [["a", "b"]]\n[[rules]]\nkind = "five"')
    player = open_window(qtbot, path, plugins=[offering(Instant)], outcomes=FixedOutcomes([[1]]))
    player.click("bet_one")
    player.press("Space")
    player.advance(0.9)
    assert player.machine.spinning
    player.finish_round()
    assert (player.machine.credits, player.message) == (14, "1 × b! You win 5 credits.")
    assert isinstance(player.window, QMainWindow) and isinstance(player.cabinet, Instant)


def test_it_neither_reads_nor_writes_the_data_folder(qtbot, home, drop_in):
    play_text(["add 90"])
    drop_in("mine.toml", SMALL_GAME)
    (home / "settings.json").write_text("damaged")
    before = {path: path.stat().st_mtime_ns for path in home.rglob("*")}
    player = open_window(qtbot, plugins=[offering(Instant)])
    assert player.machine.credits == 10
    player.click("bet_one", "spin")
    player.finish_round()
    player.press("Ctrl+,", "Return")
    with pytest.raises(PaytableError, match="no paytable “mine”"):
        open_window(qtbot, "mine")
    assert {path: path.stat().st_mtime_ns for path in home.rglob("*")} == before


def test_the_wheel_is_ready_at_once_and_two_windows_keep_their_own_keys(qtbot):
    wheel, reels = open_window(qtbot, "fortune-wheel", seed=1), open_window(qtbot)
    wheel.press("b", "B")
    reels.press("M")
    wheel.click("spin")
    wheel.finish_round()
    assert (wheel.machine.last_round.bet, reels.machine.bet) == (2, 3)


def test_mistakes_in_a_test_are_named(qtbot):
    player = open_window(qtbot)
    with pytest.raises(AssertionError, match=r"no “stop” to click\. There are: bet_one, bet_max"):
        player.click("stop")
    with pytest.raises(AssertionError, match="“Spaec” is not the name of one key"):
        player.press("Spaec")
    with pytest.raises(PaytableError, match=r"(?s)unknown cabinet.*plugins=\["):
        open_window(qtbot, machine())
    with pytest.raises(AssertionError, match="no function marked"):
        open_window(qtbot, plugins=[sys])


def test_finish_round_fails_if_the_deck_is_never_ready(qtbot, impatient, monkeypatch):
    player = open_window(qtbot)
    monkeypatch.setattr(player.cabinet, "stop", lambda reel: None)
    player.click("spin")
    with pytest.raises(AssertionError, match="“reels” has not emitted `finished`"):
        player.finish_round()


def test_finish_round_waits_for_a_cabinet_with_a_timer_of_its_own(qtbot):
    cabinet = cabinet_with(start=lambda self, *_: QTimer.singleShot(300, self, self.finish))
    player = open_window(qtbot, machine(), plugins=[offering(cabinet)])
    player.click("spin")
    player.finish_round()
    assert player.machine.last_round


@pytest.mark.parametrize("cabinet", ["reels", "wheel", "mine"])
def test_sound_cabinets_pass(qtbot, cabinet):
    check_cabinet(qtbot, cabinet, plugins=[offering(Instant)])


@pytest.mark.parametrize(
    ("cabinet", "failure"),
    [
        (lambda context: 1 / 0, "(?s)raised in being made.*ZeroDivisionError"),
        (lambda context: "reels", "is not a Cabinet"),
        ("whel", "Did you mean “wheel”"),
        (Cabinet, "(?s)raised in start.*NotImplementedError"),
        (cabinet_with(start=lambda *_: sys.exit(3)), "(?s)raised in start.*SystemExit"),
        (cabinet_with(stop=lambda self, reel: [0][reel or 0]), "(?s)raised in start.*IndexError"),
        (cabinet_with(mousePressEvent=lambda *_: 1 / 0), "(?s)raised in start.*ZeroDivisionError"),
        (
            cabinet_with(start=lambda *_: None, stop=lambda self, reel: self.finish()),
            r"never emitted `finished` after start\(spin, automatic=True",
        ),
        (cabinet_with(finish=lambda self: 1 / 0), "ZeroDivisionError"),
        (cabinet_with(paintEvent=paint_and_raise), "in painting"),
        (cabinet_with(is_ready=lambda self: False), "was not ready"),
        (cabinet_with(finish=lambda self: None), "never emitted `finished`"),
        (cabinet_with(stop=lambda self, reel: self.finish()), "more than once"),
        (cabinet_with(show_spin=lambda self, spin: None), "after show_spin"),
        (
            cabinet_with(
                start=lambda self, spin, auto: spin.free or Instant.start(self, spin, auto)
            ),
            "On “Sunken Gold”, the cabinet never emitted",
        ),
    ],
)
@pytest.mark.no_qt_log
def test_faulty_cabinets_fail(qtbot, impatient, cabinet, failure):
    with pytest.raises(AssertionError, match=failure):
        check_cabinet(qtbot, cabinet)


def test_the_kit_needs_no_qt_until_a_window_is_asked_for():
    code = "import sys, luckyqt.testing as t; t.check_paytable('star-trail', spins=9)"
    subprocess.run(
        [sys.executable, "-c", code + "; sys.exit('PySide6' in sys.modules)"], check=True
    )


def test_what_the_window_warns_of_is_told_to_the_test(qtbot):
    with pytest.warns(UserWarning, match="warned the player"):
        player = open_window(
            qtbot, machine(), plugins=[offering(lambda context: 1 / 0)], outcomes=FixedOutcomes([])
        )
        player.click("spin")
    cabinet, outcomes = player.warnings
    assert ("“mine” of the plugin" in cabinet, outcomes) == (
        True,
        "The fixed outcomes have run out.",
    )
