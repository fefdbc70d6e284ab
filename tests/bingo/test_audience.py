"""The window for a second screen."""

import shutil
import subprocess

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QLabel

from helpers.bingo import winning_squares
from helpers.bingo_windows import call_balls
from helpers.gui import button, click, top_dialog
from luckyqt.bingo.cards.bundled_patterns import find_pattern
from luckyqt.bingo.cards.paper import paper_card
from luckyqt.bingo.game.plans import Plan, Programme, Stage, plan_of
from luckyqt.storage.settings import SettingsFile

PROGRAMME = Programme("<b>Night</b>", (Plan(75, (Stage(find_pattern("line", 75), "Honey"),)),))


@pytest.fixture
def window(qtbot, open_host):
    SettingsFile().change(bingo_set_code="ABC", bingo_printed={"ABC/75": "1-40"})
    window = open_host(programme=PROGRAMME)
    qtbot.keyClick(window, Qt.Key.Key_F5)
    return window


def shown(audience):
    return " | ".join(label.text() for label in audience.findChildren(QLabel) if label.isVisible())


def test_it_invites_then_shows_the_game_and_no_warning_or_control(qtbot, window, seat_guest):
    audience = window.audience
    guest, views = seat_guest(window, "Table 4")
    assert audience.invitation.isVisible() and not audience.board.isVisible()
    call_balls(qtbot, window, 3)
    qtbot.waitUntil(lambda: bool(views[-1].balls))
    before = shown(audience)
    guest.claim(views[-1].cards[0])
    qtbot.waitUntil(lambda: window.view.seats[0].warnings == 1)
    assert shown(audience) == before and "Table 4" not in before
    assert "<b>Night</b>" in before and "To win: Any line. Prize: Honey." in before
    first, second, third = window.view.balls
    assert (audience.board.balls, audience.last_calls.balls) == (
        (first, second, third),
        (second, first),
    )
    assert audience.board.isVisible() and not audience.invitation.isVisible()
    assert audience.findChildren(QAbstractButton) == []
    window.close()
    assert not audience.isVisible()


def test_a_checked_card_is_shown_with_its_winning_squares(qtbot, window):
    call_balls(qtbot, window, 72)
    click(qtbot, button(window, "Check Card"))
    dialog = top_dialog(window)
    qtbot.keyClicks(dialog.number, "7")
    qtbot.keyClick(dialog.number, Qt.Key.Key_Return)
    qtbot.waitUntil(lambda: bool(window.audience.rack.cards))
    (card,) = window.audience.rack.cards
    lit = {place for place, square in card.squares.items() if square.winning}
    assert lit == winning_squares(paper_card("ABC", 7), window.view.balls) != set()
    click(qtbot, button(dialog, "Declare Winner"))
    qtbot.waitUntil(lambda: window.view.phase == "closed")
    assert "Card 7 · Honey" in shown(window.audience)


def test_what_follows_a_win_is_named_as_next_and_a_new_game_starts_clear(
    qtbot, open_host, seat_guest
):
    window = open_host(programme=Programme("", (plan_of("line,coverall"), plan_of("x"))))
    window.show_audience()
    audience, (guest, views) = window.audience, seat_guest(window)
    call_balls(qtbot, window, 74)
    guest.claim(views[-1].cards[0])
    qtbot.waitUntil(lambda: bool(audience.rack.cards))
    assert audience.goal.text().startswith("Next stage. ")
    window.do(lambda game: (game.end_without_winner(1), game.deal_next_game()))
    qtbot.waitUntil(lambda: window.view.game == 2)
    assert audience.goal.text().startswith("Up next · Game 2. ")
    call_balls(qtbot, window, 0)
    assert audience.goal.text().startswith("Game 2. ")
    assert (window.view.result, audience.information.text()) == (None, "")


@pytest.mark.skipif(not shutil.which("zbarimg"), reason="zbarimg is not installed")
def test_both_qr_codes_scan_as_the_page(qtbot, window, tmp_path):
    assert not window.audience.invitation.code.isVisible()
    assert window.audience.invitation.text().startswith("Not yet open to phones")
    click(qtbot, window.stage.joining.share)
    qtbot.waitUntil(lambda: window.view.shared)
    for widget in (window, window.audience):
        widget.grab().save(str(tmp_path / "screen.png"))
        scan = ["zbarimg", "--quiet", "--raw", "--nodbus", tmp_path / "screen.png"]
        assert subprocess.check_output(scan, text=True).strip() == window.view.urls[0]


def test_the_hosts_keys_work_in_it(qtbot, window):
    qtbot.keyClick(window.audience, Qt.Key.Key_S)
    qtbot.waitUntil(lambda: window.view.phase == "calling")


def test_it_fills_its_screen_by_a_key_or_a_double_click(qtbot, window):
    qtbot.mouseDClick(window.audience, Qt.MouseButton.LeftButton)
    assert window.audience.isFullScreen()
    qtbot.keyClick(window.audience, Qt.Key.Key_Escape)
    assert not window.audience.isFullScreen()
