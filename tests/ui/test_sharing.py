import subprocess
import sys

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QApplication, QMenu, QMessageBox

from helpers import SMALL_GAME
from helpers.gui import (
    button,
    choose,
    click,
    press_button,
    save_as,
    start_app,
    top_dialog,
    warning,
)
from helpers.packs import load, pack, write
from luckyqt.storage.settings import SettingsFile
from luckyqt.ui.dialogs.lobby.sharing import PackDialog
from luckyqt.ui.session import Session
from luckyqt.widgets.clock import ManualClock

BUTTONS = {"Edit", "Edit a Copy", "Export…", "Install"}
DOUBLE_CLICK = """
import sys
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication
from luckyqt import cli
from luckyqt.ui.dialogs.lobby.sharing import PackDialog
from luckyqt.ui.session import Session

def show(dialog):
    print(dialog.card.title, "over", dialog.parent().session.loaded.name)
    QApplication.exit()

def begin(session, real=Session.begin):
    real(session)
    if len(sys.argv) == 1:
        QApplication.sendEvent(QApplication.instance(), QFileOpenEvent(input()))

PackDialog.open, Session.begin = show, begin
cli.main()
"""


@pytest.fixture
def game(tmp_path):
    return write(tmp_path / "source")


@pytest.fixture
def sent(tmp_path, game):
    return pack(game, tmp_path / "sent.luckyqt")


