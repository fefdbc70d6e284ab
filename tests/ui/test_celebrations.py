"""Banners, autoplay that knows when to stop, and replays."""

from itertools import combinations

import pytest

from helpers.gui import Rigged, choose, click, meters, press_button, rows_shown, start_app
from helpers.steps import has_steps, open_on
from luckyqt._resources import RESOURCES
from luckyqt.testing import open_window

GAME = """reels = [["a", "b", "c", "d", "e", "s"], ["a", "b", "c", "d", "e", "s"]]
starting_credits = 100
free_spins = { symbol = "s", awards = { 2 = 2 }, multiplier = 3 }
[[rules]]
kind = "lines"
pays = { a.2 = 9, b.2 = 10, c.2 = 25, d.2 = 50, e.2 = 160 }
"""
LOSS = "a b"


@pytest.fixture
def play(qtbot, toml):
    return lambda *spins: open_window(qtbot, str(toml(GAME)), outcomes=Rigged(*spins))


def screen_of(player):
    return player.window.session.screen


def banner_of(player):
    banner = screen_of(player).presenter.banner
    return banner.text() if banner.isVisible() else None


def until(player, condition):
    for _ in range(1_000):
        if condition():
            return
        player.window.session.clock.advance(0.1, step=0.1)
    raise AssertionError("it never happened")


def win(player):
    player.click("repeat")
    player.finish_round()
    player.advance(1.5)


def test_each_tier_has_its_own_title_sound_and_show(play, silence):
    player, seen = play("a a", "b b", "c c", "d d", "e e"), []
    for _ in range(5):
        win(player)
        poster = screen_of(player).presenter.poster
        seen.append((banner_of(player), silence[-1], poster and poster.effects))
    assert [(title, sound) for title, sound, _ in seen] == [
        (None, "win"),
        ("Big Win", "big_win"),
        ("Mega Win", "mega_win"),
        ("Epic Win", "epic_win"),
        ("Legendary Win", "legendary_win"),
    ]
    assert len({effects for *_, effects in seen}) == 5
    sounds = [(RESOURCES / "sounds" / f"{sound}.wav").read_bytes() for _, sound, _ in seen]
    assert all(one != other for one, other in combinations(sounds, 2))
    player.advance(20)
    assert (banner_of(player), player.window.session.clock.is_ticking) == (None, False)


@pytest.mark.parametrize("way", ["click", "Esc", "S", "B", "Enter"])
def test_a_big_win_is_paid_at_once_and_can_be_skipped(play, qtbot, way):
    player = play("e e")
    win(player)
    assert (banner_of(player), meters(player)) == ("Legendary Win", ("259", "0"))
    click(qtbot, screen_of(player).presenter.banner) if way == "click" else player.press(way)
    player.advance(1)
    assert (banner_of(player), player.machine.spinning) == (None, way == "Enter")


def test_nothing_is_celebrated_without_a_bet(play):
    player = play("e e")
    player.click("spin")
    player.finish_round()
    player.advance(1.5)
    assert banner_of(player) is None


def test_with_reduced_motion_the_banner_stands_still(play):
    player = play("e e")
    player.window.session.change_settings(reduced_motion=True)
    win(player)
    before = player.window.grab().toImage()
    player.advance(1)
    assert (banner_of(player), player.window.grab().toImage()) == ("Legendary Win", before)


