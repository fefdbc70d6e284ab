import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent

from helpers import SMALL_GAME
from helpers.gui import Rigged, choose, click, press_button, start_app, warning
from luckyqt.engine.errors import LuckyQtError


def open_lobby(player):
    lobby = choose(player, "machines")
    player.advance(0.05)
    return lobby


def test_each_card_has_the_figures_of_its_wallet(qtbot, toml):
    path = str(toml(SMALL_GAME))
    player = start_app(qtbot, path, Rigged("a a a"))
    player.press("B", "Space")
    player.finish_round()
    player.window.session.choose("lucky-sevens")
    cards = open_lobby(player).cards
    assert "Credits: 19. Best win: 10." in cards[path].accessibleDescription()
    never_played = "Credits: 1,000. Best win: 0. Mother Lode: 5,000."
    assert never_played in cards["copper-canyon"].accessibleDescription()


def test_a_damaged_wallet_file_leaves_the_lobby_working(qtbot, home):
    player = start_app(qtbot)
    (home / "wallets.sqlite3").write_bytes(garbage := b"garbage" * 999)
    lobby = open_lobby(player)
    lobby.grab()
    assert "credits cannot be read" in lobby.cards["star-trail"].accessibleDescription()
    assert (home / "wallets.sqlite3").read_bytes() == garbage
    with pytest.warns(UserWarning, match="damaged"):
        click(qtbot, lobby.cards["star-trail"])
    assert player.machine.paytable.id == "star-trail"


def test_the_bingo_tile_starts_each_program_or_says_why_not(qtbot, monkeypatch):
    def fail(*arguments):
        raise LuckyQtError("No luck.")

    player, started = start_app(qtbot), []
    monkeypatch.setattr("luckyqt.ui.dialogs.lobby.dialog.launch", lambda *a: started.append(a))
    for text in ("Host a Game", "Join a Game", "Practise"):
        press_button(choose(player, "machines"), text)
    assert started == [("bingo", "host"), ("bingo", "join"), ("bingo", "join", "--practice")]
    monkeypatch.setattr("luckyqt.ui.dialogs.lobby.dialog.launch", fail)
    press_button(choose(player, "machines"), "Practise")
    assert warning(player) == "No luck."


@pytest.mark.parametrize(("size", "scrolls"), [((800, 600), True), ((1120, 800), False)])
def test_it_covers_the_window_and_shows_the_machine_in_play(qtbot, size, scrolls):
    player = start_app(qtbot, "sunken-gold")
    player.window.resize(*size)
    lobby = open_lobby(player)
    card = lobby.cards["sunken-gold"]
    assert lobby.size() == player.window.size()
    assert card.visibleRegion().boundingRect() == card.rect()
    assert lobby.shelf.verticalScrollBar().isVisible() == scrolls


def test_a_file_dropped_on_the_lobby_is_played(qtbot, toml):
    player, data = start_app(qtbot), QMimeData()
    data.setUrls([QUrl.fromLocalFile(toml(SMALL_GAME))])
    keys = (Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
    open_lobby(player).dropEvent(QDropEvent(QPointF(9, 9), Qt.DropAction.CopyAction, data, *keys))
    assert player.machine.paytable.id == "game"
