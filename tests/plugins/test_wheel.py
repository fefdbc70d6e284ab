import shutil
from fractions import Fraction
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import SMALL_GAME
from helpers.gui import click
from luckyqt import Reel, SlotMachine, load_paytable
from luckyqt.odds.analysis import analyse
from luckyqt_fortune_wheel._ring import Ring


@pytest.fixture
def player(open_window):
    player = open_window("fortune-wheel")
    player.wait(2)
    return player


def until(player, condition):
    for _ in range(1_000):
        if condition():
            return
        player.clock.advance(0.02, step=0.02)
    raise AssertionError("it never happened")


def test_the_boot_scene_shows_real_progress_and_holds_play_back(open_window):
    player = open_window("fortune-wheel")
    boot, cache = player.game.cabinet.boot, player.game.cabinet.context.sprites._cache
    loaded = boot.value() + 2
    player.clock.advance(0.1)
    assert (boot.value(), boot.maximum()) == (loaded, 8)
    assert len({symbol for symbol, _, _, blurred in cache if blurred}) == loaded
    player.press("Space")
    assert (player.machine.spinning, player.game.deck.spin.isEnabled()) == (False, False)
    player.wait(1)
    assert (boot.isVisible(), player.game.deck.spin.isEnabled()) == (False, True)


def test_stop_waits_for_full_speed_and_play_for_the_popup(player, qtbot):
    wheel, deck = player.game.cabinet, player.game.deck
    player.click("Bet One", "Play")
    player.wait(0.5)
    speeds = [ring.speed(player.clock.now()) for ring in wheel.rings]
    assert all(outer > inner for outer, inner in pairwise(speeds))
    player.press("Space")
    until(player, deck.stop.isEnabled)
    assert [ring.speed(player.clock.now()) for ring in wheel.rings] == pytest.approx([1] * 5)
    player.click("Stop")
    player.wait(2)
    assert all(ring.is_turning for ring in wheel.rings)
    player.wait(1)
    assert (wheel.popup.isVisible(), deck.spin.isEnabled(), deck.stop.isEnabled()) == (
        True,
        False,
        False,
    )
    player.window.grab()
    click(qtbot, wheel.popup)
    player.press("Space")
    player.wait(0.3)
    assert (wheel.popup.isVisible(), deck.spin.isEnabled()) == (False, True)
    player.wait(10)
    assert not player.clock.is_ticking


@pytest.mark.parametrize("stop", range(16))
def test_light_popup_and_round_agree_for_every_stop_of_every_ring(player, stop):
    wheel = player.game.cabinet
    player.rig([(stop + 3 * ring) % 16 for ring in range(5)])
    player.press("B", "Space")
    until(player, wheel.can_stop)
    player.clock.time += stop * 0.137
    player.press("Space")
    player.wait(2.9)
    arriving = wheel.lit_columns()
    until(player, wheel.popup.isVisible)
    player.finish_round()
    paid = player.machine.last_round.spins[0].window.columns
    assert arriving == wheel.lit_columns() == wheel.popup.columns == paid


@given(
    length=st.integers(1, 500), pressed=st.floats(0.7, 500), seconds=st.floats(2, 3), data=st.data()
)
def test_from_any_moment_a_ring_eases_onto_its_stop(length, pressed, seconds, data):
    reel, stop = Reel(map(str, range(length))), data.draw(st.integers(0, length - 1))
    ring = Ring(reel, 0)
    ring.start(reel, stop, at=0)
    before = ring.items(ring.position(pressed))
    ring.land(pressed, seconds)
    assert ring.items(ring.position(pressed)) == before
    speeds = [ring.speed(pressed + seconds * step / 100) for step in range(101)]
    assert (speeds[0], speeds[-1]) == pytest.approx((1, 0), abs=0.002)
    assert all(-1e-6 <= later <= earlier + 1e-6 for earlier, later in pairwise(speeds))
    assert ring.items(round(ring.position(pressed + seconds))) == ring.rested().items(0)
    assert dict(ring.rested().items(0))[0] == str(stop)


def test_reduced_motion(player):
    player.session.change_settings(reduced_motion=True)
    player.press("Space")
    player.wait(0.1)
    before = player.game.cabinet.grab().toImage()
    player.wait(0.3)
    assert player.game.cabinet.grab().toImage() == before
    player.press("Space")
    player.wait(0.1)
    assert player.game.cabinet.popup.isVisible()


@pytest.mark.parametrize("rows", [1, 4, 10])
def test_any_paytable_can_use_the_wheel_free_spins_included(open_window, toml, rows):
    feature = '[free_spins]\nsymbol = "s"\nawards = { 1 = 2 }\nretrigger = false\n'
    feature += 'reels = [["b", "a"], ["a"], ["a", "b"]]'
    player = open_window(str(toml(f'cabinet = "wheel"\nrows = {rows}\n{SMALL_GAME}{feature}')))
    player.wait(1)
    player.rig([2, 2, 2], [0, 0, 0], [1, 0, 1])
    player.press("B", "Space")
    player.finish_round()
    player.window.grab()
    assert player.game.cabinet.lit_columns() == player.machine.last_round.spins[2].window.columns


def test_the_wheels_own_file_shapes(reference, toml):
    path = toml(
        """
        cabinet = "wheel"
        rows = 3
        reels = "reelsData.json"
        result_patterns = "resultPatterns.json"
        [[rules]]
        kind = "lines"
        pays.blueItem = { 5 = 3 }
        """
    )
    for name in ("reelsData.json", "resultPatterns.json"):
        shutil.copyfile(reference / "strips" / name, path.with_name(name))
    paytable = load_paytable(path)
    odds = analyse(paytable)
    assert (odds.cycle, odds.rtp.value) == (4, Fraction(3, 4))
    drawn = {SlotMachine(paytable, seed=seed).spin().spins[0].stops for seed in range(40)}
    assert drawn == set(paytable.result_patterns) >= {(0, 1, 3, 4, 5)}
