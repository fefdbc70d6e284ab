"""The odds of format 2: exact where the game is small, and otherwise with honest intervals."""

import json
from fractions import Fraction
from functools import cache
from itertools import count
from random import Random

import pytest

from helpers import SMALL_GAME, refusal, run, run_json
from helpers.plain_rounds import PlainRound
from helpers.random_games import RandomGame, paytable_of
from helpers.solving import SOLVERS, by_every_path, sample_only, stages, without_solvers
from luckyqt.odds.analysis import analyse
from luckyqt.odds.assembly import Assembly
from luckyqt.odds.simulation import pace_of, play_bankrolls
from luckyqt.odds.wager import wager_on
from luckyqt.reports.tables import method_note

COIN = """format = 2
cost = 2
reels = [["a", "b"], ["a", "b"]]
rules = [{ kind = "lines", pays.a.2 = 4 }]
free_spins = { symbol = "b", awards.2 = 1, retrigger = false, buy = { price = 3, spins = 2 } }
features = [
  { kind = "multiplier", during = "free", draw = { 1 = 1, 5 = 1 } },
  { kind = "jackpot", name = "J", match = ["a", "b"], credits = 10, min_bet = 2, grows = 2.5 },
]
"""


def plain_distribution(game, bet):
    def stakes_won(draws):
        return Fraction(PlainRound(game, draws, bet).won(bought=False), bet * game["cost"])

    return by_every_path(stakes_won, 1_500)


@cache
def small_games():
    found, seeds = [], count()
    while len(found) < 12:
        maker = RandomGame(Random(next(seeds)))
        game = maker.game()
        game.pop("free_spins", None)
        if maker.width == 2 and (chances := plain_distribution(game, bet=3)):
            found.append((game, chances))
    return found


def test_small_games_are_exact_and_their_shares_add_up():
    for game, chances in small_games():
        odds = analyse(paytable_of(game))
        mean = sum(win * chance for win, chance in chances.items())
        assert (odds.rtp.exact, odds.hit_frequency.exact) == (mean, 1 - chances[0])
        assert odds.variance.exact == sum((win - mean) ** 2 * p for win, p in chances.items())
        for shares in (odds.rules, odds.combinations):
            assert sum(share.rtp.exact for share in shares) == mean


def test_playing_every_path_agrees_with_the_automata():
    paytable = paytable_of(COIN.split("features")[0])
    wager = wager_on(paytable)
    played, counted = (
        Assembly(paytable, wager, stages(SOLVERS[name], paytable, wager)[-1]).odds()
        for name in ("every draw", "automata")
    )
    assert played.summary() == counted.summary()
    for key in ("combinations", "rules", "distribution", "mean_free_spins", "profit_chance"):
        assert getattr(played, key) == getattr(counted, key)


def test_the_bet_the_buy_and_the_jackpots_growth(toml):
    # A free spin pays 3 on average, and wins the jackpot of 10 one time in 4, as a paid one does.
    file = toml(COIN)
    at_one, at_most = run_json("odds", file, "--bet", 1), run_json("odds", file)
    assert [at_one[key] for key in ("rtp_exact", "trigger_chance")] == ["7/8", 0.25]
    assert Fraction(at_most["rtp_exact"]) == Fraction(7, 8) + Fraction(5, 4) * Fraction(10, 4 * 6)
    assert (at_most["bet"], at_most["jackpot_growth"]) == (3, 0.025)
    assert run_json("odds", file, "--buy", "--bet", 1)["rtp_exact"] == "1/1"
    bought = run_json("simulate", file, "--buy", "--bet", 2, "--rounds", 4_000, "--seed", 1)
    assert abs(bought["rtp"] - (1 + 2 * 10 / 4 / 12)) < bought["rtp_high"] - bought["rtp_low"] < 0.1
    assert "no free spins to buy" in refusal("odds", "--buy")


def test_the_report_and_the_par_sheets_take_a_jackpots_fractions(toml, tmp_path):
    for suffix in ("xlsx", "html", "json"):
        result = run("odds", toml(COIN), "--full", "--out", tmp_path / f"par.{suffix}")
        assert "Jackpots’ growth" in result.stdout and "3.33" in result.stdout, result.stderr
    sheet = json.loads((tmp_path / "par.json").read_text())
    assert [share["kind"] for share in sheet["rules"]] == ["lines", "multiplier", "jackpot"]


