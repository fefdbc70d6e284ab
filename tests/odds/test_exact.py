import json
import math
from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import product

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from helpers import REFERENCE_GAMES
from helpers.solving import sample_only
from luckyqt import (
    FreeSpins,
    LineRule,
    Pay,
    Paytable,
    PaytableError,
    Reel,
    WindowRule,
    load_paytable,
)
from luckyqt.engine.round import play_spin
from luckyqt.odds import budget
from luckyqt.odds.analysis import analyse, exact_return
from luckyqt.odds.budget import Budget
from luckyqt_standard_rules import Anywhere, Clusters, Lines, Patterns, Scatter, Ways
from luckyqt_standard_rules._patterns import Pattern


@dataclass(frozen=True)
class Ends(LineRule):
    def pay(self, line):
        return Pay(3, "ends") if line[0] == line[-1] else None


@dataclass(frozen=True)
class Again(WindowRule):
    def pay(self, window):
        return window.won if window.columns[0][0] == "a" else 0


class Doubled(Lines):
    def pay(self, line):
        return super().pay(line) * 2


SYMBOL, FACTOR = st.sampled_from("abW"), st.sampled_from([1, 2, 1000])
AMOUNTS = [st.sampled_from([0, 1, 2, 5, most]) for most in (30, 10**9)]


def each_reel(width, item):
    return st.lists(item, min_size=width, max_size=width)


@cache
def any_rule(width, amounts):
    """Cached, as building a strategy takes longer than the odds do."""
    symbols = st.lists(SYMBOL, min_size=1, max_size=2, unique=True)
    wild = st.sampled_from([None, "W", "W"]) | symbols
    table = st.dictionaries(st.integers(1, 5), amounts, min_size=1)
    pays = st.dictionaries(SYMBOL, table, min_size=1)
    match = each_reel(width, st.sampled_from(["*", "*", "a", "b", ["a", "W"]]))
    direction = st.sampled_from(["left", "both", "anywhere"])
    combine = st.sampled_from(["largest", "product", "sum"])
    two_wilds = st.permutations(["W", "b"])
    by_wild = st.dictionaries(st.sampled_from("Wb"), FACTOR | st.just(3))
    counted = {
        "on_reels": st.none() | st.lists(st.integers(0, width - 1), min_size=1),
        "count": st.sampled_from(["cells", "reels"]),
    }
    return st.one_of(
        st.builds(Lines, pays, wild, FACTOR, direction, combine),
        st.builds(Lines, pays, two_wilds, by_wild, direction, combine),
        st.builds(Ways, pays, wild, FACTOR),
        st.builds(Ways, pays, two_wilds, by_wild),
        st.builds(Anywhere, pays, wild),
        st.builds(Clusters, pays, wild),
        st.builds(Scatter, SYMBOL | symbols, table, st.booleans(), **counted),
        st.builds(
            Patterns, st.lists(st.builds(Pattern, match, amounts)), st.dictionaries(SYMBOL, FACTOR)
        ),
        st.sampled_from([Ends(), Again(), Doubled({"a": {1: 2}})]),
    )


@st.composite
def paytables(draw):
    width, rows = draw(st.integers(1, 5)), draw(st.integers(1, 3))
    amounts = AMOUNTS[draw(st.booleans())]

    def reels():
        strips = [draw(st.text("abW", min_size=1, max_size=3)) for _ in range(width)]
        strips[0] += "abW"
        return [Reel(list(s), [draw(amounts) for _ in s[1:]] + [1]) for s in strips]

    keys = {"reels": reels()}
    own_reels = reels() if draw(st.booleans()) else ()
    if not own_reels and draw(st.integers(0, 5)) == 0:
        keys["reels"] = [reel.symbols for reel in keys["reels"]]
        stops = st.tuples(*(st.integers(0, len(reel) - 1) for reel in keys["reels"]))
        keys["result_patterns"] = draw(st.lists(stops, min_size=1, max_size=5))
    awards = st.dictionaries(st.integers(2, 5), st.integers(0, 3), min_size=1)
    feature = st.builds(FreeSpins, SYMBOL, awards, FACTOR, st.booleans(), st.just(own_reels))
    try:
        return Paytable(
            id="random",
            rows=rows,
            paylines=draw(
                st.lists(each_reel(width, st.integers(0, rows - 1)), min_size=1, max_size=3)
            ),
            rules=draw(st.lists(any_rule(width, amounts), min_size=1, max_size=3)),
            free_spins=draw(st.none() | feature),
            **keys,
        )
    except PaytableError:
        assume(False)


def every_spin(paytable, free):
    reels = paytable.free_reels if free else paytable.reels
    outcomes = paytable.result_patterns or list(product(*(range(len(reel)) for reel in reels)))
    weights = [
        math.prod(r.weights[s] for r, s in zip(reels, stops, strict=True)) for stops in outcomes
    ]
    cycle = sum(weights)
    return [
        (play_spin(paytable, stops, free), Fraction(weight, cycle))
        for stops, weight in zip(outcomes, weights, strict=True)
        if weight
    ]


