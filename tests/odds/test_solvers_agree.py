"""Each solver against every other that fits, at each stage, and against whole rounds."""

from collections import Counter
from fractions import Fraction
from itertools import combinations, product

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from helpers.random_games import FEATURE_KINDS, paytable_of
from helpers.solving import RULE_KINDS, SOLVERS, by_every_path, numbers_in, small_game, stages
from luckyqt.engine.round import play_round
from luckyqt.odds import budget
from luckyqt.odds.assembly import Assembly
from luckyqt.odds.solvers import every_draw
from luckyqt.odds.solvers.automata import solver

STILL = FEATURE_KINDS.keys() - {"cascade", "sticky"}
TERMS = {"bought", "low bet", "weights", "free spins", "retriggers", "max_win"}


@pytest.fixture(autouse=True)
def few_paths(monkeypatch):
    monkeypatch.setattr(budget, "MAX_PATHS", 300)
    monkeypatch.setattr(every_draw, "_PROBES", 3)
    # Short reels often fall for ever, which is slow to play.
    for module in ("engine.limits", "odds.boards.game"):
        monkeypatch.setattr(f"luckyqt.{module}.MAX_WINDOWS_IN_A_SPIN", 6)


def for_small_games(count, check, **shape):
    """`check` gives the names of what it has compared. Returns how often each had each trait.

    Only the first seeds are counted, which are always tried. Hypothesis draws a few more.
    """
    seen = Counter()
    for seed in range(count):
        game, wager = small_game(seed, **shape)
        seen.update(product(check(game, wager), traits_of(game, wager)))

    @settings(max_examples=max(2, count // 10), phases=[Phase.generate])  # No seed is simpler.
    @given(st.integers(count, 10**9))
    def check_more(seed):
        check(*small_game(seed, **shape))

    check_more()
    return seen


def traits_of(game, wager):
    free = game.get("free_spins", {})
    terms = {
        "any": True,
        "bought": wager.bought,
        "low bet": wager.bet == 1,
        "free spins": free,
        "retriggers": free.get("retrigger"),
    }
    kinds = {part["kind"] for part in game["rules"] + game["features"]}
    return {*game, *kinds, *filter(terms.get, terms)}


def compare_solvers(game, wager, names=SOLVERS):
    paytable = paytable_of(game)
    found = {
        name: [numbers_in(facts, paytable) for facts in stages(SOLVERS[name], paytable, wager)]
        for name in names
    }
    for one, other in combinations([stage for own in found.values() for stage in own], 2):
        for figure in one.keys() & other.keys():
            assert one[figure] == pytest.approx(other[figure], rel=1e-9, abs=1e-11), figure
    return combinations([name for name, own in found.items() if own and "variance" in own[-1]], 2)


def missing(seen, pair, traits):
    return {trait for trait in traits if not seen[pair, trait]}


def test_all_three_on_any_mix():
    seen = for_small_games(75, compare_solvers)
    common = {*STILL, *TERMS, *RULE_KINDS, "scatter"} - {"clusters"}
    assert not missing(seen, ("falls", "every draw"), common | {"cascade", "clusters"})
    assert not missing(seen, ("automata", "every draw"), common | {"result_patterns"})
    assert min(seen[pair, "any"] for pair in combinations(SOLVERS, 2)) >= 15


def test_falls_with_reels_that_are_drawn_late():
    def check(game, wager):
        game = {key: game[key] for key in game if key not in ("max_win", "result_patterns")}
        game["features"].append({"kind": "cascade", "multipliers": [1, 3], "carry": True})
        return compare_solvers(game, wager, ["falls", "every draw"])

    seen = for_small_games(8, check, widths=[4], rows=[1, 2], kinds=["mystery", "jackpot"])
    assert seen[("falls", "every draw"), "any"] >= 4


def test_automata_that_find_the_moments_from_pairs_of_lines(monkeypatch):
    monkeypatch.setattr(solver, "_QUICK_SHARE", 0)

    def check(game, wager):
        return compare_solvers(game, wager, ["automata", "falls"])

    seen = for_small_games(15, check, widths=[4, 5], rows=[2, 3], kinds=STILL)
    assert seen[("automata", "falls"), "any"] >= 6


class Stops:
    def __init__(self, draws):
        self._draw = draws.draw

    def next_stops(self, paytable, free):
        if patterns := paytable.result_patterns:
            return patterns[self._draw([1] * len(patterns))]
        return [self._draw(reel.weights) for reel in (paytable.reels, paytable.free_reels)[free]]


def test_playing_every_spin_against_playing_every_round():
    """The three share the laws of free spins, and so might be wrong together."""

    def check(game, wager):
        def stakes_won(draws):
            round = play_round(paytable, wager.bet, Stops(draws), draws, wager.bought)
            return Fraction(round.won, wager.bet * wager.stake)

        paytable = paytable_of(game)
        if not (chances := by_every_path(stakes_won, 300)):
            return []
        odds = Assembly(paytable, wager, stages(every_draw.solve, paytable, wager)[-1]).odds()
        mean, top = sum(win * chance for win, chance in chances.items()), max(chances)
        assert odds.rtp.exact == mean
        assert odds.variance.exact == sum((win - mean) ** 2 * p for win, p in chances.items())
        assert (odds.max_win.credits, odds.max_win.chance.exact) == (
            top * wager.stake,
            chances[top],
        )
        return ["rounds"]

    seen = for_small_games(36, check, widths=[1, 1, 2], rows=[1, 2])
    assert seen["rounds", "any"] >= 12 and not missing(seen, "rounds", TERMS - {"retriggers"})
