from itertools import product

import pytest

from helpers import stops_for
from luckyqt import FixedOutcomes, SlotMachine, load_paytable
from luckyqt.engine.prizes import prizes_of

VALUES = {"seven": 12, "watermelon": 10, "orange": 8, "plum": 6, "lemon": 4, "cherry": 2}


@pytest.fixture
def paytable():
    return load_paytable("lucky-sevens")


def play(paytable, symbols, bet):
    machine = SlotMachine(paytable, outcomes=FixedOutcomes([stops_for(paytable, symbols)]))
    machine.set_bet(bet)
    machine.spin()
    machine.stop_all()
    return machine


@pytest.mark.parametrize(
    ("symbols", "left"),
    [("orange orange orange", 31), ("plum lemon plum", 16), ("plum lemon seven", 7)],
)
def test_a_bet_of_three_from_ten_credits(paytable, symbols, left):
    assert play(paytable, symbols, 3).credits == left


def test_all_216_outcomes(paytable):
    for a, b, c in product(VALUES, repeat=3):
        if a == b == c:
            value = VALUES[a]
        elif a in (b, c):
            value = VALUES[a] / 2
        else:
            value = VALUES[b] / 2 if b == c else 0
        machine = play(paytable, f"{a} {b} {c}", 2)
        assert machine.last_round.spins[0].window.rows == ((a, b, c),)
        assert machine.is_winner() == (value > 0)
        assert machine.credits == 8 + 2 * value
        assert (machine.statistics.wins, machine.statistics.losses) == (value > 0, value == 0)


def test_a_zero_bet_can_match_but_wins_and_counts_nothing(paytable):
    machine = play(paytable, "seven seven seven", 0)
    assert machine.is_winner()
    assert (machine.credits, machine.statistics.games) == (10, 0)


def test_reels_are_laid_out_from_consecutive_seeds():
    first, second = (load_paytable("lucky-sevens", seed=seed).reels for seed in (0, 1))
    assert first[1:] == second[:2]
    assert first[0] != first[1]
    assert all(sorted(reel.symbols) == sorted(VALUES) for reel in first)


def test_the_pays_on_show_are_found_from_the_rule(paytable):
    shown = {prize.name: prize.credits for prize in prizes_of(paytable, paytable.rules[0])}
    assert shown == {
        f"{count} × {name}": value // (4 - count)
        for name, value in VALUES.items()
        for count in (2, 3)
    }