@settings(max_examples=300)
@given(paytables())
def test_odds_equal_playing_every_outcome(paytable):
    odds, paid, free = analyse(paytable), every_spin(paytable, False), every_spin(paytable, True)
    cost = Fraction(paytable.cost)
    wins, rates = Counter(), Counter()
    for spin, chance in paid:
        wins[spin.pay] += chance
        for win in spin.wins:
            rates[win.rule, win.name] += chance * win.credits / cost
    assert {win: figure.value for win, figure in odds.distribution} == wins
    assert {
        (s.rule, s.name): s.base_rtp.value for s in odds.combinations if s.base_rtp.value
    } == rates

    # A spin is worth its pay plus t for each spin it awards, and varies by that plus theirs.
    further = sum(chance * spin.awarded for spin, chance in free)
    t = sum(chance * spin.pay for spin, chance in free) / (1 - further)

    def mean_and_spread(spins):
        mean = sum(chance * (spin.pay + spin.awarded * t) for spin, chance in spins)
        return mean, sum(p * (spin.pay + spin.awarded * t - mean) ** 2 for spin, p in spins)

    mean, spread = mean_and_spread(paid)
    played = sum(chance * spin.awarded for spin, chance in paid) / (1 - further)
    assert odds.summary()["method"] == "exact"
    assert odds.rtp.value == mean / cost == sum(share.rtp.value for share in odds.rules)
    assert exact_return(paytable) == mean / cost
    assert odds.variance.value == (spread + played * mean_and_spread(free)[1]) / cost**2
    assert odds.trigger_chance.value * odds.mean_free_spins.value == played


@pytest.mark.parametrize("direction", ["left", "both", "anywhere"])
def test_the_fast_form_of_lines_names_every_line_as_the_rule_does(direction):
    pays = {"W": {1: 1, 2: 4, 4: 60}, "a": {2: 2, 3: 30, 5: 4}, "b": {1: 2, 4: 30}}
    paytable = Paytable(id="x", reels=[list("Wabx")] * 6, rules=[Lines(pays, "W", 2, direction)])
    rates = Counter()
    for spin, chance in every_spin(paytable, False):
        for win in spin.wins:
            rates[win.name] += chance * win.credits
    assert {share.name: share.rtp.value for share in analyse(paytable).combinations} == rates


def test_lucky_sevens():
    odds = analyse(load_paytable())
    figures = (odds.rtp, odds.hit_frequency, odds.variance, odds.top_win_chance, odds.profit_chance)
    assert [str(f.value) for f in figures] == ["119/72", "4/9", "27335/5184", "1/216", "3/8"]


@pytest.mark.parametrize("game", REFERENCE_GAMES)
def test_reference_games(reference, game):
    expected = json.loads((reference / "paytables/expected.json").read_text())[game]
    found = analyse(load_paytable(reference / "paytables" / f"{game}.toml")).summary()
    assert [found[k] for k in ("method", "rtp_exact", "cycle")] == [
        "exact",
        expected["rtp_exact"],
        expected["cycle"],
    ]
    for key in ("base_rtp", "hit_frequency", "std_dev"):
        assert found[key] == pytest.approx(expected[key], abs=1e-9)


@pytest.mark.parametrize(
    "name", ["diamond-bars", "sunken-gold", "star-trail", "lucky-sevens-house", "fortune-wheel"]
)
def test_our_machines_return_94_to_97_percent(name):
    assert 0.94 <= analyse(load_paytable(name)).rtp.value <= 0.97


def test_counts_beyond_64_bits_stay_exact():
    reels = [Reel(["a", "b"], [10**9 - 1, 2])] * 10
    odds = analyse(Paytable(id="x", reels=reels, rules=[Lines({"b": {10: 7}})]))
    assert (odds.cycle, odds.rtp.value) == ((10**9 + 1) ** 10, 7 * Fraction(2, 10**9 + 1) ** 10)


@pytest.mark.parametrize("direction", ["left", "both", "anywhere"])
def test_the_return_of_the_standard_kinds_stays_exact_when_time_is_up(monkeypatch, direction):
    rules = [Lines({"a": {2: 3}, "W": {1: 1}}, "W", 2, direction), Ways({"b": {3: 2}})]
    paytable = Paytable(id="x", rows=2, reels=[list("abWxa")] * 3, rules=rules)
    exact = analyse(paytable)
    sample_only(monkeypatch, 2_000)
    odds = analyse(paytable, time=Budget(-1))
    assert odds.summary()["method"] == "estimated"
    assert (odds.rtp, odds.combinations) == (exact.rtp, exact.combinations)
    assert exact_return(paytable, time=Budget(-1)) == exact.rtp.value


def test_anywhere_runs_on_ten_reels_of_64_symbols_have_an_exact_return():
    names = [f"s{n}" for n in range(64)]
    rule = Lines({name: {9: n + 1} for n, name in enumerate(names)}, direction="anywhere")
    paytable = Paytable(id="x", reels=[names] * 10, rules=[rule])
    # Nine alike start on the first reel or the second, and ten alike are one such run.
    assert exact_return(paytable) == Fraction(sum(range(1, 65)) * (2 * 64 - 1), 64**10)


@pytest.mark.parametrize("slow_rule", [[], [Again()]])
def test_over_budget_it_keeps_exact_what_it_can_and_marks_the_rest(monkeypatch, slow_rule):
    rules = [Lines({"a": {2: 3}}, "W"), Ways({"b": {3: 2}}), *slow_rule]
    feature = FreeSpins("W", {3: 2})
    paytable = Paytable(id="x", rows=2, reels=[list("abWxa")] * 3, rules=rules, free_spins=feature)
    exact = analyse(paytable)
    for name in ("MAX_CELLS", "MAX_PYTHON_CALLS", "MAX_PATHS"):
        monkeypatch.setattr(budget, name, 30 if name == "MAX_CELLS" else 4)
    sample_only(monkeypatch, 20_000)
    odds = analyse(paytable)
    assert odds.summary()["method"] == "estimated"
    assert (odds.rules[:2], odds.trigger_chance) == (exact.rules[:2], exact.trigger_chance)
    assert (odds.summary()["rtp_exact"] is None) == bool(slow_rule)
    for key in ["hit_frequency", "std_dev"] + ["rtp"] * len(slow_rule):
        low, high = getattr(odds, key).interval
        assert low < getattr(exact, key).value < high < low * 1.2
