"""The host's window, over a real host on the loopback address."""

import sys
from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMessageBox

from helpers.bingo_windows import call_balls
from helpers.gui import button, click, save_as, texts, top_dialog
from luckyqt.bingo.cards.variants import ball_name
from luckyqt.bingo.errors import BingoError
from luckyqt.bingo.files.evening_file import EveningFile
from luckyqt.bingo.files.remembered import host_settings
from luckyqt.bingo.game.plans import HostSettings, plan_of
from luckyqt.bingo.game.views import SeatView
from luckyqt.bingo.net.threads import HostThread
from luckyqt.bingo.qt.host.voice import Voice
from luckyqt.bingo.qt.parts.ball import BallDisplay
from luckyqt.storage.settings import SettingsFile
from luckyqt.widgets.clock import ManualClock

Key, CTRL = Qt.Key, Qt.KeyboardModifier.ControlModifier


def test_calls_are_shown_and_spoken(qtbot, window, spoken):
    call_balls(qtbot, window, 3)
    assert window.stage.board.balls == window.view.balls
    assert window.stage.ball.text() == spoken[-1] == ball_name(window.view.balls[-1], 75)
    qtbot.keyClick(window, Key.Key_P)
    qtbot.waitUntil(lambda: window.view.paused)
    click(qtbot, button(window, "Resume"))
    qtbot.waitUntil(lambda: not window.view.paused)


def test_the_address_is_private_and_can_be_copied(qtbot, window):
    click(qtbot, button(window, "Copy"))
    assert QApplication.clipboard().text().startswith("http://127.0.0.1:")
    assert not window.stage.joining.share.isChecked()


def test_a_failure_to_share_is_reported(qtbot, window, monkeypatch):
    def refuse(self, on):
        raise BingoError("No network.")

    monkeypatch.setattr(HostThread, "share", refuse)
    click(qtbot, window.stage.joining.share)
    assert top_dialog(window, QMessageBox).text() == "No network."
    assert not window.stage.joining.share.isChecked()


def test_a_player_is_announced_listed_and_removed(qtbot, window, seat_guest):
    seat_guest(window, "Table 4", 2)
    assert window.stage.information.text().startswith("Table 4 has joined.")
    players = window.stage.players.list
    qtbot.waitUntil(lambda: players.count() == 1)
    assert players.item(0).text() == "Table 4 · 2 cards"
    assert window.stage.ball.text() == "Starts in 10:00"
    click(qtbot, players.viewport(), pos=players.visualItemRect(players.item(0)).center())
    qtbot.keyClick(players, Key.Key_Delete)
    click(qtbot, button(top_dialog(window), "Remove"))
    qtbot.waitUntil(lambda: players.count() == 0)


def test_the_selection_follows_its_player(window):
    first = SeatView(1, "Player 1", 0, 0, connected=True)
    second = SeatView(2, "Player 2", 1, 3, connected=False)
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


def test_a_game_is_ended_for_its_players(qtbot, window, seat_guest):
    _, views = seat_guest(window)
    call_balls(qtbot, window, 2)
    qtbot.keyClick(window, Key.Key_E, CTRL)
    click(qtbot, button(top_dialog(window), "End Game"))
    qtbot.waitUntil(lambda: window.view.phase == "over" and views[-1].result is not None)
    assert (views[-1].result.winners, len(views[-1].result.balls)) == ((), 2)
    assert "nobody won" in window.stage.information.text()
    click(qtbot, button(window, "Next Game"))
    qtbot.waitUntil(lambda: window.view.phase == "countdown")
    assert window.stage.board.balls == ()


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
    joining = {stage.joining.addresses, stage.joining.copy, stage.joining.share, stage.joining.lock}
    buttons = {window.buttons[id] for id in ("start", "by_hand", "last")}
    assert reached >= {*buttons, stage.players.list, *joining}


def test_f11_fills_the_screen_and_gives_it_back(qtbot, window):
    for expected in (True, False):
        qtbot.keyClick(window, Key.Key_F11)
        assert window.isFullScreen() == expected


def test_only_the_settings_that_were_changed_are_remembered(qtbot, open_host):
    window = open_host(interval=0.25, max_cards=5)  # As from the command line.
    qtbot.keyClick(window, Key.Key_Comma, CTRL)
    dialog = top_dialog(window)
    qtbot.keyClick(dialog.game.variant, Key.Key_Down)
    click(qtbot, button(dialog, "Add a Stage"))
    qtbot.keyClick(dialog.max_players, Key.Key_Up)
    click(qtbot, button(dialog, "OK"))
    changed = HostSettings(max_players=101, plan=plan_of("line,two-lines", 90))
    qtbot.waitUntil(lambda: window.view.plan == changed.plan)
    assert window.view.settings == replace(changed, countdown=600, interval=0.25, max_cards=5)
    assert host_settings(SettingsFile().current) == changed


