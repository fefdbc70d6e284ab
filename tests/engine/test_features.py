"""What the engine promises to a feature in Python, and how it holds one to its side."""

from dataclasses import dataclass
from random import random
from typing import Any

import pytest

from luckyqt import (
    Bonus,
    Buy,
    Feature,
    FixedOutcomes,
    FreeSpins,
    Jackpot,
    LineRule,
    MoveError,
    NotEnoughCreditsError,
    OutcomeError,
    Paytable,
    PaytableError,
    RuleError,
    SlotMachine,
    Window,
    WindowRule,
)
from luckyqt.testing import check_paytable


class FreeLine(LineRule):
    def pay(self, line):
        return 10 if line.free else 1


class FreeWindow(WindowRule):
    def pay(self, window):
        return 200 if window.free else 0


def paytable_with(*features, buy=None):
    free_spins = FreeSpins("s", {1: 2}, retrigger=False, buy=buy)
    rules = [FreeLine(), FreeWindow()]
    return Paytable(id="x", reels=[[*"sa"]], rules=rules, features=features, free_spins=free_spins)


def machine_with(*features, **keys):
    machine = SlotMachine(paytable_with(*features, **keys), outcomes=FixedOutcomes([[0]] * 9))
    machine.set_bet(2)
    return machine


def test_a_rule_can_tell_a_free_spin_from_a_paid_one():
    assert [spin.pay for spin in machine_with().spin().spins] == [1, 210, 210]


class Counting(Feature):
    def settle(self, window, play):
        play.state = (play.state or 0) + 1
        return Bonus(1_000 * play.state * play.bet)


def test_a_feature_sees_the_bet_and_has_its_own_state_for_one_round():
    machine = machine_with(Counting(), Counting())
    for _ in range(2):
        machine.set_bet(2)
        assert [spin.pay // 1_000 for spin in machine.spin().spins] == [4, 8, 12]
        machine.stop_all()


@dataclass
class Answering(Feature):
    phase: str
    answer: Any

    def land(self, window, play):
        return self._in("land", play)

    def remove(self, window, play):
        return self._in("remove", play)

    def multiply(self, window, play):
        return self._in("multiply", play)

    def settle(self, window, play):
        return self._in("settle", play)

    def _in(self, phase, play):
        if phase == self.phase:
            return self.answer(play) if callable(self.answer) else self.answer
        return None


@pytest.mark.parametrize(
    ("phase", "answer", "message"),
    [
        ("land", [["a"]], "not a Window"),
        ("land", Window((("a", "a"),)), "a window of another size"),
        ("land", Window((("z",),)), "“z”, which is on no reel"),
        ("land", lambda play: play.landed.replaced({(-1, 0): "a"}), "off the window"),
        ("remove", [(5, 0)], "off the window"),
        ("multiply", 1.5, "not a whole number"),
        ("multiply", 0, "a factor of 0"),
        ("settle", 5, "not a Pay, Bonus"),
        ("settle", Bonus(5, wheel=[1, 2]), "not on its wheel"),
        ("settle", Jackpot("Big", 1), "do not have “Big”"),
        ("settle", lambda play: play.draw([0.5, 0.5]), "Weights are whole numbers"),
        ("settle", lambda play: 1 / 0, r"ZeroDivisionError.*test_features.py, line \d+"),
    ],
)
def test_a_bad_answer_names_the_feature_and_returns_the_stake(phase, answer, message):
    machine = machine_with(Answering(phase, answer))
    with pytest.raises(RuleError, match=f"The feature “Answering” failed: .*{message}"):
        machine.spin()
    assert (machine.credits, machine.spinning) == (10, False)


def test_a_feature_that_draws_for_ever_is_stopped_and_the_stake_returns():
    machine = machine_with(Answering("settle", lambda play: [*iter(lambda: play.draw([1]), 1)]))
    with pytest.raises(OutcomeError, match="passed 100,000 draws"):
        machine.spin()
    assert machine.credits == 10


def test_a_win_too_large_to_count_is_void():
    with pytest.raises(OutcomeError, match="passed 100 digits"):
        machine_with(Answering("multiply", 10**5_000)).spin()


class Misspelt(Feature):
    def multiply_windows(self, window, play):
        return 2


def test_a_misspelt_phase_is_refused():
    with pytest.raises(PaytableError, match=r"no phase.*Did you mean “multiply_window”"):
        paytable_with(Misspelt())


class Generous(Feature):
    def jackpots(self):
        return [Jackpot("Big", 500)]

    def settle(self, window, play):
        return self.jackpots()


def test_with_no_bet_no_jackpot_is_won():
    machine = machine_with(Generous())
    machine.reset_bet()
    assert (machine.spin().won, machine.credits) == (0, 10)


def test_bought_free_spins_have_no_paid_spin_and_cost_their_price():
    machine = machine_with(buy=Buy(price=4, spins=3))
    round = machine.buy()
    assert (round.stake, round.bought, round.won, machine.credits) == (8, True, 2 * 630, 2)
    with pytest.raises(NotEnoughCreditsError, match="the free spins cost 12"):
        machine_with(buy=Buy(price=6, spins=3)).buy()
    with pytest.raises(MoveError, match="no free spins to buy"):
        machine_with().buy()


class OwnChance(Feature):
    def multiply(self, window, play):
        return 1 + (random() < 0.5)


class OwnMemory(Feature):
    spins = 0

    def multiply(self, window, play):
        OwnMemory.spins += 1
        return OwnMemory.spins


class BadNotes(Feature):
    def badges(self, bet):
        return {}[bet]


def test_check_paytable_finds_chance_memory_and_faults_in_what_is_shown():
    assert check_paytable(paytable_with(Counting()), spins=50)
    for feature in (OwnChance(), OwnMemory()):
        with pytest.raises(AssertionError, match=r"all its chance from play\.draw"):
            check_paytable(paytable_with(feature), spins=50)
    with pytest.raises(RuleError, match="“BadNotes” failed: KeyError"):
        check_paytable(paytable_with(BadNotes()))
