"""Machines that the usual route to the return does not fit, and that are exact all the same."""

from fractions import Fraction

import pytest

from helpers.random_games import paytable_of
from luckyqt import Paytable, Reel
from luckyqt.odds import budget
from luckyqt.odds.analysis import analyse, exact_return
from luckyqt.odds.solvers.automata import contexts, views
from luckyqt_standard_rules import Clusters

GAME = {
    "format": 2,
    "rows": 2,
    "reels": [[*"abcsacb"]] * 3,
    "paylines": [[0, 0, 0], [1, 1, 1], [0, 1, 0]],
    "rules": [{"kind": "lines", "pays": {"a": {"3": 9}}}],
    "free_spins": {"symbol": "s", "awards": {"3": 2}},
}
COINS = {"kind": "hold_and_spin", "values": {"c": 2}, "at_least": 2, "draw": {"-": 9, "c": 1}}
WHEEL = {"kind": "bonus", "symbol": "b", "awards": {"2": 1, "3": 2}, "draw": {"5": 1, "8": 2}}
JACKPOT = {"kind": "jackpot", "name": "J", "match": [*"bbb"], "credits": 100}
SIDEWAYS = {"kind": "expand", "symbol": "a", "reach": {"left": 1, "right": 1, "up": 0, "down": 0}}


def return_with(*features, **keys):
    return exact_return(paytable_of(GAME | {"features": [*features], **keys}))


@pytest.fixture(autouse=True)
def too_large_to_play(monkeypatch):
    monkeypatch.setattr(budget, "MAX_PATHS", 0)


def test_prizes_whose_counts_have_too_many_combinations_are_priced_apart(monkeypatch):
    bare = return_with()
    expected = bare + sum(return_with(feature) - bare for feature in (COINS, WHEEL, JACKPOT))
    monkeypatch.setattr(contexts, "MAX_CONTEXTS", 6)
    monkeypatch.setattr("luckyqt.odds.solvers.falls.fits_boards", lambda paytable: False)
    assert return_with(COINS, WHEEL, JACKPOT) == expected > bare


def test_an_expansion_with_too_many_cases_for_the_automata_is_played_out(monkeypatch):
    expected = return_with(SIDEWAYS, WHEEL)
    monkeypatch.setattr(views, "_MAX_CASES", 2)
    assert return_with(SIDEWAYS, WHEEL) == expected > 0


def test_result_patterns_with_hold_and_spin():
    every_stop = [[a, b, c] for a in range(7) for b in range(7) for c in range(7)]
    assert return_with(COINS, result_patterns=every_stop) == return_with(COINS) > 0


def test_clusters_keep_their_fractions_however_large_the_weights(monkeypatch):
    monkeypatch.setattr(budget, "MAX_PATHS", 8)
    reels = [Reel(["a", "b"], [10**9 - 1, 2])] * 3
    odds = analyse(Paytable(id="x", reels=reels, rules=[Clusters({"b": {3: 7}})]))
    assert odds.rtp.exact == 7 * Fraction(2, 10**9 + 1) ** 3
