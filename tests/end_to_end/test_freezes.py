"""A machine freezes the real window, which is killed. The next start has to work."""

import subprocess
import sys

import pytest

from helpers import LUCKYQT, SMALL_GAME, run
from helpers.gui import choose, click, start_app, warning
from luckyqt.registry import freeze_guard

pytestmark = pytest.mark.usefixtures("new_pythons")

FREEZE = 'print("frozen", file=sys.__stdout__, flush=True); time.sleep(100)'
CABINET = """
import sys, time
from luckyqt import hookimpl
from luckyqt.cabinet import Cabinet
class Mine(Cabinet):
    paints = 0
    def paintEvent(self, event):
        self.paints += 1
        self.context.clock.after(self, 0, self.update)
        if self.paints > {}: {}
@hookimpl
def luckyqt_cabinets(): return {{"mine": Mine}}
"""
# Art within the limits cannot be made to freeze, so the drawing of it is.
FREEZING_ART = f"""
import sys, time
from luckyqt.cli import main
from luckyqt.ui.session import Session
from luckyqt.ui.slot.cabinets.sprites import Sprites
def freeze(*arguments): {FREEZE}
def begin_and_browse(session, begin=Session.begin):
    begin(session)
    session.open_screen.window().commands["machines"].trigger()
Sprites._master = freeze
if len(sys.argv) == 1:
    Session.begin = begin_and_browse
main()
"""
WITH_ART = SMALL_GAME + '[symbols.a]\nimage = "a.svg"'
ART = '<svg viewBox="0 0 2 2"><circle r="2"/></svg>'


def kill_once_frozen(command, is_ready=lambda: True, qtbot=None):
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout.readline() == "frozen\n"
            if qtbot:
                qtbot.waitUntil(is_ready, timeout=20_000)
        finally:
            process.kill()


def assert_opens_another_and_says_why(qtbot, name, asked=None):
    player = start_app(qtbot, asked)
    assert player.machine.paytable.id == "lucky-sevens"
    assert f"“{name}” froze" in warning(player)
    again = start_app(qtbot)
    assert (again.machine.paytable.id, again.warnings) == ("lucky-sevens", [])
    return again


@pytest.mark.parametrize("paints", [0, 5])
def test_a_cabinet(qtbot, home, drop_in, paints):
    def has_evidence():
        return any(
            path.read_bytes().endswith(b"frozen") for path in home.glob("starting/*.machine")
        )

    drop_in("fancy.py", CABINET.format(paints, FREEZE))
    drop_in("game.toml", f'cabinet = "mine"\n{SMALL_GAME}')
    kill_once_frozen([*LUCKYQT, "play", "game"], has_evidence, qtbot if paints else None)
    assert_opens_another_and_says_why(qtbot, "game", asked="game")


@pytest.mark.parametrize("end", ["sys.exit(3)", "__import__('os').abort()"])
def test_a_cabinet_that_ends_the_program_from_a_timer_of_its_own(qtbot, drop_in, end):
    timer = f"__import__('PySide6').QtCore.QTimer.singleShot(0, lambda: {end})"
    drop_in("fancy.py", CABINET.format(5, timer))
    drop_in("game.toml", f'cabinet = "mine"\n{SMALL_GAME}')
    assert run("play", "game").returncode != 0
    assert_opens_another_and_says_why(qtbot, "game")


def test_a_remembered_file_stays_closed_until_it_is_chosen_again(qtbot, toml):
    toml(ART, "a.svg")
    path = str(toml(WITH_ART).resolve())
    start_app(qtbot, path)
    kill_once_frozen([sys.executable, "-c", FREEZING_ART, "play"])
    assert_opens_another_and_says_why(qtbot, path).window.session.choose(path)
    assert start_app(qtbot).machine.paytable.id == "game"


def test_a_drop_in_freezes_the_lobby_only_once(qtbot, drop_in, monkeypatch):
    drop_in("a.svg", ART)
    drop_in("game.toml", WITH_ART)
    kill_once_frozen([sys.executable, "-c", FREEZING_ART])
    player = assert_opens_another_and_says_why(qtbot, "game")
    with monkeypatch.context() as patch:
        patch.setattr("luckyqt.ui.slot.cabinets.sprites.Sprites._master", pytest.fail)
        card = choose(player, "machines").cards["game"]
    assert "froze" in card.accessibleDescription()
    click(qtbot, card)
    assert player.machine.paytable.id == "game"


def test_the_lobby_runs_no_strangers_rule(qtbot, home, drop_in):
    drop_in(
        "slow.py",
        """
        from luckyqt import *
        asked = []
        class Slow(LineRule):
            def pay(self, line): asked.append(line)
        @hookimpl
        def luckyqt_paytables(): return [Paytable(id="slow", reels=[["a"]], rules=[Slow()])]
        """,
    )
    lobby = choose(start_app(qtbot), "machines")
    lobby.close()
    assert "slow" in lobby.cards
    assert sys.modules["_luckyqt_drop_in_slow"].asked == []


def test_a_kill_in_ordinary_play_blames_no_machine(qtbot, drop_in):
    says_so = 'print("frozen", file=sys.__stdout__, flush=True); self.paints = -(10**9)'
    drop_in("fancy.py", CABINET.format(5, says_so))
    drop_in("game.toml", f'cabinet = "mine"\n{SMALL_GAME}')
    kill_once_frozen([*LUCKYQT, "play", "game"])
    player = start_app(qtbot)
    assert (player.machine.paytable.id, player.warnings) == ("game", [])


def test_nor_does_quitting(qtbot, drop_in):
    drop_in("fancy.py", CABINET.format(5, "self.context.clock.after(self, 0, self.window().close)"))
    drop_in("game.toml", f'cabinet = "mine"\n{SMALL_GAME}')
    assert run("play", "game").returncode == 0
    player = start_app(qtbot)
    assert (player.machine.paytable.id, player.warnings) == ("game", [])


def test_nor_does_a_long_pause_that_ends(qtbot, home, monkeypatch):
    monkeypatch.setattr(freeze_guard, "_SECONDS_UNTIL_FROZEN", 0)
    guard = freeze_guard.FreezeGuard("game")
    with guard.opening():
        (marker,) = home.glob("starting/*.machine")
    guard.beat()
    qtbot.waitUntil(lambda: marker.read_bytes().endswith(b"frozen"))
    guard.rest()
    assert freeze_guard.take_suspects() == []
