import json
from itertools import pairwise
from math import comb
from random import Random
from statistics import fmean, stdev

import pytest

from helpers import refusal, run, run_json
from luckyqt.bingo.cards.bundled_patterns import bundled_patterns, find_pattern
from luckyqt.bingo.cards.patterns import Pattern
from luckyqt.bingo.cards.variants import random_cards
from luckyqt.bingo.game.odds import chances_within, expected_length, mean_calls
from luckyqt.bingo.game.plans import plan_of


def calls_to_the_first_win(pattern, cards, bag, random):
    """Of one game that is really dealt and called, each card from a strip of its own."""
    call_of = {0: 0} | {ball: n for n, ball in enumerate(random.sample(bag, len(bag)), 1)}

    def calls_for(card):
        ways = (max(call_of[card[r][c]] for r, c in way) for way in pattern.ways)
        return sorted(ways)[pattern.need - 1]

    return min(calls_for(next(random_cards(pattern.variant, random))) for _ in range(cards))


def agrees_with_play(plan, cards, games):
    pattern, bag, random = plan.stages[0].pattern, plan.balls_in_use(), Random(1)
    played = [calls_to_the_first_win(pattern, cards, bag, random) for _ in range(games)]
    exact = mean_calls(chances_within(pattern, cards, len(bag)))
    return abs(fmean(played) - exact) < 4 * stdev(played) / games**0.5


def test_odds():
    assert run_json("bingo", "odds")["mean_calls"] == pytest.approx(41.3686, abs=5e-5)
    corners = run_json("bingo", "odds", "--pattern", "corners")
    # The last of k given balls comes on call 76 k / (k + 1), on average.
    assert (corners["mean_calls"], len(corners["within"])) == (pytest.approx(76 * 4 / 5), 76)


def test_odds_match_the_published_table(reference):
    published = json.loads((reference / "bingo.json").read_text())["line_on_exactly_call"]
    on_call = [0] + [b - a for a, b in pairwise(run_json("bingo", "odds")["within"])]
    for call, chance in published.items():
        assert on_call[int(call)] == pytest.approx(float(chance), abs=1e-8)


def test_odds_match_the_reference(reference):
    for name, expected in json.loads((reference / "bingo-patterns.json").read_text()).items():
        balls, _, pattern = name.rpartition(":")
        odds = run_json("bingo", "odds", "--balls", balls or 75, "--pattern", pattern)
        assert odds["mean_calls"] == pytest.approx(expected["mean_calls"], rel=1e-12)
        for call, chance in expected["within"].items():
            assert odds["within"][int(call)] == pytest.approx(chance, rel=1e-12, abs=0)


@pytest.mark.parametrize("balls", [75, 90])
def test_every_bundled_pattern_agrees_with_real_play(balls):
    assert [
        n for n in bundled_patterns(balls) if not agrees_with_play(plan_of(n, balls), 1, 400)
    ] == []


def test_many_cards_share_the_balls_and_so_are_not_independent():
    # One square in B. After one call, some card of a great many has won only if that was a B.
    one_square = Pattern("dot", "Dot", 75, (((0, 0),),))
    assert chances_within(one_square, 100_000)[1] == pytest.approx(15 / 75)
    # Two cards: for each count of B and O balls, a card has its corners by a known chance.
    expected = sum(
        comb(15, b)
        * comb(15, o)
        * comb(45, 30 - b - o)
        / comb(75, 30)
        * (1 - (1 - comb(b, 2) * comb(o, 2) / comb(15, 2) ** 2) ** 2)
        for b in range(16)
        for o in range(16)
    )
    assert chances_within(find_pattern("corners", 75), 2)[30] == pytest.approx(expected, rel=1e-12)


@pytest.mark.parametrize("plan", [plan_of("line"), plan_of("x", skip_unused=True)])
def test_the_first_of_many_cards_agrees_with_real_play(plan):
    assert agrees_with_play(plan, 20, 500)


def test_skipping_shortens_the_bag():
    odds = run_json("bingo", "odds", "--pattern", "corners", "--skip-unused")
    assert (odds["mean_calls"], len(odds["within"])) == (pytest.approx(31 * 4 / 5), 31)


def test_only_several_tickets_are_not_exact_and_the_output_says_so():
    assert run_json("bingo", "odds", "--cards", 40)["exact"] is True
    assert run_json("bingo", "odds", "--balls", 90, "--cards", 40)["exact"] is False
    assert "not exact" in run("bingo", "odds", "--balls", 90, "--cards", 2).stdout


def test_a_game_lasts_as_long_as_its_last_stage_with_a_break_for_each():
    calls, seconds = expected_length(plan_of("line,coverall", 90), 1, 6)
    assert (calls, seconds) == (pytest.approx(85.3125), pytest.approx(83.3125 * 6 + 3 + 12 + 3))


def test_mistakes_are_named():
    assert "Did you mean “coverall”" in refusal("bingo", "odds", "--pattern", "coverall1")
    assert "“x” for 90 balls" in refusal("bingo", "odds", "--balls", 90, "--pattern", "x")
    assert "75 or 90" in refusal("bingo", "odds", "--balls", 80)
    assert "one pattern" in refusal("bingo", "odds", "--pattern", "line,x")
