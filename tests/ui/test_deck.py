"""How few clicks play takes."""

import pytest
from PySide6.QtCore import QPoint

from helpers.gui import Rigged, choose, click, meters, press_button, rows_shown, top_dialog
from helpers.steps import has_steps, open_on, scenes
from luckyqt.testing import open_window

LOSS = "plum lemon seven"


def under_the_pointer(player, place):
    player.advance(0)
    return player.window.childAt(place)


@pytest.mark.parametrize(
    ("machine", "most"), [("lucky-sevens", 40), ("fortune-wheel", 40), ("sunken-gold", 20)]
)
def test_twenty_rounds_by_mouse(qtbot, machine, most):
    player, clicks = open_window(qtbot, machine, seed=3), 0
    player.machine.add_credits(1_000)
    clock, screen = player.window.session.clock, player.window.session.screen
    for _ in range(20):
        player.click("repeat")
        clicks += 1
        for _ in range(3):
            clock.advance(1, step=0.5)
        if player.cabinet.can_stop() and not screen.round_show.in_free_spins:
            player.click("stop")
            clicks += 1
        for _ in range(300):
            if not screen.is_idle:
                clock.advance(0.5, step=0.5)
    played = player.machine.statistics
    assert (played.games, played.staked) == (20, 20 * player.machine.paytable.cost)
    assert clicks <= most


def test_stop_takes_the_place_of_repeat_and_spin_and_nothing_else_moves(qtbot):
    player = open_window(qtbot, outcomes=Rigged(LOSS))
    player.advance(0)
    buttons = player.window.buttons
    ids = ("repeat", "spin", "autoplay")
    places = [buttons[id].mapTo(player.window, QPoint(20, 20)) for id in ids]
    before = buttons["autoplay"].geometry()
    player.click("spin")
    assert [under_the_pointer(player, at).text() for at in places] == ["Stop", "Stop", "Autoplay"]
    assert buttons["autoplay"].geometry() == before
    player.click("stop")
    player.advance(1.5)
    assert [under_the_pointer(player, at) for at in places] == [buttons[id] for id in ids]


def test_stop_stays_for_a_player_who_takes_their_time(qtbot):
    player = open_window(qtbot)
    player.click("spin")
    player.advance(12)
    player.click("stop")
    player.advance(1.5)
    assert player.machine.last_round


def test_repeat_says_what_it_will_stake_and_forgets_no_bet_for_a_free_look(qtbot):
    player = open_window(qtbot, outcomes=Rigged(*[LOSS] * 3))
    repeat = player.window.buttons["repeat"]
    assert repeat.text() == "Bet 1 + Spin"
    player.click("bet_max")
    assert repeat.text() == "Bet 3 + Spin"
    for button in ("repeat", "spin"):
        player.click(button)
        player.finish_round()
    assert (repeat.text(), meters(player)) == ("Repeat · 3", ("7", "0"))
    player.press("Enter")
    assert meters(player) == ("4", "3")
    player.press("Enter")
    player.advance(1.5)
    assert meters(player) == ("4", "0")


@pytest.mark.parametrize("machine", ["lucky-sevens", "fortune-wheel"])
def test_a_spin_with_no_bet_says_that_nothing_is_at_stake(qtbot, machine):
    player = open_window(qtbot, machine)
    player.click("spin")
    assert player.message.startswith("No bet: nothing is at stake.")
    player.finish_round()
    player.click("repeat")
    assert "nothing is at stake" not in player.message


def test_two_clicks_set_a_large_bet_and_any_other_is_typed(qtbot):
    player = open_window(qtbot, "sunken-gold")
    click(qtbot, player.window.session.screen.bet)
    press_button(top_dialog(player.window), "1,000")
    assert (player.machine.bet, meters(player)) == (50, ("0", "1,000"))
    dialog = choose(player, "set_bet")
    press_button(dialog, "2,000")
    assert dialog.isVisible()
    player.press("7", "4", "5", "Enter")
    assert meters(player) == ("260", "740")


@pytest.mark.parametrize("machine", ["lucky-sevens", "fortune-wheel", "firefly-grove"])
def test_quick_spin_plays_the_same_round_in_under_half_the_time(qtbot, machine):
    def play(**settings):
        player = open_window(qtbot, machine, seed=2)
        clock = player.window.session.clock
        player.window.session.change_settings(**settings)
        player.click("repeat")
        started = clock.now()
        while player.machine.spinning and clock.now() < started + 60:
            clock.advance(0.016, step=0.016)
        return clock.now() - started, player.machine.last_round

    (usual, round), (quick, same) = play(auto_stop=True), play(quick_spin=True)
    assert round and same == round
    assert quick < usual / 2


def test_advice_to_stop_goes_once_there_is_nothing_to_stop(qtbot):
    wheel = open_window(qtbot, "fortune-wheel")
    wheel.click("repeat")
    wheel.advance(2)
    assert wheel.message == "Press Stop at full speed."
    wheel.click("stop")
    assert wheel.message == "A click or Space hurries the result."
    book = open_on(qtbot, "alchemists-book", has_steps("bonus"))
    book.click("repeat")
    next(scenes(book))
    assert "Stop" not in book.message


def test_new_game_puts_out_the_last_win(qtbot):
    player = open_window(qtbot, outcomes=Rigged("plum lemon plum"))
    player.click("repeat")
    player.finish_round()
    player.advance(10)
    lit = player.cabinet.grab().toImage()
    press_button(choose(player, "new_game"), "New Game")
    assert rows_shown(player) == (("plum", "lemon", "plum"),)
    middle = player.cabinet.cell_box((1, 0)).center().toPoint()
    shades = [
        image.pixelColor(middle).lightness() for image in (lit, player.cabinet.grab().toImage())
    ]
    assert shades[0] < shades[1]
