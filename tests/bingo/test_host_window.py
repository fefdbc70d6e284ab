"""The host's window, over a real host on the loopback address."""

import re
import sys

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox

from helpers.gui import button, click, top_dialog
from luckyqt.bingo.game.cards import paper_card, winning_squares
from luckyqt.bingo.game.remembered import host_settings
from luckyqt.bingo.game.views import BingoError, HostSettings, SeatView
from luckyqt.bingo.net.threads import HostThread, PlayerThread
from luckyqt.bingo.qt.display import BallDisplay, ball_name
from luckyqt.bingo.qt.host.paper_pdf import write_cards
from luckyqt.bingo.qt.host.voice import Voice
from luckyqt.bingo.qt.host.window import HostWindow
from luckyqt.storage.files import StorageError
from luckyqt.storage.settings import SettingsFile
from luckyqt.widgets.clock import ManualClock

Key, CTRL = Qt.Key, Qt.KeyboardModifier.ControlModifier


@pytest.fixture
def spoken(monkeypatch):
    said = []
    monkeypatch.setattr(Voice, "say", lambda self, text: said.append(text))
    return said


@pytest.fixture
def settings():
    return SettingsFile()


@pytest.fixture
def window(qtbot, spoken, settings):
    window = HostWindow(settings, ManualClock(), HostSettings(interval=0), port=0)
    qtbot.addWidget(window)
    window.show()
    window.activateWindow()
    qtbot.waitUntil(window.isActiveWindow)
    qtbot.keyClick(window, Key.Key_H)
    qtbot.waitUntil(lambda: window.view.by_hand)
    return window


def call_balls(qtbot, window, count):
    click(qtbot, button(window, "Start Now"))
    qtbot.waitUntil(lambda: window.view.phase == "calling")
    for _ in range(count):
        click(qtbot, button(window, "Next Ball"))
    qtbot.waitUntil(lambda: len(window.view.balls) == count)


def test_calls_are_shown_and_spoken(qtbot, window, spoken):
    call_balls(qtbot, window, 3)
    assert window.stage.board.balls == window.view.balls
    assert window.stage.ball.text() == spoken[-1] == ball_name(window.view.balls[-1])
    qtbot.keyClick(window, Key.Key_P)
    qtbot.waitUntil(lambda: window.view.paused)
    click(qtbot, button(window, "Resume"))
    qtbot.waitUntil(lambda: not window.view.paused)


def test_the_address_is_private_and_can_be_copied(qtbot, window):
    click(qtbot, button(window, "Copy"))
    assert QApplication.clipboard().text().startswith("ws://127.0.0.1:")
    assert not window.stage.joining.share.isChecked()


def test_a_failure_to_share_is_reported(qtbot, window, monkeypatch):
    def refuse(self, on):
        raise BingoError("No network.")

    monkeypatch.setattr(HostThread, "share", refuse)
    click(qtbot, window.stage.joining.share)
    assert top_dialog(window, QMessageBox).text() == "No network."
    assert not window.stage.joining.share.isChecked()


def test_a_player_is_listed_and_removed(qtbot, window, request):
    request.addfinalizer(PlayerThread(window.view.address, "Table 4", 2, lambda view: None).close)
    players = window.stage.players.list
    qtbot.waitUntil(lambda: players.count() == 1)
    assert players.item(0).text() == "Table 4 · 2 cards"
    assert window.stage.ball.text() == "Starts in 30"
    click(qtbot, players.viewport(), pos=players.visualItemRect(players.item(0)).center())
    qtbot.keyClick(players, Key.Key_Delete)
    click(qtbot, button(top_dialog(window), "Remove"))
    qtbot.waitUntil(lambda: players.count() == 0)


def test_the_selection_follows_its_player(window):
    first = SeatView(1, "Player 1", 1, 0, connected=True, queued=True)
    second = SeatView(2, "Player 2", 1, 3, connected=False, queued=False)
    panel = window.stage.players
    panel.show_seats((first, second))
    panel.list.setCurrentRow(1)
    panel.show_seats((second,))
    assert panel.selected == second
    assert panel.list.item(0).text() == "Player 2 · out after 3 warnings, disconnected"


def test_no_more_games_can_be_taken_back(qtbot, window):
    click(qtbot, button(window, "No More Games"))
    qtbot.waitUntil(lambda: window.view.phase == "closed")
    click(qtbot, button(window, "More Games"))
    qtbot.waitUntil(lambda: window.view.phase == "waiting")


def test_a_game_is_ended_for_its_players(qtbot, window, request):
    views = []
    request.addfinalizer(PlayerThread(window.view.address, "Table 4", 1, views.append).close)
    qtbot.waitUntil(lambda: window.view.phase == "countdown")
    call_balls(qtbot, window, 2)
    qtbot.keyClick(window, Key.Key_E, CTRL)
    click(qtbot, button(top_dialog(window), "End Game"))
    qtbot.waitUntil(lambda: window.view.phase == "waiting" and views[-1].result is not None)
    assert (views[-1].result.winners, len(views[-1].result.balls)) == ((), 2)
    assert "nobody won" in window.stage.information.text()


