import json
import statistics
import subprocess
import sys
import time

import pytest
from PySide6.QtWidgets import QApplication

from helpers import run_json
from helpers.releases import RELEASE_1_0, checked_out
from helpers.steps import open_on, scenes, steps_of
from luckyqt import SlotMachine, load_paytable
from luckyqt.registry import Registry
from luckyqt.storage.database import Database
from luckyqt.storage.settings import SettingsFile
from luckyqt.storage.wallet import StoredWallet

MODERN = ["firefly-grove", "copper-canyon", "alchemists-book"]
BUNDLED = [*Registry(SettingsFile(path=None), bundled_only=True).paytables]
PLAY_ROUNDS = """
import json, sys, timeit
sys.path.insert(0, sys.argv[1])
from luckyqt import SlotMachine, load_paytable
import luckyqt, luckyqt_standard_rules
assert all(module.__file__.startswith(sys.argv[1]) for module in (luckyqt, luckyqt_standard_rules))
seconds = {}
for name in sys.argv[2:]:
    machine = SlotMachine(load_paytable(name), seed=1)
    machine.add_credits(10**9)
    play = lambda: (machine.bet_one(), machine.spin(), machine.stop_all())
    seconds[name] = min(timeit.repeat(play, number=200, repeat=15)) / 200
print(json.dumps(seconds))
"""


def is_a_long_cascade(round):
    return len(round.spins) == 1 and sum(step.kind == "fall" for step in steps_of(round)) >= 6


def test_a_frame_in_the_middle_of_a_7_by_7_cascade(qtbot):
    player, frames = open_on(qtbot, "firefly-grove", is_a_long_cascade), []
    player.window.resize(1280, 800)
    player.click("bet_one", "spin")
    next(scenes(player))
    while player.machine.spinning:
        started = time.perf_counter()
        player.window.session.clock.advance(0.016, step=0.016)
        QApplication.processEvents()
        frames.append((time.perf_counter() - started) * 1000)
    median, slow = statistics.median(frames), statistics.quantiles(frames, n=100)[94]
    print(f"\n{len(frames)} frames: median {median:.2f} ms, 95% within {slow:.2f} ms")
    assert len(frames) > 400 and median <= 8


@pytest.mark.parametrize("name", BUNDLED)
def test_deciding_and_storing_a_round(name):
    paytable, times = load_paytable(name), []
    machine = SlotMachine(paytable, _wallet=StoredWallet(Database.of_user(), name, paytable))
    machine.add_credits(10**9)
    for _ in range(3_000):
        machine.bet_max()
        started = time.perf_counter()
        machine.spin()
        times.append((time.perf_counter() - started) * 1000)
        machine.stop_all()
    slow = statistics.quantiles(times, n=100)[98]
    print(f"\n{name}: median {statistics.median(times):.2f} ms, 99% within {slow:.2f} ms")
    assert slow < 20


def test_format_1_machines_play_no_slower_than_in_1_0(tmp_path):
    names = [name for name in BUNDLED if name not in MODERN]
    folders = [checked_out(commit, tmp_path / commit) for commit in (RELEASE_1_0, "HEAD")]

    def seconds(folder):
        command = [sys.executable, "-c", PLAY_ROUNDS, folder, *names]
        return json.loads(subprocess.check_output(command, cwd=folder, stderr=subprocess.DEVNULL))

    runs, ratios = [[*map(seconds, folders)] for _ in range(7)], []
    for name in names:
        then, now = (min(run[release][name] for run in runs) for release in (0, 1))
        print(f"\n{name}: {then * 1e6:.0f} µs a round in 1.0, now {now * 1e6:.0f} µs", end="")
        ratios.append(now / then)
    assert max(ratios) <= 1


@pytest.mark.parametrize("name", MODERN)
def test_the_modern_machines_return_94_to_97_percent(name):
    started = time.perf_counter()
    odds = run_json("odds", name)
    low, high = odds["intervals"].get("rtp", [odds["rtp"]] * 2)
    print(f"\n{name}: {low:.4%} to {high:.4%}, after {time.perf_counter() - started:.1f} s")
    assert 0.94 <= odds["rtp"] <= 0.97
