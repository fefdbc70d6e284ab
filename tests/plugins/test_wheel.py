import shutil
from fractions import Fraction
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import SMALL_GAME
from helpers.gui import Rigged, click, start_app
from luckyqt import Reel, SlotMachine, load_paytable
from luckyqt.cabinet import Sprites
from luckyqt.odds.analysis import analyse
from luckyqt.testing import open_window
from luckyqt_fortune_wheel._ring import Ring


@pytest.fixture
def player(qtbot):
    player = open_window(qtbot, "fortune-wheel")
    player.advance(2)
    return player


def until(player, condition):
    for _ in range(1_000):
        if condition():
            return
        player.window.session.clock.advance(0.02, step=0.02)
    raise AssertionError("it never happened")


def test_the_boot_scene_shows_real_progress_and_holds_play_back(qtbot, monkeypatch):
    drawn, pixmap = set(), Sprites.pixmap

    def noting(sprites, symbol, side, ratio, blurred=False):
        drawn.update([symbol] * blurred)
        return pixmap(sprites, symbol, side, ratio, blurred)

    monkeypatch.setattr(Sprites, "pixmap", noting)
    player = start_app(qtbot, "fortune-wheel")
    boot = player.cabinet.boot
    loaded = boot.value() + 2
    player.window.session.clock.advance(0.1)
    assert (boot.value(), boot.maximum()) == (loaded, 8)
    assert len(drawn) == loaded
    player.press("Space")
    assert (player.machine.spinning, player.window.buttons["spin"].isEnabled()) == (False, False)
    player.advance(1)
    assert (boot.isVisible(), player.window.buttons["spin"].isEnabled()) == (False, True)


def test_stop_waits_for_full_speed_and_play_for_the_popup(player, qtbot):
    wheel, deck = player.cabinet, player.window.buttons
    player.click("bet_one", "spin")
    player.advance(0.5)
    speeds = [ring.speed(player.window.session.clock.now()) for ring in wheel.rings]
    assert all(outer > inner for outer, inner in pairwise(speeds))
    player.press("Space")
    until(player, deck["stop"].isEnabled)
    assert [ring.speed(player.window.session.clock.now()) for ring in wheel.rings] == pytest.approx(
        [1] * 5
    )
    player.click("stop")
    player.advance(2)
    assert all(ring.is_turning for ring in wheel.rings)
    player.advance(1)
    assert (wheel.popup.isVisible(), deck["spin"].isEnabled(), deck["stop"].isEnabled()) == (
        True,
        False,
        False,
    )
    player.window.grab()
    click(qtbot, wheel.popup)
    player.press("Space")
    player.advance(0.3)
    assert (wheel.popup.isVisible(), deck["spin"].isEnabled()) == (False, True)
    player.advance(10)
    assert not player.window.session.clock.is_ticking


@pytest.mark.parametrize("stop", range(16))
def test_light_popup_and_round_agree_for_every_stop_of_every_ring(qtbot, stop):
    player = open_window(
        qtbot, "fortune-wheel", outcomes=Rigged([(stop + 3 * ring) % 16 for ring in range(5)])
    )
    wheel = player.cabinet
    player.press("B", "Space")
    until(player, wheel.can_stop)
    player.window.session.clock.time += stop * 0.137
    player.press("Space")
    player.advance(2.9)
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
    player.window.session.change_settings(reduced_motion=True)
    player.press("Space")
    player.advance(0.1)
    before = player.cabinet.grab().toImage()
    player.advance(0.3)
    assert player.cabinet.grab().toImage() == before
    player.press("Space")
    player.advance(0.1)
    assert player.cabinet.popup.isVisible()


@pytest.mark.parametrize("rows", [1, 4, 10])
def test_any_paytable_can_use_the_wheel_free_spins_included(qtbot, toml, rows):
    feature = '[free_spins]\nsymbol = "s"\nawards = { 1 = 2 }\nretrigger = false\n'
    feature += 'reels = [["b", "a"], ["a"], ["a", "b"]]'
    player = open_window(
        qtbot,
        str(toml(f'cabinet = "wheel"\nrows = {rows}\n{SMALL_GAME}{feature}')),
        outcomes=Rigged([2, 2, 2], [0, 0, 0], [1, 0, 1]),
    )
    player.advance(1)
    player.press("B", "Space")
    player.finish_round()
    player.window.grab()
    assert player.cabinet.lit_columns() == player.machine.last_round.spins[2].window.columns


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


def test_the_amount_comes_with_the_popup(qtbot):
    player = open_window(qtbot, "fortune-wheel", seed=2)
    screen, popup = player.window.session.screen, player.cabinet.popup
    player.click("bet_max", "spin")
    until(player, player.cabinet.can_stop)
    player.click("stop")
    until(player, popup.isVisible)
    assert screen.win.value == 0
    player.advance(1)
    shown = (popup.isVisible(), popup.text(), screen.win.value)
    player.finish_round()
    won = player.machine.last_round.won
    assert won and shown == (True, f"Win: {won}", won)