def test_settings_that_cannot_be_stored_are_reported(qtbot, window, home):
    home.write_text("A file where the folder should be.")
    qtbot.keyClick(window, Key.Key_Comma, CTRL)
    click(qtbot, button(top_dialog(window), "OK"))
    assert "Could not write" in top_dialog(window, QMessageBox).text()


def test_a_false_claim_is_told_to_the_host(qtbot, window, seat_guest):
    guest, views = seat_guest(window, "Table 4")
    call_balls(qtbot, window, 1)
    qtbot.waitUntil(lambda: bool(views[-1].balls))
    for count, expected in enumerate(["warning 1", "warning 2", "is out of this game"], 1):
        guest.claim(views[-1].cards[0])
        qtbot.waitUntil(lambda count=count: window.view.seats[0].warnings == count)
        assert window.stage.information.text().startswith("Table 4 cried wolf")
        assert expected in window.stage.information.text()


def test_the_room_is_locked_by_its_switch_or_its_key(qtbot, window):
    click(qtbot, window.stage.joining.lock)
    qtbot.waitUntil(lambda: window.view.locked)
    qtbot.keyClick(window, Key.Key_L)
    qtbot.waitUntil(lambda: not window.stage.joining.lock.isChecked())


def test_the_chosen_address_is_the_one_in_both_qr_codes(qtbot, window, monkeypatch):
    found = ["10.0.0.7", "192.168.56.1"]
    monkeypatch.setattr("luckyqt.bingo.net.listening.network_addresses", lambda: found)
    window.show_audience()
    joining = window.stage.joining
    click(qtbot, joining.share)
    qtbot.waitUntil(lambda: joining.addresses.count() == 2)
    for address in found:
        assert joining.code.url == window.audience.invitation.code.url
        assert joining.code.url.startswith(f"http://{address}:")
        qtbot.keyClick(joining.addresses, Key.Key_Down)


def test_results_follow_the_games_and_are_exported(qtbot, open_host, seat_guest, tmp_path):
    window = open_host(file=EveningFile())
    guest, views = seat_guest(window, "=Table")
    qtbot.keyClick(window, Key.Key_R, CTRL)
    dialog = top_dialog(window)
    window.do(lambda game: [game.start_now(), *(game.call_ball() for _ in range(74))])
    qtbot.waitUntil(lambda: len(views[-1].balls) == 74)
    guest.claim(views[-1].cards[0])
    qtbot.waitUntil(lambda: dialog.table.topLevelItemCount() == 1)
    assert "=Table wins after 74 calls." in window.stage.information.text()
    click(qtbot, button(dialog, "Export CSV…"))
    save_as(dialog, tmp_path / "won.csv")
    assert ",75,Any line,,'=Table,1,74," in (tmp_path / "won.csv").read_text("utf-8-sig")
    window.close()
    qtbot.keyClick(later := open_host(), Key.Key_R, CTRL)
    qtbot.keyClick(top_dialog(later).evening, Key.Key_Down)
    assert top_dialog(later).table.topLevelItem(0).text(3) == "=Table"


def test_a_game_that_cannot_be_stored_goes_on_and_says_so(qtbot, open_host, home):
    home.write_text("A file where the folder should be.")
    window = open_host(file=EveningFile())
    call_balls(qtbot, window, 2)
    assert any("could not be resumed" in text for text in texts(window))
    home.unlink()
    click(qtbot, button(window, "Next Ball"))
    qtbot.waitUntil(lambda: not window.view.problem)


def test_a_double_click_calls_one_ball(qtbot, window):
    call_balls(qtbot, window, 1)
    next_ball = button(window, "Next Ball")
    QTest.mouseDClick(
        window.windowHandle(),
        Qt.MouseButton.LeftButton,
        pos=next_ball.mapTo(window, next_ball.rect().center()),
    )
    qtbot.keyClick(window, Key.Key_P)
    qtbot.waitUntil(lambda: window.view.paused)
    assert len(window.view.balls) == 2


def test_help_says_how_to_host(qtbot, window):
    qtbot.keyClick(window, Key.Key_F1)
    assert "scan the QR code" in top_dialog(window).page.toPlainText()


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
