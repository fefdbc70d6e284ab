from itertools import permutations

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from helpers import play_text
from helpers.gui import Rigged, click, meters, rows_shown, start_app
from luckyqt.testing import open_window


@pytest.fixture
def player(qtbot):
    return open_window(qtbot)


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_a_round_by_mouse_in_any_order(qtbot, order):
    player = open_window(qtbot, outcomes=Rigged("orange orange orange"))
    player.click("bet_max", "spin")
    for reel in order:
        player.advance(5)
        assert meters(player) == ("7", "3")
        assert player.cabinet.drums[reel].is_turning
        click(qtbot, player.cabinet.drums[reel])
    player.advance(3)
    assert meters(player) == ("31", "0")
    assert rows_shown(player) == (("orange",) * 3,)
    assert "You win 24" in player.message
    assert [prize.name for _, prize in player.window.session.screen.pays.lit] == ["3 × orange"]


def test_a_round_by_keyboard_and_enter_repeats_the_bet(qtbot):
    player = open_window(qtbot, outcomes=Rigged("plum lemon plum", "plum lemon seven"))
    player.press("B", "B", "R", "M", "Space", "3", "Space", "Space")
    player.advance(3)
    assert meters(player) == ("16", "0")
    player.press("Return")
    assert meters(player) == ("13", "3")


def test_a_button_reached_with_tab_takes_space_and_enter(player):
    player.press("Tab", "Space", "Return")
    assert player.window.focusWidget().text() == "Bet One"
    assert (meters(player), player.machine.spinning) == (("8", "2"), False)


@pytest.mark.parametrize("key", [Qt.Key.Key_Space, Qt.Key.Key_Return])
def test_a_held_key_does_not_spin_again(player, key):
    held = QKeyEvent(QEvent.Type.KeyPress, key, Qt.KeyboardModifier.NoModifier, autorep=True)
    QApplication.sendEvent(player.cabinet, held)
    assert not player.machine.spinning


def test_nothing_takes_the_stake_back_in_mid_spin(player):
    player.press("B", "Space", "R", "M", "B", "Return")
    player.click("reset", "bet_one", "spin")
    assert meters(player) == ("9", "1")
    assert not player.window.commands["add_credits"].isEnabled()
    assert not player.window.commands["new_game"].isEnabled()


def test_with_no_credits_one_can_still_play(qtbot):
    player = open_window(qtbot, outcomes=Rigged("plum lemon seven", "seven seven seven"))
    player.press(*"B" * 11)
    assert "Add Credits" in player.message
    for _ in range(2):
        player.press("Space")
        player.finish_round()
    assert (meters(player), player.machine.statistics.games) == (("0", "0"), 1)


def test_the_symbols_shown_are_those_paid_whenever_the_click_comes(qtbot):
    player = open_window(qtbot, seed=5)
    for pause in range(25):
        player.press("Space")
        player.window.session.clock.advance(pause * 0.03, step=0.03)
        player.press("Space", "Space", "Space")
        while player.machine.spinning:
            arriving = rows_shown(player)
            player.window.session.clock.advance(0.01, step=0.01)
        assert arriving == rows_shown(player) == player.machine.last_round.spins[0].window.rows


def test_the_window_and_the_terminal_play_one_seeded_game(qtbot):
    player = open_window(qtbot, seed=11)
    player.press("M", "Space")
    player.finish_round()
    answer = play_text(["max", "spin", "stop 1", "stop 2", "stop 3"], "--seed", 11)[-1]
    assert [list(row) for row in rows_shown(player)] == answer["window"]


def test_a_round_cut_off_is_shown_at_the_next_start(qtbot):
    player = start_app(qtbot, outcomes=Rigged("plum lemon plum"))
    player.press("M", "Space")
    player.window.close()
    after = start_app(qtbot)
    assert (meters(after), rows_shown(after)) == (("16", "0"), (("plum", "lemon", "plum"),))
    assert "You win 9" in after.message


@pytest.mark.parametrize(
    ("symbols", "sounds"),
    [("orange orange orange", ["win"]), ("plum plum lemon", ["win"]), ("cherry cherry plum", [])],
)
def test_only_a_pay_above_the_stake_is_celebrated(qtbot, silence, symbols, sounds):
    player = open_window(qtbot, outcomes=Rigged(symbols))
    player.press("B", "Space")
    player.finish_round()
    assert silence == ["bet", "spin", "stop", "stop", "stop", *sounds]
    assert (player.window.session.screen.credits.drawn_value() < player.machine.credits) == bool(
        sounds
    )


def test_no_timer_runs_while_idle(qtbot):
    player = open_window(qtbot, outcomes=Rigged("seven seven seven"))
    assert not player.window.session.clock.is_ticking
    player.press("B", "Space")
    assert player.window.session.clock.is_ticking
    player.finish_round()
    player.advance(10)
    assert not player.window.session.clock.is_ticking


def test_the_real_timer_drives_the_reels(player, qtbot):
    player.press("Space", "1", "2", "3")
    player.window.session.clock.time += 5
    qtbot.waitUntil(lambda: not player.machine.spinning)
