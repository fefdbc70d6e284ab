"""Any mix of features pays what plain code says, and its steps tell the truth."""

import runpy
from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from helpers.plain_rounds import PlainRound, Streams
from helpers.random_games import RandomGame, paytable_of
from luckyqt import load_paytable
from luckyqt.engine.round import play_round, replay

ROUNDS = 12
games = st.integers(0, 10**9).map(lambda seed: RandomGame(Random(seed)).game())


def rounds_of(paytable, count=ROUNDS):
    """Each with a fresh source of the same chance."""
    can_buy = bool(paytable.free_spins and paytable.free_spins.buy)
    for seed in range(count):
        chance = Streams(seed)
        round = play_round(paytable, seed % 3 + 1, chance, chance, can_buy and seed % 4 == 0)
        if round.ended_by != "limit":
            yield round, Streams(seed)


@pytest.fixture
def plain2(reference, monkeypatch):
    monkeypatch.syspath_prepend(reference)
    return runpy.run_path(str(reference / "plain2.py"))


@settings(max_examples=150)
@given(games)
def test_a_round_pays_what_plain_code_does(game):
    for round, chance in rounds_of(paytable_of(game)):
        assert round.won == PlainRound(game, chance, round.bet).won(round.bought)


@settings(max_examples=80)
@given(game=games)
def test_and_what_the_reference_does(plain2, game):
    for round, chance in rounds_of(paytable_of(game)):
        assert round.won == plain2["Round"](game, chance.draw, round.bet).play(round.bought)


def test_so_does_every_format_2_game_of_the_reference(plain2, reference):
    files = [*reference.glob("corpus/*.toml"), reference / "clusters-7x7.toml"]
    games = {file: game for file in files if (game := plain2["load"](file)).get("format") == 2}
    assert len(games) == 38
    for file, game in games.items():
        for round, chance in rounds_of(load_paytable(file), 100):
            assert round.won == plain2["Round"](game, chance.draw, round.bet).play(), file.name


@settings(max_examples=40)
@given(games)
def test_the_stops_and_the_logged_draws_give_the_same_steps_again(game):
    paytable = paytable_of(game)
    for round, _ in rounds_of(paytable):
        stops = [spin.stops for spin in round.spins]
        again = replay(paytable, round.bet, stops, round.draws, round.bought)
        assert [spin.steps for spin in again.spins] == [spin.steps for spin in round.spins]


def test_the_random_games_bring_up_every_kind_of_step_and_the_cap():
    seen = Counter()
    for seed in range(60):
        for round, _ in rounds_of(paytable_of(RandomGame(Random(seed)).game())):
            seen.update({round.ended_by, *(s.kind for spin in round.spins for s in spin.steps)})
    assert len(seen) == 15 and min(seen.values()) >= 10, seen
