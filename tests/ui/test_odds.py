import json
import multiprocessing
from fractions import Fraction

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QProgressBar

from helpers.gui import (
    button,
    choose,
    press_button,
    save_as,
    start_app,
    texts,
    top_dialog,
)
from luckyqt.testing import open_window
from luckyqt.ui.dialogs.odds.own_return import OwnReturn
from luckyqt.ui.dialogs.odds.pages import OddsPages, PaylineView
from luckyqt.ui.dialogs.table_view import TableView

PATIENCE = 30_000
PLUGIN = """
    import multiprocessing
    from dataclasses import dataclass
    from pathlib import Path
    from luckyqt import LineRule, Paytable, hookimpl

    @dataclass
    class Pair(LineRule):
        kind = "pair"
        credits: int = 2

        def pay(self, line):
            while self.credits == 99 and multiprocessing.parent_process():
                Path(__file__).with_suffix(".looping").touch()
            return self.credits if line == ("a", "a", "a") else 0

    @hookimpl
    def luckyqt_rule_kinds():
        return [Pair]

    @hookimpl
    def luckyqt_paytables():
        return [Paytable(id="a-loop", reels=[["a", "b"]] * 3, rules=[Pair(99)])]
"""
GAME = """
    format = 1
    id = "small"
    reels = [["a", "b"], ["a", "b"], ["a", "b"]]
    [[rules]]
    kind = "pair"
    credits = {}
"""


def finished(qtbot, dialog):
    qtbot.waitUntil(lambda: not dialog.job.is_running, timeout=PATIENCE)
    return dialog.odds


def turn_to(qtbot, dialog, title, kind=TableView):
    pages = dialog.findChild(OddsPages)
    (item,) = pages.contents.findItems(title, Qt.MatchFlag.MatchExactly)
    place = pages.contents.visualItemRect(item).center()
    qtbot.mouseClick(pages.contents.viewport(), Qt.MouseButton.LeftButton, pos=place)
    return pages.pages.currentWidget().findChild(kind)


def test_the_report_marks_the_player_and_exports(qtbot, tmp_path):
    player = open_window(qtbot, "lucky-sevens")
    player.click("bet_one", "spin")
    player.finish_round()
    player.advance(10)
    dialog = choose(player, "odds")
    assert not button(dialog, "Export…").isEnabled()
    finished(qtbot, dialog)
    assert "165.28%" in texts(dialog)
    assert any("119/72" in row for row in turn_to(qtbot, dialog, "Summary").table.rows)
    assert turn_to(qtbot, dialog, "Paylines", PaylineView).count() == 1
    strips = turn_to(qtbot, dialog, "Strips").model()
    first_reel = [strips.index(stop, 1).data() for stop in range(strips.rowCount())]
    assert first_reel == [*player.machine.paytable.reels[0].symbols]
    turn_to(qtbot, dialog, "Overview")
    assert any(text.startswith("Your return after 1 round") for text in texts(dialog))
    own = dialog.findChild(OwnReturn).chart.plot.series[-1]
    assert (own.name, own.values) == ("Your return", [player.machine.last_round.won])
    assert dialog.minimumSizeHint().width() < 780 and dialog.minimumSizeHint().height() < 550
    assert not player.window.session.clock.is_ticking and not multiprocessing.active_children()
    press_button(dialog, "Export…")
    save_as(dialog, tmp_path / "par.json")
    assert json.loads((tmp_path / "par.json").read_text())["rtp_exact"] == "119/72"


def test_a_long_job_shows_the_return_first_and_then_its_progress(qtbot):
    player = open_window(qtbot, "copper-canyon")
    dialog = choose(player, "odds")
    qtbot.waitUntil(lambda: "95.4474%" in texts(dialog), timeout=PATIENCE)
    assert dialog.job.is_running and dialog.odds is None
    qtbot.waitUntil(lambda: dialog.findChild(QProgressBar).value() > 0, timeout=PATIENCE)
    assert "Working out the odds…" not in texts(dialog)
    press_button(dialog, "Cancel")
    assert "Cancelled." in texts(dialog) and not multiprocessing.active_children()


@pytest.mark.parametrize("way_out", ["Cancel", "Close"])
def test_a_looping_rule_can_be_ended(drop_in, qtbot, way_out):
    looping = drop_in("pair.py", PLUGIN).with_suffix(".looping")
    player = start_app(qtbot, "a-loop")
    dialog = choose(player, "odds")
    qtbot.waitUntil(looping.exists, timeout=PATIENCE)
    press_button(dialog, way_out)
    player.advance(1)
    assert not multiprocessing.active_children() and not player.window.session.clock.is_ticking


def test_the_report_follows_a_reloaded_file(drop_in, toml, qtbot):
    drop_in("pair.py", PLUGIN)
    player = start_app(qtbot, str(toml(GAME.format(2))))
    dialog = choose(player, "odds")
    assert finished(qtbot, dialog).rtp.value == Fraction(1, 4)
    toml(GAME.format(12))
    qtbot.waitUntil(lambda: player.advance(0.5) or dialog.job.is_running, timeout=PATIENCE)
    assert finished(qtbot, dialog).rtp.value == Fraction(3, 2)


def test_a_tuned_machine_is_saved_and_played(qtbot, tmp_path):
    player = open_window(qtbot, "lucky-sevens")
    dialog = choose(player, "odds")
    finished(qtbot, dialog)
    press_button(dialog, "Tune…")
    tuner = top_dialog(dialog)
    tuner.by.setFocus()
    qtbot.keyClick(tuner.by, Qt.Key.Key_Down)
    qtbot.keyClick(tuner.hits.switch, Qt.Key.Key_Space)
    hits = tuner.hits.range()
    press_button(tuner, "Tune and Save…")
    with qtbot.waitSignal(tuner.job.done, timeout=PATIENCE):
        save_as(tuner, tmp_path / "tuned.toml")
    result = top_dialog(dialog)
    assert str(result.tabs.widget(0).table.rows[0][1]) == "165.2778%"
    press_button(result, "Play It")
    odds = finished(qtbot, dialog)
    assert float(odds.rtp) == pytest.approx(0.95, abs=0.0001)
    assert hits[0] <= 100 * float(odds.hit_frequency) <= hits[1]
    assert "weights" not in (tmp_path / "tuned.toml").read_text("utf-8")


def test_the_lobby_gets_past_a_looping_rule_and_remembers(drop_in, qtbot):
    drop_in("pair.py", PLUGIN)
    player = start_app(qtbot)
    lobby = choose(player, "machines")
    cards = lobby.cards
    player.advance(len(cards) + 1)
    qtbot.waitUntil(lambda: "Return 165.3%" in cards["lucky-sevens"].odds, timeout=PATIENCE)
    assert cards["a-loop"].odds == "Working out the odds…"
    press_button(lobby, "Close")
    assert not multiprocessing.active_children()
    lobby = choose(player, "machines")
    assert "Return 165.3%" in lobby.cards["lucky-sevens"].odds
    press_button(lobby, "Close")
