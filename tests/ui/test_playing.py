from itertools import permutations

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from helpers import play_text


@pytest.fixture
def player(open_window):
    return open_window()


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_a_round_by_mouse_in_any_order(player, order):
    player.rig("orange orange orange")
    player.click("Bet Max", "Spin")
    for reel in order:
        player.wait(5)
        assert player.meters == ("7", "3")
        assert player.game.cabinet.drums[reel].is_turning
        player.click_reel(reel)
    player.wait()
    assert player.meters == ("31", "0")
    assert player.rows_shown() == (("orange",) * 3,)
    assert "You win 24" in player.information
    assert [prize.name for _, prize in player.game.pays.lit] == ["3 × orange"]


def test_a_round_by_keyboard_and_enter_repeats_the_bet(player):
    player.rig("plum lemon plum", "plum lemon seven")
    player.press("B", "B", "R", "M", "Space", "3", "Space", "Space")
    player.wait()
    assert player.meters == ("16", "0")
    player.press("Return")
    assert player.meters == ("13", "3")


def test_a_button_reached_with_tab_takes_space_and_enter(player):
    player.press("Tab", "Space", "Return")
    assert player.window.focusWidget().text() == "Bet One"
    assert (player.meters, player.machine.spinning) == (("8", "2"), False)


@pytest.mark.parametrize("key", [Qt.Key.Key_Space, Qt.Key.Key_Return])
def test_a_held_key_does_not_spin_again(player, key):
    held = QKeyEvent(QEvent.Type.KeyPress, key, Qt.KeyboardModifier.NoModifier, autorep=True)
    QApplication.sendEvent(player.game.cabinet, held)
    assert not player.machine.spinning


def test_nothing_takes_the_stake_back_in_mid_spin(player):
    player.press("B", "Space", "R", "M", "B", "Return")
    player.click("Reset", "Bet One", "Spin")
    assert player.meters == ("9", "1")
    assert not player.action("Add Credits…").isEnabled()
    assert not player.action("New Game…").isEnabled()


def test_with_no_credits_one_can_still_play(player):
    player.rig("plum lemon seven", "seven seven seven")
    player.press(*"B" * 11)
    assert "Add Credits" in player.information
    for _ in range(2):
        player.press("Space")
        player.finish_round()
    assert (player.meters, player.machine.statistics.games) == (("0", "0"), 1)


def test_the_symbols_shown_are_those_paid_whenever_the_click_comes(open_window):
    player = open_window(seed=5)
    for pause in range(25):
        player.press("Space")
        player.clock.advance(pause * 0.03, step=0.03)
        player.press("Space", "Space", "Space")
        while player.machine.spinning:
            arriving = player.rows_shown()
            player.clock.advance(0.01, step=0.01)
        assert arriving == player.rows_shown() == player.machine.last_round.spins[0].window.rows


def test_the_window_and_the_terminal_play_one_seeded_game(open_window):
    player = open_window(seed=11)
    player.press("M", "Space")
    player.finish_round()
    answer = play_text(["max", "spin", "stop 1", "stop 2", "stop 3"], "--seed", 11)[-1]
    assert [list(row) for row in player.rows_shown()] == answer["window"]


def test_a_round_cut_off_is_shown_at_the_next_start(player, open_window):
    player.rig("plum lemon plum")
    player.press("M", "Space")
    player.window.close()
    after = open_window()
    assert (after.meters, after.rows_shown()) == (("16", "0"), (("plum", "lemon", "plum"),))
    assert "You win 9" in after.information


@pytest.mark.parametrize(
    ("symbols", "sounds"),
    [("seven seven seven", ["big_win"]), ("plum plum lemon", ["win"]), ("cherry cherry plum", [])],
)
def test_only_a_pay_above_the_stake_is_celebrated(player, monkeypatch, symbols, sounds):
    heard = []
    monkeypatch.setattr(player.session._sounds, "play", heard.append)
    player.rig(symbols)
    player.press("B", "Space")
    player.finish_round()
    assert heard == ["bet", "spin", "stop", "stop", "stop", *sounds]
    assert (player.game.credits.drawn_value() < player.machine.credits) == bool(sounds)


def test_no_timer_runs_while_idle(player):
    assert not player.clock.is_ticking
    player.rig("seven seven seven")
    player.press("B", "Space")
    assert player.clock.is_ticking
    player.finish_round()
    player.wait(10)
    assert not player.clock.is_ticking


def test_the_real_timer_drives_the_reels(player, qtbot):
    player.press("Space", "1", "2", "3")
    player.clock.time += 5
    qtbot.waitUntil(lambda: not player.machine.spinning)