def test_closing_in_mid_game_asks_first(qtbot, window):
    call_balls(qtbot, window, 1)
    qtbot.keyClick(window, Key.Key_W, CTRL)
    assert window.isVisible()
    click(qtbot, button(top_dialog(window), "Close"))
    assert not window.isVisible()


def test_tab_reaches_every_control(qtbot, window):
    stage, reached = window.stage, set()
    for _ in range(12):
        qtbot.keyClick(window.focusWidget(), Key.Key_Tab)
        reached.add(window.focusWidget())
    joining = {stage.joining.address, stage.joining.copy, stage.joining.share}
    buttons = {window.buttons[id] for id in ("start", "by_hand", "last")}
    assert reached >= {*buttons, stage.players.list, *joining}


def test_f11_fills_the_screen_and_gives_it_back(qtbot, window):
    for expected in (True, False):
        qtbot.keyClick(window, Key.Key_F11)
        assert window.isFullScreen() == expected


def test_settings_apply_and_are_remembered(qtbot, window):
    qtbot.keyClick(window, Key.Key_Comma, CTRL)
    dialog = top_dialog(window)
    qtbot.keyClick(dialog.pattern, Key.Key_Down)
    click(qtbot, button(dialog, "OK"))
    qtbot.waitUntil(lambda: window.view.pattern == "corners")
    assert host_settings(SettingsFile().current).pattern == "corners"


def test_settings_that_cannot_be_stored_are_reported(qtbot, window, home):
    home.write_text("A file where the folder should be.")
    qtbot.keyClick(window, Key.Key_Comma, CTRL)
    click(qtbot, button(top_dialog(window), "OK"))
    assert "Could not write" in top_dialog(window, QMessageBox).text()


def test_paper_cards_are_checked_and_share_a_win(qtbot, window):
    call_balls(qtbot, window, 40)
    wins = {
        n: winning_squares(paper_card("ABC", n), window.view.balls, "line") for n in range(1, 500)
    }
    loser, winners = next(n for n in wins if not wins[n]), [n for n in wins if wins[n]][:2]
    click(qtbot, button(window, "Check Card"))
    dialog = top_dialog(window)
    qtbot.waitUntil(lambda: window.view.paused)
    qtbot.keyClicks(dialog.focusWidget(), "abc")
    qtbot.keyClick(dialog.focusWidget(), Key.Key_Return)
    for number in (loser, *winners):
        qtbot.keyClicks(dialog.number, str(number))
        qtbot.keyClick(dialog.number, Key.Key_Return)
        assert dialog.card.card == paper_card("ABC", number)
        assert ("has not won" in dialog.verdict.text()) == (number == loser)
    click(qtbot, button(dialog, "Declare 2 Winners"))
    qtbot.waitUntil(lambda: window.view.result is not None)
    assert "2 winners" in window.stage.information.text()
    click(qtbot, button(window, "Next Winner"))
    assert window.stage.card.card == paper_card("ABC", winners[1])
    assert SettingsFile().current.bingo_set_code == "ABC"


def test_calling_resumes_after_a_check(qtbot, window, settings):
    settings.change(bingo_set_code="ABC")
    call_balls(qtbot, window, 1)
    qtbot.keyClick(window, Key.Key_C)
    qtbot.waitUntil(lambda: window.view.paused)
    dialog = top_dialog(window)
    qtbot.keyClicks(dialog.focusWidget(), "27")
    qtbot.keyClick(dialog.focusWidget(), Key.Key_Return)
    assert dialog.verdict.text() == "Card 27 has not won."
    qtbot.keyClick(dialog, Key.Key_Escape)
    qtbot.waitUntil(lambda: not window.view.paused)


def test_cards_are_printed_four_to_a_page(qtbot, window, tmp_path):
    qtbot.keyClick(window, Key.Key_P, CTRL)
    dialog = top_dialog(window)
    dialog.count.setValue(5)
    code = dialog.set_code
    click(qtbot, button(dialog, "Save PDF…"))
    top_dialog(window, QFileDialog).fileSelected.emit(str(tmp_path / "cards.pdf"))
    assert len(re.findall(rb"/Type /Page\b", (tmp_path / "cards.pdf").read_bytes())) == 2
    assert SettingsFile().current.bingo_set_code == code
    with pytest.raises(StorageError, match="Could not write"):
        write_cards(tmp_path / "missing" / "cards.pdf", code, range(1, 2))


def test_the_countdown_runs_by_itself_and_then_rests(qtbot):
    clock = ManualClock()
    ball = BallDisplay(clock, lambda: False)
    ball.show_countdown(3, running=True)
    clock.advance(1.5)
    assert ball.text() == "Starts in 2"
    clock.advance(2)
    assert not clock.is_ticking


def test_without_the_speech_library_there_is_silence(qtbot, monkeypatch):
    monkeypatch.setitem(sys.modules, "PySide6.QtTextToSpeech", None)
    Voice().say("B 1")
