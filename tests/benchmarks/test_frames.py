"""Every frame of whole rounds on a large screen, from the click to the end of the last banner."""

import gc
import statistics
import time
from itertools import count

import pytest
from PySide6.QtWidgets import QApplication

from luckyqt import SlotMachine, load_paytable
from luckyqt.testing import open_window

FRAME = 0.016
TAKES = 3


def wins(low, high=10**9):
    return lambda round: low * round.stake <= round.won < high * round.stake


def has(kind):
    return lambda round: any(step.kind == kind for spin in round.spins for step in spin.steps)


ROUNDS = {
    "lucky-sevens-house, a big win": wins(10),
    "diamond-bars, a mega win": wins(25, 50),
    "fortune-wheel, an epic win": wins(50, 100),
    "star-trail, free spins and a legendary win": lambda r: wins(100)(r) and has("award")(r),
    "sunken-gold, free spins": has("award"),
    "firefly-grove, free spins with cascades": has("award"),
    "copper-canyon, respins": has("respin"),
    "copper-canyon, the jackpot": has("jackpot"),
    "alchemists-book, free spins": has("award"),
    "alchemists-book, the prize wheel": has("bonus"),
}


def seed_for(id, is_wanted):
    def first_round(seed):
        machine = SlotMachine(paytable, seed=seed)
        machine.bet_max()
        return machine.spin()

    paytable = load_paytable(id)
    return next(seed for seed in count() if is_wanted(first_round(seed)))


def frames_of_a_round(qtbot, id, seed):
    """In milliseconds. The window is new, and has had its moment to get ready."""

    def timed(work):
        started = time.perf_counter()
        work()
        QApplication.processEvents()
        frames.append((time.perf_counter() - started) * 1000)

    player, frames = open_window(qtbot, id, seed=seed), []
    session = player.window.session
    session.change_settings(auto_stop=True)
    player.window.resize(1920, 1080)
    player.press("M")
    qtbot.waitUntil(lambda: session.screen.warm_up.is_done)
    timed(player.window.commands["spin"].trigger)
    while session.screen.is_busy or session.screen.presenter.poster:
        timed(lambda: session.clock.advance(FRAME, step=FRAME))
    player.window.close()
    session.screen.deleteLater()  # Or the memory of thirty would count in later benchmarks.
    qtbot.wait(10)
    return frames


@pytest.mark.timeout(600)
@pytest.mark.parametrize("name", ROUNDS)
def test_no_frame_takes_over_16_ms(qtbot, name):
    id = name.partition(",")[0]
    seed = seed_for(id, ROUNDS[name])
    # Each frame's median over the takes, as the system may hold up any one of them.
    takes = [frames_of_a_round(qtbot, id, seed) for _ in range(TAKES)]
    gc.collect()
    frames = [*map(statistics.median, zip(*takes, strict=True))]
    print(
        f"\n{name}: {len(frames)} frames, median {statistics.median(frames):.1f} ms, "
        f"longest {max(frames):.1f} ms, and {max(map(max, takes)):.1f} ms in any take"
    )
    assert max(frames) <= 16