def test_free_spins_open_have_their_backdrop_and_badge_and_close_with_the_total(play):
    player = play("s s", "a a", LOSS)
    screen = screen_of(player)

    def corner():
        return screen.grab().toImage().pixel(4, screen.height() // 2)

    usual = corner()
    player.click("repeat", "stop")
    until(player, lambda: banner_of(player))
    opening = screen.presenter.poster
    assert (opening.title, opening.figure) == ("Free spins", 2)
    assert opening.caption == "Every win counts × 3"
    until(player, lambda: screen.round_show.free_spins_begun)
    assert (banner_of(player), screen.badge.isVisible(), screen.badge.text()) == (None, True, "×3")
    assert corner() != usual
    until(player, lambda: banner_of(player))
    closing = screen.presenter.poster
    assert (closing.figure, screen.badge.isVisible()) == (27, False)
    assert closing.caption == "Total after 2 free spins · 27 times your stake"
    player.advance(10)
    assert corner() == usual


def test_free_spins_that_win_nothing_close_without_a_show(play, silence):
    player = play("s s", LOSS, LOSS)
    win(player)
    poster = screen_of(player).presenter.poster
    assert (poster.title, poster.figure, poster.effects) == ("Free spins over", 0, ())
    assert "win" not in silence


@pytest.mark.parametrize(("key", "is_over"), [("Space", False), ("S", True)])
def test_the_opening_can_be_cut_short_or_skipped_with_the_round(play, key, is_over):
    player = play("s s", LOSS, LOSS)
    player.click("repeat", "stop")
    until(player, lambda: banner_of(player))
    player.press(key)
    assert (banner_of(player), player.machine.spinning) == (None, not is_over)
    assert screen_of(player).round_show.free_spins_begun == (not is_over)
    player.advance(20)
    assert (player.machine.statistics.games, screen_of(player).is_lit_for_free_spins) == (1, False)


def autoplay(player, qtbot, switch=None, limit=0, bet=1):
    dialog = choose(player, "autoplay")
    dialog.rounds.setValue(5)
    dialog.bet.setValue(bet)
    dialog.loss_limit.setValue(limit)
    if switch:
        qtbot.keyClick(getattr(dialog, switch), " ")
    press_button(dialog, "OK")
    said = {player.message: None}
    until(player, lambda: said.setdefault(player.message) or not screen_of(player).is_busy)
    return [*said]


@pytest.mark.parametrize(
    ("spins", "order", "rounds", "reason"),
    [
        ([LOSS, "s s", LOSS, LOSS], {"switch": "on_bonus"}, 2, "stopped for the bonus."),
        (["a a", "b b"], {"switch": "on_big_win"}, 2, "stopped for the big win."),
        ([LOSS] * 5, {"limit": 10, "bet": 3}, 3, "lose no more than 10 credits."),
        (["a a", *[LOSS] * 4], {"limit": 1}, 5, "has finished."),
        ([LOSS], {"limit": 2, "bet": 3}, 0, "lose no more than 2 credits."),
        ([LOSS] * 5, {"bet": 40}, 2, "too few credits are left."),
        (["b b", "s s", *[LOSS] * 5], {}, 5, "has finished."),
    ],
)
def test_autoplay_stops_when_told_and_says_why(play, qtbot, spins, order, rounds, reason):
    player = play(*spins)
    said = autoplay(player, qtbot, **order)
    player.advance(20)
    assert (player.machine.statistics.games, player.message) == (rounds, said[-1])
    assert said[-1].endswith(reason)


def test_autoplay_keeps_the_last_result_on_show_and_asks_for_no_click(play, qtbot):
    assert autoplay(play("a a", "b b"), qtbot, "on_big_win") == [
        "Autoplay has begun.",
        "2 × a! You win 9 credits.",
        "Your last round: 2 × a! You win 9 credits.",
        "2 × b! You win 10 credits. Autoplay stopped for the big win.",
    ]


def test_autoplay_offers_its_last_order_again(play, qtbot):
    player = play("b b")
    autoplay(player, qtbot, "on_big_win", limit=7, bet=2)
    assert choose(player, "autoplay").order() == (5, 2, False, True, 7)


def test_autoplay_waits_for_a_banner(play):
    player = play("e e")
    choose(player, "autoplay")
    player.press("Enter")
    until(player, lambda: banner_of(player))
    player.advance(6)
    assert (banner_of(player), player.machine.spinning) == ("Legendary Win", False)
    until(player, lambda: player.machine.spinning)


def test_a_replay_from_the_history_shows_the_round_and_changes_nothing(qtbot):
    player = start_app(qtbot, outcomes=Rigged("seven seven seven", "plum lemon seven"))
    for bet in ("bet_max", "bet_one"):
        player.click(bet, "spin")
        player.finish_round()
    before = (player.machine.credits, player.machine.statistics, player.machine.last_round)
    choose(player, "history")
    player.press("Down", "Enter")
    assert (meters(player), "replay" in player.message) == (("42", "3"), True)
    player.press("B", "M")
    until(player, lambda: banner_of(player))
    assert (rows_shown(player), meters(player)) == ((("seven",) * 3,), ("42", "0"))
    assert player.message == "Replay: 3 × seven! You win 36 credits."
    assert screen_of(player).credits.drawn_value() == 42
    assert (player.machine.credits, player.machine.statistics, player.machine.last_round) == before
    assert player.window.buttons["repeat"].text() == "Repeat · 1"


def test_a_replay_with_features_can_be_skipped(qtbot):
    player = open_on(qtbot, "copper-canyon", has_steps("respin"))
    win(player)
    screen, credits = screen_of(player), player.machine.credits
    choose(player, "history")
    player.press("Enter")
    until(player, lambda: player.message.startswith("Replay: ") and screen.board.scene)
    player.click("skip")
    assert (screen.is_idle, screen.win.value) == (True, player.machine.last_round.won)
    assert player.machine.credits == credits
