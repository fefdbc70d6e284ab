import os
import signal
import subprocess
import sys

import numpy as np
import pytest

from helpers import LUCKYQT, run, run_json
from luckyqt import Paytable, load_paytable, workers
from luckyqt.odds.analysis import analyse
from luckyqt.odds.bands import band
from luckyqt.odds.budget import Budget
from luckyqt.odds.simulation import pace_of, play_bankrolls, play_chunk, summarise
from luckyqt.odds.solvers.automata import AutomataSampler
from luckyqt.odds.wager import wager_on
from luckyqt_standard_rules import Lines

LOOPING = """
from luckyqt import *
class Loop(LineRule):
    def pay(self, line):
        print("looping", flush=True)
        while True: pass
@hookimpl
def luckyqt_paytables():
    return [Paytable(id="loop", reels=[["a"]], rules=[Loop()])]
"""


@pytest.mark.parametrize("name", ["diamond-bars", "star-trail"])
def test_the_interval_holds_the_exact_return_and_has_the_right_width(name):
    paytable = load_paytable(name)
    wager = wager_on(paytable)
    chunks = (
        play_chunk(paytable, wager, 4_000_000, 1, n)
        for n in range(pace_of(paytable, wager).chunks(4_000_000))
    )
    odds, result = analyse(paytable), summarise(chunks, lambda count: None)
    assert result.rtp_low < odds.rtp.value < result.rtp_high
    assert result.rtp_high - result.rtp == pytest.approx(1.96 * odds.std_dev.value / 2_000, rel=0.1)


@pytest.mark.parametrize(("name", "rounds"), [("sunken-gold", 2_200_000), ("lucky-sevens", 40_000)])
def test_one_seed_gives_one_result_whatever_the_jobs(name, rounds):
    one, two = (
        run_json("simulate", name, "--rounds", rounds, "--seed", 0, "--jobs", n) for n in (1, 2)
    )
    assert one | {"seconds": 0} == two | {"seconds": 0}
    assert one["rounds"] == rounds


def test_the_exact_return_and_the_bankroll_are_shown():
    output = run("simulate", "--rounds", 100, "--bankroll", 10).stdout
    assert "Exact return      165.2778%" in output
    assert "Chance of going broke" in output


def test_going_broke_on_a_fair_coin():
    coin = Paytable(id="coin", reels=[["heads", "tails"]], rules=[Lines({"heads": {1: 2}})])
    fates = play_bankrolls(coin, wager_on(coin, 1), bankroll=1, length=3, seed=1)
    # Broke after tails, or after heads, tails, tails.
    assert fates.broke_chance == pytest.approx(1 / 2 + 1 / 8, abs=0.015)
    assert fates.mean_rounds == pytest.approx(2, abs=0.03)


@pytest.mark.parametrize("rounds", [100, 1_000])
def test_bands_match_the_quantiles_of_simulated_runs(rounds):
    paytable, random = load_paytable("star-trail"), np.random.default_rng(1)
    sampler = AutomataSampler(paytable, Budget())
    wins = np.concatenate([sampler.wins(random, 100_000) for _ in range(60)])
    returns = wins.reshape(-1, rounds).mean(axis=1) / paytable.cost
    assert band(analyse(paytable), rounds) == pytest.approx(
        np.quantile(returns, [0.025, 0.975]), rel=0.03
    )


def test_a_looping_rule_ends_in_a_message(drop_in, monkeypatch):
    drop_in("loop.py", LOOPING)
    monkeypatch.setattr(workers, "SECONDS_UNTIL_STUCK", 1)
    with pytest.raises(workers.WorkerError, match="may be looping"):
        workers.run_in_subprocess(analyse, load_paytable("loop"))


def test_standard_rules_get_all_the_time_they_need(monkeypatch):
    monkeypatch.setattr(workers, "SECONDS_UNTIL_STUCK", 0)
    assert (
        workers.run_in_subprocess(analyse, load_paytable("diamond-bars")).summary()["method"]
        == "exact"
    )


@pytest.mark.skipif(sys.platform == "win32", reason="needs process groups")
def test_ctrl_c_is_clean(drop_in):
    drop_in("loop.py", LOOPING)
    command = [*LUCKYQT, "simulate", "loop", "--jobs", "1"]
    options = {"stderr": subprocess.PIPE, "text": True, "start_new_session": True}
    # A test runner in the background may have been started with Ctrl-C ignored.
    with subprocess.Popen(
        command, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL), **options
    ) as process:
        assert process.stderr.readline() == "looping\n"
        os.killpg(process.pid, signal.SIGINT)
        assert "Traceback" not in process.communicate()[1]
    assert process.returncode == 130


def test_a_short_run_is_not_given_a_falsely_narrow_interval():
    result = run_json("simulate", "--rounds", 1, "--seed", 1, "--bankroll", 5)
    assert result["rtp_high"] - result["rtp"] == pytest.approx(
        1.96 * (27335 / 5184) ** 0.5, rel=1e-3
    )
    assert result["session"] == 1