def drop(player, path):
    data, keys = QMimeData(), (Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
    data.setUrls([QUrl.fromLocalFile(path)])
    player.window.dropEvent(QDropEvent(QPointF(9, 9), Qt.DropAction.CopyAction, data, *keys))


def menu_of(qtbot, lobby, name):
    click(qtbot, lobby.cards[str(name)].more)
    return top_dialog(lobby, QMenu)


def pick(qtbot, lobby, name, text):
    menu = menu_of(qtbot, lobby, name)
    (action,) = [action for action in menu.actions() if action.text().replace("&", "") == text]
    click(qtbot, menu, pos=menu.actionGeometry(action).center())


def offered(qtbot, lobby, name):
    menu = menu_of(qtbot, lobby, name)
    texts = {action.text().replace("&", "") for action in menu.actions() if action.isEnabled()}
    menu.close()
    return texts


def test_an_opened_pack_plays_reloads_and_stays_in_the_lobby(qtbot, game, sent):
    player = start_app(qtbot)
    player.click("open")
    save_as(player.window, sent)
    press_button(top_dialog(player.window, PackDialog), "Play")
    player.machine.add_credits(5)
    game.write_text(f'name = "Second"\n{SMALL_GAME}')
    pack(game, sent)
    qtbot.waitUntil(lambda: player.advance(0.2) or player.machine.paytable.name == "Second")
    player = start_app(qtbot, "lucky-sevens")
    click(qtbot, choose(player, "machines").cards[str(sent)])
    assert (player.machine.paytable.name, player.machine.credits) == ("Second", 15)


def test_a_dropped_pack_installs_and_asks_before_it_replaces(qtbot, game, sent):
    player = start_app(qtbot)
    for name, answer, id in (
        ("A", None, "game"),
        ("B", "Keep Both", "game-2"),
        ("C", "Replace", "game"),
    ):
        game.write_text(f'name = "{name}"\n{SMALL_GAME}')
        drop(player, pack(game, sent))
        press_button(offer := top_dialog(player.window, PackDialog), "Install")
        if answer:
            press_button(top_dialog(offer, QMessageBox), answer)
        assert (player.window.session.loaded.name, player.machine.paytable.name) == (id, name)
    assert [load(id).paytable.name for id in ("game", "game-2")] == ["C", "B"]


def test_a_broken_pack_gets_a_message(qtbot, sent):
    sent.write_bytes(sent.read_bytes()[:-30])
    drop(player := start_app(qtbot), sent)
    assert "damaged, cut off" in warning(player)


@pytest.mark.parametrize("as_on_macos", [False, True])
def test_a_double_click_offers_the_pack(sent, as_on_macos):
    command = [sys.executable, "-c", DOUBLE_CLICK, *([] if as_on_macos else [sent])]
    result = subprocess.run(command, input=str(sent), capture_output=True, text=True, timeout=60)
    assert result.stdout == "game over lucky-sevens\n", result.stderr


def test_the_lobby_exports_installs_and_uninstalls(qtbot, tmp_path, game, sent):
    player = start_app(qtbot, str(sent))
    lobby = choose(player, "machines")
    press_button(lobby, "Export…")
    save_as(lobby, tmp_path / "copy")
    assert (tmp_path / "copy.luckyqt").read_bytes() == sent.read_bytes()
    press_button(lobby, "Install")
    assert (player.window.session.loaded.name, str(sent) in lobby.cards) == ("game", False)
    press_button(lobby, "Uninstall…")
    press_button(top_dialog(lobby, QMessageBox), "Uninstall")
    assert ("game" in lobby.cards, player.machine.paytable.id) == (False, "lucky-sevens")
    assert start_app(qtbot).warnings == []


def wishes_for_the_studio(player):
    """In place of opening it."""
    wishes, signal = [], player.window.session.studio_wanted
    signal.disconnect()
    signal.connect(lambda *wish: wishes.append(wish))
    return wishes


def test_each_sort_of_machine_is_offered_what_suits_it(qtbot, game, sent, drop_in):
    drop_in("mine.toml", SMALL_GAME)
    player = start_app(qtbot)
    bundled_file = load("star-trail").paths[0]
    for path in (game, sent, bundled_file):
        Session.of_user(ManualClock()).remember(path)  # As another process would.
    lobby = choose(player, "machines")
    assert offered(qtbot, lobby, "star-trail") == {"Edit a Copy", "Export…"}
    assert offered(qtbot, lobby, "mine") == BUTTONS - {"Install"} | {"Uninstall…"}
    assert offered(qtbot, lobby, game) == BUTTONS | {"Remove"}
    for path in (sent, bundled_file.resolve()):
        assert offered(qtbot, lobby, path) == BUTTONS - {"Edit"} | {"Remove"}
    wanted = wishes_for_the_studio(player)
    pick(qtbot, lobby, game, "Edit")
    press_button(choose(player, "machines"), "New Machine")
    assert [(own and own.paths[0], as_copy) for own, as_copy in wanted] == [
        (game, False),
        (None, False),
    ]
    assert player.machine.paytable.id == "lucky-sevens"


def test_the_lobby_works_by_keyboard(qtbot):
    player = start_app(qtbot)
    lobby = choose(player, "machines")
    player.press("End", "Left", "Tab")
    assert QApplication.focusWidget() is button(lobby, "Edit a Copy")
    wanted = wishes_for_the_studio(player)
    player.press("Space")
    assert [(own.name, as_copy) for own, as_copy in wanted] == [("star-trail", True)]
    choose(player, "machines")
    player.press("End", "Left", "Tab", "Shift+Tab", "Right", "Return")
    assert player.machine.paytable.id == "sunken-gold"


def test_machines_that_are_gone_or_broken_say_why_and_can_be_removed(qtbot, game, sent, drop_in):
    broken = drop_in("mine.toml", "reels = [")
    with pytest.warns(UserWarning, match="was skipped"):
        player = start_app(qtbot)
    warning(player)
    for name in (game, sent, "lucky-sevens"):
        player.window.session.choose(str(name))
    sent.unlink()
    game.write_text(f"rowz = 1\n{SMALL_GAME}")
    lobby = choose(player, "machines")
    assert "no longer at" in lobby.cards[str(sent)].accessibleDescription()
    assert "rowz: unknown key" in lobby.cards[str(game)].accessibleDescription()
    assert offered(qtbot, lobby, game) == {"Remove"}
    pick(qtbot, lobby, game, "Remove")
    assert (game.exists(), [*SettingsFile().machine_files()]) == (True, [str(sent)])
    pick(qtbot, lobby, "mine", "Uninstall…")
    press_button(top_dialog(lobby, QMessageBox), "Uninstall")
    assert (broken.exists(), "mine" in lobby.cards) == (False, False)


def test_a_file_that_froze_the_window_is_not_read_by_the_lobby(qtbot, game, monkeypatch):
    SettingsFile().change(machine_files={str(game): "Mine"}, frozen_machines={str(game): "today"})
    card = choose(start_app(qtbot), "machines").cards[str(game)]
    assert (card.loaded, "froze" in card.accessibleDescription()) == (None, True)
