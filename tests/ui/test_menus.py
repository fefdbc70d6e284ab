import sqlite3
from contextlib import closing

import pytest
from PySide6.QtWidgets import QLineEdit

from helpers.gui import texts, top_dialog
from luckyqt.storage.settings import SettingsFile


@pytest.fixture
def player(open_window):
    return open_window()


def test_there_are_exactly_three_menus(player):
    assert [menu.text() for menu in player.window.menuBar().actions()] == [
        "&Game",
        "&Admin",
        "&Help",
    ]


def test_add_credits_and_new_game(player, qtbot):
    dialog = player.choose("Add Credits…")
    qtbot.keyClicks(dialog.amount, "2000000000")
    player.click("OK", within=dialog)
    assert player.meters == ("2,000,000,010", "0")
    player.click("Cancel", within=player.choose("New Game…"))
    assert player.machine.credits == 2_000_000_010
    player.click("New Game", within=player.choose("New Game…"))
    assert player.meters == ("10", "0")


def test_statistics_and_export(player, tmp_path):
    player.rig("orange orange orange", "plum lemon seven")
    for _ in range(2):
        player.press("M", "Space")
        player.finish_round()
    player.press("B")
    dialog = player.choose("Statistics…")
    assert texts(dialog)[:6] == ["1", "Wins", "1", "Losses", "+9.00", "Average net credits a game"]
    player.click("Export History…", within=dialog)
    chooser = top_dialog(dialog)
    chooser.findChild(QLineEdit).setText(str(tmp_path / "rounds"))
    player.click("Save", within=chooser)
    assert (tmp_path / "rounds.csv").read_text(encoding="utf-8-sig").count("\n") == 3


def test_help_has_the_pays_of_the_plugin(player):
    words = " ".join(player.choose("How to Play").page.toPlainText().split())
    assert "3 × seven 12" in words
    assert "2 × cherry 1" in words
    assert "timing of a click does not change" in words


def test_auto_stop_is_off_until_chosen_and_then_remembered(player):
    dialog = player.choose("Settings…")
    assert not dialog.auto_stop.isChecked()
    player.qtbot.keyClick(dialog.auto_stop, " ")
    player.click("OK", within=dialog)
    player.click("Spin")
    player.wait()
    assert player.machine.last_round
    assert SettingsFile().current.auto_stop


def test_with_no_paytable_the_window_says_so_and_stays_open(open_window, monkeypatch):
    monkeypatch.setattr("luckyqt.registry.discovery.entry_points", lambda group: [])
    player = open_window()
    assert "No paytable is available" in player.window.centralWidget().text()
    assert not player.action("Add Credits…").isEnabled()
    assert "MIT" in " ".join(texts(player.choose("About LuckyQt")))


def test_a_newer_wallet_file_is_explained_and_play_goes_on_unsaved(home, open_window):
    home.mkdir()
    with closing(sqlite3.connect(home / "wallets.sqlite3")) as connection:
        connection.execute("PRAGMA user_version = 2")
    player = open_window()
    assert "newer LuckyQt" in player.warning()
    player.press("B", "Space")
    player.finish_round()
    assert player.machine.statistics.games == 1
