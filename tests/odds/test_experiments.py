"""The lab's mathematics, against what is known of coin flips."""

import math
from dataclasses import replace

import numpy as np
import pytest

from luckyqt import load_paytable, workers
from luckyqt.odds import bands, experiments
from luckyqt.odds.analysis import analyse
from luckyqt.odds.budget import Budget
from luckyqt.odds.experiments import Bankroll, even_marks, long_run, players, widening_marks
from luckyqt.odds.figures import Figure
from luckyqt.odds.wager import wager_on
from luckyqt.reports.lab.experiment import Subject
from luckyqt.reports.lab.forecast import forecasts
from luckyqt.reports.lab.players import Players
from luckyqt.reports.odds_plots import expected_series
from luckyqt.reports.plot import Hue

COIN = """
    format = 1
    id = "coin"
    cost = {cost}
    reels = [{faces}, ["h"], ["h"]]
    [[rules]]
    kind = "lines"
    pays.h = {{ 3 = {pay} }}
"""


@pytest.fixture
def coin(toml):
    """Heads doubles the stake."""

    def make(faces="ht", cost=1, pay=2):
        return load_paytable(toml(COIN.format(faces=[*faces], cost=cost, pay=pay * cost)))

    return make


def last(outcomes):
    *_, outcome = outcomes
    return outcome


def fates(paytable, credits, rounds, seed=1, bet=1):
    bankroll = Bankroll(credits, bet, bet)
    return last(players(paytable, bankroll, even_marks(rounds), seed, Budget()))


def test_a_fair_coin_ruins_players_as_the_reflection_principle_says(coin):
    paytable = coin()
    ends = np.concatenate([fates(paytable, 10, 400, seed).broke_in for seed in range(100)])
    assert ends.min() == 10 and not (ends[np.isfinite(ends)] % 2).any()
    for rounds in (20, 100, 400):
        nets = {2 * heads - rounds: math.comb(rounds, heads) for heads in range(rounds + 1)}
        ways = nets[-10] + 2 * sum(count for net, count in nets.items() if net < -10)
        assert (ends <= rounds).mean() == pytest.approx(ways / 2**rounds, abs=0.015)


def test_biased_coins_follow_the_gamblers_ruin(coin):
    kind, cruel = coin("hht"), coin("htt")
    ends = np.concatenate([fates(kind, 2, 300, seed).broke_in for seed in range(50)])
    assert np.isfinite(ends).mean() == pytest.approx((1 / 2) ** 2, abs=0.02)
    ends = np.concatenate([fates(cruel, 200, 5_000, seed).broke_in for seed in range(20)])
    assert ends.mean() == pytest.approx(200 / (2 / 3 - 1 / 3), rel=0.01)


def test_the_broke_stop_with_what_cannot_pay_for_a_round(coin):
    found = fates(coin(), 31, 2_000, bet=3)
    broke = np.array(even_marks(2_000))[:, None] >= found.broke_in
    assert broke.any() and not broke[-1].all()
    assert (found.credits[broke] == 1).all() and (found.credits[~broke] >= 3).all()


def test_a_dearer_machine_is_scaled_to_the_same_stake(coin):
    assert (fates(coin(), 10, 500).broke_in == fates(coin(cost=49), 10, 500).broke_in).all()


def test_the_words_tell_of_a_machine_that_always_pays_half(toml):
    paytable = load_paytable(toml(COIN.format(faces=["h"], cost=2, pay=1)))
    experiment = Players(Bankroll(10, 1, 2), 50, 0)
    subject = Subject("Half", paytable, None, last(experiment.play(paytable, Budget())))
    assert experiment.findings([subject], len(experiment.marks)) == [
        [
            "After 50 rounds of Half, 100 in 100 had gone broke, and 0 had made a profit. "
            "The first went broke in round 9. Half were broke by round 9. "
            "Each began with 10 credits. The average was then 1, and the best 1."
        ]
    ]
    assert experiment.plot([subject], 11, 1).series[0].values == [0] * 9 + [100] * 2


def test_the_band_is_the_binomials_and_holds_19_runs_in_20(coin):
    paytable, marks = coin(), widening_marks(10, 100_000)
    (forecast,) = forecasts(paytable, Budget())
    band, line = expected_series(forecast.rtp, forecast.curve, marks, Hue.BLUE)
    runs = np.array([last(long_run(paytable, marks, n, Budget())).returns for n in range(300)])
    assert (line.name, {*line.values}) == ("Exact return", {1})
    for rounds in (750, 42_000, 100_000):
        place, reach = marks.index(rounds), 1.96 / math.sqrt(rounds)
        low, high = band.lows[place], band.values[place]
        assert (1 - low, high - 1) == pytest.approx((reach, reach), rel=0.03)
        inside = (low <= runs[:, place]) & (runs[:, place] <= high)
        assert inside.mean() == pytest.approx(0.95, abs=0.035)


def test_the_band_closes_in_on_the_return_even_if_its_shape_is_from_a_lucky_sample(coin):
    lucky = replace(analyse(coin()), branches=analyse(coin("hhhtt")).branches)
    assert bands.band(lucky, 10**6) == pytest.approx((0.998, 1.002), abs=0.0005)


def test_the_band_round_an_estimate_allows_for_its_error():
    curve = {100: (0.87, 0.93), 10**8: (0.9, 0.9)}
    band, line = expected_series(Figure(0.9, (0.86, 0.94)), curve, [*curve], Hue.BLUE)
    assert line.name == "Estimated return"
    assert [*band.lows, *band.values] == pytest.approx([0.85, 0.86, 0.95, 0.94])


@pytest.mark.parametrize("name", ["sunken-gold", "copper-canyon", "firefly-grove"])
def test_a_longer_run_begins_as_a_shorter_one_and_nears_the_return(name):
    paytable = load_paytable(name)
    short, long = (
        last(long_run(paytable, widening_marks(10, n), 7, Budget())).returns for n in (100, 10**5)
    )
    assert long[: len(short)] == short and long[-1] == pytest.approx(0.955, abs=0.05)


def test_sharing_slow_rounds_out_changes_nothing(coin, monkeypatch):
    paytable, marks = coin(), widening_marks(10, 1_000)
    monkeypatch.setattr(experiments, "_SLOW_BLOCKS_WORTH_SHARING", 0)
    monkeypatch.setattr(experiments.fair_player(paytable, wager_on(paytable)), "is_slow", True)
    alone, shared = Budget(), Budget(share_out=workers.share_out)
    assert last(long_run(paytable, marks, 3, alone)) == last(long_run(paytable, marks, 3, shared))