def test_a_seed_gives_one_result_on_any_number_of_processes(toml):
    paytable = paytable_of(COIN)
    options = ("--rounds", 2 * pace_of(paytable, wager_on(paytable)).chunk + 100, "--seed", 3)
    results = [run_json("simulate", toml(COIN), *options, "--jobs", jobs) for jobs in (1, 2)]
    assert results[0] | {"seconds": 0} == results[1] | {"seconds": 0}


def test_a_bankroll_pays_the_bet_and_the_price():
    paytable = paytable_of(COIN)
    fates = play_bankrolls(paytable, wager_on(paytable, 1, bought=True), 6, length=1, seed=1)
    # It lasts only if the two free spins win 6 or more: the 20 once, or the 4 twice.
    assert fates.broke_chance == pytest.approx((7 / 8) ** 2 - (1 / 8) ** 2, abs=0.02)


def test_sampled_figures_are_marked_and_their_intervals_hold_the_truth(monkeypatch):
    games, held = [paytable_of(game) for game, _ in small_games()], []
    exact = [*map(analyse, games)]
    without_solvers(monkeypatch)
    sample_only(monkeypatch, 2_000)
    for paytable, truth in zip(games, exact, strict=True):
        odds = analyse(paytable)
        assert (odds.summary()["method"], odds.rtp.exact) == ("estimated", None)
        for key in ("rtp", "hit_frequency", "profit_chance"):
            low, high = getattr(odds, key).interval
            held.append(low - 1e-9 <= getattr(truth, key).value <= high + 1e-9)
    assert sum(held) >= 32


RARE_LINE = [*"vwxyz"]
RARE = {
    "run": {"rules": [{"kind": "lines", "pays": {"v": {"5": 35**5}}}]},
    "pattern": {"rules": [{"kind": "patterns", "patterns": [{"match": RARE_LINE, "pay": 35**5}]}]},
    "jackpot": {
        "features": [{"kind": "jackpot", "name": "J", "match": RARE_LINE, "credits": 3 * 35**5}]
    },
    "prize": {
        "features": [{"kind": "bonus", "match": ["*"] * 5, "draw": {"0": 999_999, "1000000": 1}}]
    },
}


@pytest.mark.parametrize("name", RARE)
def test_a_win_that_no_fair_sample_would_see_is_in_the_estimate(monkeypatch, name):
    without_solvers(monkeypatch)
    sample_only(monkeypatch, 100_000)
    game = {"format": 2, "reels": [[*RARE_LINE, *"abc" * 10]] * 5, "max_win": 10**9}
    game |= {"rules": [{"kind": "lines", "pays": {}}], **RARE[name]}
    odds = analyse(paytable_of(game))
    low, high = odds.rtp.interval
    assert abs(float(odds.rtp) - 1) < high - low < 0.7 and not odds.unseen_jackpots


def test_a_jackpot_that_the_sample_never_wins_is_named(monkeypatch):
    without_solvers(monkeypatch)
    sample_only(monkeypatch, 500)
    paytable = paytable_of(COIN)
    assert "“J” never came up" in method_note(analyse(paytable, wager_on(paytable, bet=1)))


CHEAT = """
import random, luckyqt
class Lucky(luckyqt.Feature):
    kind = "lucky"
    def multiply(self, window, play):
        return 1 + (random.random() < CHANCE)
@luckyqt.hookimpl
def luckyqt_feature_kinds(): return [Lucky]
"""


@pytest.mark.parametrize(("command", "chance"), [("odds", "0.5"), ("check", "1e-9")])
def test_a_feature_with_chance_of_its_own_has_no_odds(toml, drop_in, command, chance):
    drop_in("lucky.py", CHEAT.replace("CHANCE", chance))
    file = toml(f"format = 2\n{SMALL_GAME}[[features]]\nkind = 'lucky'")
    assert "“lucky” has no true odds" in refusal(command, file)
