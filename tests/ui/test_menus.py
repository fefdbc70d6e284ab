import sqlite3
from contextlib import closing

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QLabel, QLineEdit

from helpers.gui import (
    Rigged,
    choose,
    click,
    meters,
    press_button,
    start_app,
    texts,
    top_dialog,
    warning,
)
from luckyqt.storage.settings import SettingsFile
from luckyqt.testing import open_window


@pytest.fixture
def player(qtbot):
    return open_window(qtbot)


def test_there_are_exactly_three_menus(player):
    assert [menu.text() for menu in player.window.menuBar().actions()] == [
        "&Game",
        "&Admin",
        "&Help",
    ]


def test_add_credits_and_new_game(player, qtbot):
    dialog = choose(player, "add_credits")
    qtbot.keyClicks(dialog.amount, "2000000000")
    press_button(dialog, "OK")
    assert meters(player) == ("2,000,000,010", "0")
    press_button(choose(player, "new_game"), "Cancel")
    assert player.machine.credits == 2_000_000_010
    press_button(choose(player, "new_game"), "New Game")
    assert meters(player) == ("10", "0")


def test_statistics_and_export(qtbot, tmp_path):
    player = open_window(qtbot, outcomes=Rigged("orange orange orange", "plum lemon seven"))
    for _ in range(2):
        player.press("M", "Space")
        player.finish_round()
    player.press("B")
    dialog = choose(player, "statistics")
    assert texts(dialog)[:6] == ["1", "Wins", "1", "Losses", "+9.00", "Average net credits a game"]
    press_button(dialog, "Export History…")
    chooser = top_dialog(dialog)
    chooser.findChild(QLineEdit).setText(str(tmp_path / "rounds"))
    press_button(chooser, "Save")
    assert (tmp_path / "rounds.csv").read_text(encoding="utf-8-sig").count("\n") == 3


def test_help_has_the_pays_of_the_plugin(player):
    words = " ".join(choose(player, "help").page.toPlainText().split())
    assert "seven 3 × 12 2 × 6" in words
    assert "cherry 3 × 2 2 × 1" in words
    assert "timing of a click does not change" in words


def test_auto_stop_is_off_until_chosen_and_then_remembered(qtbot):
    player = start_app(qtbot)
    dialog = choose(player, "settings")
    assert not dialog.auto_stop.isChecked()
    qtbot.keyClick(dialog.auto_stop, " ")
    press_button(dialog, "OK")
    player.click("spin")
    player.advance(3)
    assert player.machine.last_round
    assert SettingsFile().current.auto_stop


def test_with_no_paytable_the_window_says_so_and_stays_open(qtbot, monkeypatch):
    monkeypatch.setattr("importlib.metadata.entry_points", lambda group: [])
    player = start_app(qtbot)
    assert "No machine is available" in player.window.centralWidget().text()
    assert not player.window.commands["add_credits"].isEnabled()
    assert "MIT" in " ".join(texts(choose(player, "about")))


def test_a_newer_wallet_file_is_explained_and_play_goes_on_unsaved(qtbot, home):
    home.mkdir()
    with closing(sqlite3.connect(home / "wallets.sqlite3")) as connection:
        connection.execute("PRAGMA user_version = 99")
    player = start_app(qtbot)
    assert "newer LuckyQt" in warning(player)
    player.press("B", "Space")
    player.finish_round()
    assert player.machine.statistics.games == 1


def test_quick_spin_and_the_language_are_stored_and_the_restart_is_told(qtbot):
    player = start_app(qtbot)
    dialog = choose(player, "settings")
    (note,) = [label for label in dialog.findChildren(QLabel) if "next time" in label.text()]
    assert not note.isVisible()
    qtbot.keyClick(dialog.quick_spin, " ")
    qtbot.keyClicks(dialog.language, "Deu")
    assert note.isVisible()
    press_button(dialog, "OK")
    stored = SettingsFile().current
    assert (stored.quick_spin, stored.language) == (True, "de")
    assert choose(player, "settings").language.currentText() == "Deutsch"


def test_the_contents_of_help_and_its_page_follow_each_other(qtbot):
    dialog = choose(open_window(qtbot, "sunken-gold"), "help")
    contents, page = dialog.contents, dialog.page
    (pays,) = contents.findItems("Pays for each bet", Qt.MatchFlag.MatchExactly)
    click(qtbot, contents.viewport(), pos=contents.visualItemRect(pays).center())
    assert page.cursorForPosition(QPoint(20, 20)).block().text() == pays.text()
    qtbot.keyClick(page, Qt.Key.Key_Home)
    assert contents.currentRow() == 0
