"""Each figure is processor time, set against the plain Python loop in the same run."""

import json
import os
import statistics
import subprocess
import sys
import time
import timeit
from functools import partial
from random import Random
from typing import NamedTuple

import pytest
import tomli
import tomlkit

from helpers import LUCKYQT
from helpers.releases import RELEASE_1_0, checked_out
from luckyqt import Paytable, load_paytable
from luckyqt.odds.analysis import exact_return

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="reads usage in Linux's units")


class Usage(NamedTuple):
    answer: dict
    seconds: float
    """Of all its threads and processes."""
    waited: float
    megabytes: float


def usage(*arguments, cwd=None):
    started, command = time.perf_counter(), [*LUCKYQT, *map(str, arguments), "--json"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, cwd=cwd
    ) as process:
        answer, used = json.load(process.stdout), os.wait4(process.pid, 0)[2]
    waited = time.perf_counter() - started
    return Usage(answer, used.ru_utime + used.ru_stime, waited, used.ru_maxrss / 1_024)


def median_seconds(*arguments, repeats=3):
    return statistics.median(usage(*arguments).seconds for _ in range(repeats))


@pytest.fixture
def game(reference):
    return lambda name: next(reference.rglob(f"{name}.toml"))


@pytest.fixture
def corpus(reference):
    paths = sorted((reference / "corpus").glob("*.toml"))
    return {path: tomli.loads(path.read_text("utf-8")) for path in paths}


@pytest.fixture
def plain_speed(plain, game):
    table = plain.load(game("plenty-on-twenty"))
    speed = statistics.median(plain.spins_per_second(table, 5_000) for _ in range(3))
    print(f"\n{speed:,.0f} plain spins a second")
    return speed


def spread(by_name, unit):
    worst = max(by_name, key=by_name.get)
    median = statistics.median(by_name.values())
    print(f"{len(by_name)} games: median {median:,.1f} {unit}; {worst}, {by_name[worst]:,.1f}")
    return by_name[worst]


@pytest.mark.parametrize(
    ("name", "rounds", "times_plain"),
    [("gonzos-quest", 10**7, 200), ("clusters-7x7", 2**21, 50)],
)
def test_simulation(game, plain_speed, name, rounds, times_plain):
    options = ("simulate", game(name), "--jobs", 1, "--rounds")
    # Less the start, as in the plain loop.
    speed = rounds / (usage(*options, 2 * rounds).seconds - usage(*options, rounds).seconds)
    print(f"simulate {name}: {speed:,.0f} rounds a second, {speed / plain_speed:,.0f} × plain")
    assert speed >= times_plain * plain_speed


@pytest.mark.parametrize(("name", "most"), [("gonzos-quest", 45_000), ("win-storm", 252_000)])
def test_the_odds_command(game, plain_speed, name, most):
    assert usage("odds", game(name)).answer["method"] == "exact"
    taken = median_seconds("odds", game(name))
    print(f"odds {name}: {taken:.2f} s, the time of {taken * plain_speed:,.0f} plain spins")
    assert taken * plain_speed <= most


@pytest.mark.parametrize(
    ("command", "name", "options"),
    [
        ("odds", "dolphins-pearl", ()),
        ("simulate", "plenty-on-twenty", ("--jobs", 1, "--rounds", 10**8)),
    ],
)
def test_no_slower_than_1_0(game, plain_speed, tmp_path, command, name, options):
    folders = [checked_out(commit, tmp_path / commit) for commit in (RELEASE_1_0, "HEAD")]
    runs = [
        [usage(command, game(name), *options, cwd=folder).seconds for folder in folders]
        for _ in range(5 if options else 25)
    ]
    then, now = map(statistics.median, zip(*runs, strict=True))
    print(f"{command} {name}: {then:.2f} s in 1.0, now {now:.2f} s: {now * plain_speed:,.0f} spins")
    assert now <= then


def test_the_odds_of_every_game_without_a_cascade(corpus, reference, plain_speed, tmp_path):
    expected, spins = json.loads((reference / "corpus/expected.json").read_text()), {}
    for path, keys in corpus.items():
        if all(feature["kind"] != "cascade" for feature in keys.get("features", ())):
            files = {path.stem: path}
            if lines := expected[path.stem].get("all_paylines"):
                document = tomlkit.parse(path.read_text("utf-8"))
                document.update(paylines=lines, cost=len(lines))
                files[f"{path.stem} on all lines"] = whole = tmp_path / path.name
                whole.write_text(tomlkit.dumps(document), "utf-8")
            for name, file in files.items():
                used = usage("odds", file)
                assert "rtp" not in used.answer["intervals"]
                spins[name] = used.seconds * plain_speed
    assert spread(spins, "plain spins") <= 60_000


def test_tuning_by_strips(corpus, tmp_path):
    options, seconds = ("--rtp", 93, "--by", "strips", "--out", tmp_path / "new.toml"), {}
    for path, keys in corpus.items():
        if keys.get("format", 1) == 1 and keys["rows"] == 3:
            used = usage("tune", path, *options)
            assert used.answer["rtp"] == pytest.approx(0.93, abs=0.0001)
            seconds[path.stem] = used.seconds
    assert spread(seconds, "s") <= 30


@pytest.mark.parametrize("shuffled", [False, True])
def test_strips_ten_times_as_long(game, shuffled):
    usual, random, times = load_paytable(game("dolphins-pearl")), Random(1), []
    for factor in (1, 10):
        strips = [list(reel.symbols) * factor for reel in usual.reels]
        for strip in strips * shuffled:
            random.shuffle(strip)
        longer = Paytable(id="x", rows=3, paylines=usual.paylines, rules=usual.rules, reels=strips)
        times.append(min(timeit.repeat(partial(exact_return, longer), number=1, repeat=3)))
    print(f"\nten times the stops, {shuffled=}: {times[0]:.3f} s, then {times[1]:.3f} s")
    assert times[1] <= 10 * times[0]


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
    used = usage("odds", path, "--seconds", 120)
    print(f"\n{rule} at the limits: waited {used.waited:.0f} s, {used.megabytes:.0f} MB")
    assert used.answer["rtp_exact"] and used.megabytes < 1_000 and used.waited < 120
