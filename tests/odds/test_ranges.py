"""Whole-round wins by range, against a plain convolution of the spins."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction

import pytest

from helpers import SMALL_GAME
from helpers.par_games import FEATURES, game
from helpers.random_games import paytable_of
from luckyqt.odds import ranges
from luckyqt.odds.analysis import analyse

RETRIGGERING = (
    SMALL_GAME + '[free_spins]\nsymbol = "s"\nawards = { 2 = 1, 3 = 3 }\nmultiplier = 7\n'
)


def played_out(odds):
    """The chance of each (paid win, free win), following every spin that is owed."""
    rounds, bonuses = Counter(), Counter()
    for chance, paid, free in odds.branches:
        owing = Counter()
        for win, award, p in paid:
            owing[win, 0, award, bool(award)] += chance * p
        while owing:
            before, owing = owing, Counter()
            for (first, later, owed, started), p in before.items():
                if not owed:
                    rounds[round(first + later, 6)] += p
                    bonuses[round(later, 6)] += p * started
                for win, award, own in free if owed and p > 1e-14 else ():
                    owing[first, later + win, owed - 1 + award, started] += p * own
    return rounds, bonuses


def check(paytable, odds, error):
    found = ranges.ranges_of(paytable, replace(odds, known_ranges=None))
    for listed, wins in zip((found.rounds, found.bonus), played_out(odds), strict=True):
        assert len(listed) == ranges.RANGE_COUNT
        for own in listed:
            low, high = (edge * paytable.cost for edge in (own.low, own.high or 10**9))
            inside = {w: p for w, p in wins.items() if w and low <= w < high}
            inside = {0: wins[0]} if own.high == 0 else inside
            chance, won = sum(inside.values()), sum(w * p for w, p in inside.items())
            assert float(own.chance) == pytest.approx(chance / wins.total(), abs=error)
            assert float(own.rtp) == pytest.approx(won / odds.wager.stake, abs=1_000 * error)
    return found


@pytest.mark.parametrize("name", ["weighted", "features"])
def test_the_transform_agrees_with_playing_every_spin_out(name):
    assert not check(*game(name), 1e-10).approximate


def test_so_it_does_with_retriggers_and_with_a_multiplier_for_the_round():
    for text in (RETRIGGERING, FEATURES.replace('during = "free"', 'each = "round"')):
        paytable = paytable_of(text)
        assert not check(paytable, analyse(paytable), 1e-9).approximate


def test_a_grid_that_is_too_coarse_is_owned_up_to(monkeypatch):
    monkeypatch.setattr(ranges, "_MAX_POINTS", 60)
    paytable = paytable_of(RETRIGGERING)
    assert check(paytable, analyse(paytable), 0.01).approximate


def test_a_win_on_an_edge_is_in_the_range_that_starts_there():
    paytable = paytable_of(SMALL_GAME)
    found = ranges.ranges_of(paytable, analyse(paytable))
    chances = {(own.low, own.high): own.chance.exact * 27 for own in found.rounds if own.rtp.value}
    assert chances == {(1, 2): 3, (5, 10): 1, (10, 20): 1} and not found.bonus
    assert found.rounds[0].chance.exact == Fraction(22, 27)


def test_a_sample_agrees_with_the_exact_ranges():
    exact, estimate = (ranges.ranges_of(*game(name)) for name in ("features", "sampled"))
    pairs = zip(exact.rounds + exact.bonus, estimate.rounds + estimate.bonus, strict=True)
    for true, seen in (pair for pair in pairs if float(pair[0].chance) > 0.02):
        low, high = seen.chance.interval
        assert abs(float(true.chance) - float(seen.chance)) < 3 * (high - low)
