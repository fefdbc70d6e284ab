"""Each figure is measured against the plain Python loop, in the same run."""

import json
import os
import statistics
import subprocess
import sys
import time
from random import Random

import pytest

from helpers import LUCKYQT, REFERENCE_GAMES, run, run_json
from luckyqt import Paytable, load_paytable
from luckyqt.odds.analysis import exact_return


@pytest.fixture
def game(reference):
    return lambda name: reference / "paytables" / f"{name}.toml"


@pytest.fixture
def plain_speed(plain, game):
    return plain.spins_per_second(plain.load(game("plenty-on-twenty")), 10_000)


def seconds(work, repeats=5):
    def once():
        started = time.perf_counter()
        work()
        return time.perf_counter() - started

    return statistics.median(once() for _ in range(repeats))


def test_simulation(game, plain_speed):
    result = run_json("simulate", game("plenty-on-twenty"), "--rounds", 10**8, "--jobs", 1)
    speed = result["rounds"] / result["seconds"]
    print(f"\nsimulate: {speed:,.0f} rounds/s, {speed / plain_speed:,.0f} × {plain_speed:,.0f}")
    assert speed >= 600 * plain_speed


@pytest.mark.parametrize("name", REFERENCE_GAMES)
def test_the_odds_command(game, plain_speed, name):
    taken = seconds(lambda: run("odds", game(name), check=True))
    print(f"\nodds {name}: {taken:.2f} s, the time of {taken * plain_speed:,.0f} plain spins")
    assert taken * plain_speed <= 7_500 * (1 if name == "dolphins-pearl" else 3)


@pytest.mark.parametrize("name", REFERENCE_GAMES)
def test_tuning(game, tmp_path, name):
    arguments = ("tune", game(name), "--rtp", 90, "--out", tmp_path / "new.toml")
    taken = seconds(lambda: run(*arguments, check=True), repeats=1)
    print(f"\ntune {name}: {taken:.2f} s")
    assert taken < 30


@pytest.mark.parametrize("shuffled", [False, True])
def test_strips_ten_times_as_long(game, tmp_path, shuffled):
    usual, random, times = load_paytable(game("dolphins-pearl")), Random(1), []
    for factor in (1, 10):
        strips = [list(reel.symbols) * factor for reel in usual.reels]
        for strip in strips * shuffled:
            random.shuffle(strip)
        longer = Paytable(id="x", rows=3, paylines=usual.paylines, rules=usual.rules, reels=strips)
        times.append(seconds(lambda: exact_return(longer), repeats=3))  # noqa: B023
    print(f"\nten times the stops, {shuffled=}: {times[0]:.3f} s, then {times[1]:.3f} s")
    assert times[1] <= 10 * times[0]


@pytest.mark.skipif(sys.platform != "linux", reason="reads memory in Linux's units")
@pytest.mark.parametrize("rule", ["left", "both", "anywhere", "ways"])
def test_odds_at_the_limits_of_the_format(toml, rule):
    random, names = Random(1), [f"s{n}" for n in range(64)]
    pays = "".join(
        f"pays.{s} = {{ 3 = {n + 1}, 6 = {n * 9}, 10 = {n * 99} }}\n" for n, s in enumerate(names)
    )
    kind = "kind = 'ways'" if rule == "ways" else f"kind = 'lines'\ndirection = '{rule}'"
    path = toml(
        f"rows = 10\nreels = {[random.choices(names, k=10_000) for _ in range(10)]}\n"
        f"weights = {[random.choices(range(1, 10), k=10_000) for _ in range(10)]}\n"
        f"paylines = {[random.choices(range(10), k=10) for _ in range(200)]}\n"
        f"[[rules]]\n{kind}\nwild = 's0'\n{pays}"
    )
    started = time.perf_counter()
    with subprocess.Popen([*LUCKYQT, "odds", path, "--json"], stdout=subprocess.PIPE) as process:
        assert json.load(process.stdout)["rtp_exact"]
        megabytes = os.wait4(process.pid, 0)[2].ru_maxrss / 1_024
    print(f"\n{rule} at the limits: {time.perf_counter() - started:.0f} s, {megabytes:.0f} MB")
    assert megabytes < 1_000
