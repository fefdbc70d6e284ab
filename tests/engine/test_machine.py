import subprocess
import sys
from collections import Counter
from random import Random

import pytest
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

import luckyqt
from luckyqt import FixedOutcomes, FreeSpins, LineRule, Pay, Paytable, Reel, SlotMachine


class Pairs(LineRule):
    def pay(self, line):
        return 3 if line[0] == line[1] else 0


def pairs(**keys):
    return Paytable(**{"id": "pairs", "reels": [list("abcs")] * 2, "rules": [Pairs()], **keys})


def state(machine):
    return (
        machine.credits,
        machine.bet,
        machine.turning_reels,
        machine.statistics,
        machine.last_round,
    )


class Books(RuleBasedStateMachine):
    """Keeps its own account of the credits, and compares it after every move."""

    @initialize(seed=st.integers(0, 999), cost=st.integers(1, 4), free=st.booleans())
    def start(self, seed, cost, free):
        feature = FreeSpins("s", {1: 1}, multiplier=2) if free else None
        self.machine = SlotMachine(pairs(cost=cost, free_spins=feature), seed=seed)
        self.expected = 10 * cost

    def attempt(self, move, *arguments):
        before = state(self.machine)
        try:
            move(*arguments)
        except luckyqt.MoveError:
            assert state(self.machine) == before
            return False
        return True

    @rule(move=st.sampled_from(["bet_one", "bet_max", "reset_bet", "spin"]))
    def press(self, move):
        self.attempt(getattr(self.machine, move))

    @rule(units=st.integers(-2, 30))
    def set_bet(self, units):
        self.attempt(self.machine.set_bet, units)

    @rule(amount=st.integers(-2, 10**30))
    def add(self, amount):
        self.expected += amount * self.attempt(self.machine.add_credits, amount)

    @rule()
    def new_game(self):
        if self.attempt(self.machine.new_game):
            self.expected = 10 * self.machine.paytable.cost

    @rule(reels=st.lists(st.integers(-1, 2), max_size=4))
    def stop(self, reels):
        for reel in reels:
            bet, stake = self.machine.bet, self.machine.stake
            if self.attempt(self.machine.stop, reel) and not self.machine.spinning:
                rows = [spin.window.rows[0] for spin in self.machine.last_round.spins]
                pays = [3 * (left == right) for left, right in rows]
                self.expected += bet * (pays[0] + 2 * sum(pays[1:])) - stake
                assert self.machine.bet == 0

    @invariant()
    def no_credit_is_made_or_lost(self):
        assert self.machine.credits >= 0
        assert self.machine.credits + self.machine.stake == self.expected


TestBooks = Books.TestCase


@pytest.mark.parametrize(
    "move", ["bet_one", "bet_max", "reset_bet", "spin", "new_game", "is_winner"]
)
def test_moves_are_refused_while_reels_turn(move):
    machine = SlotMachine(pairs())
    machine.bet_one()
    machine.spin()
    machine.stop(1)
    before = state(machine)
    with pytest.raises(luckyqt.SpinningError):
        getattr(machine, move)()
    assert state(machine) == before


@pytest.mark.parametrize(
    ("move", "argument", "error"),
    [
        ("stop", 0, luckyqt.NotSpinningError),
        ("stop", 2, luckyqt.NoSuchReelError),
        ("stop", -1, luckyqt.NoSuchReelError),
        ("add_credits", 0, luckyqt.InvalidAmountError),
        ("add_credits", 1.5, luckyqt.InvalidAmountError),
        ("add_credits", True, luckyqt.InvalidAmountError),
        ("set_bet", 11, luckyqt.NotEnoughCreditsError),
    ],
)
def test_each_broken_precondition_has_its_own_error(move, argument, error):
    with pytest.raises(error):
        getattr(SlotMachine(pairs()), move)(argument)


@pytest.mark.parametrize(
    ("credits", "before", "after"), [(10, 0, 3), (10, 5, 5), (2, 1, 2), (0, 0, 0)]
)
def test_bet_max(credits, before, after):
    machine = SlotMachine(pairs(starting_credits=credits))
    machine.set_bet(before)
    machine.bet_max()
    assert (machine.bet, machine.credits) == (after, credits - after)


def test_the_win_is_hidden_until_the_last_reel_stops():
    machine = SlotMachine(pairs(), outcomes=FixedOutcomes([[0, 0], [0, 1]]))
    machine.bet_max()
    machine.spin()
    machine.stop(1)
    assert (machine.credits, machine.last_round, machine.statistics.games) == (7, None, 0)
    machine.stop(0)
    assert machine.credits == 16
    machine.bet_one()
    machine.spin()
    machine.stop_all()
    assert machine.statistics.average_net == (9 - 4) / 2


@pytest.mark.parametrize(
    "answer", [-1, 1.5, "3", True, Pay(1, reels=[7]), SystemExit(), KeyError()]
)
def test_a_failing_rule_returns_the_stake(answer):
    class Broken(LineRule):
        def pay(self, line):
            if isinstance(answer, BaseException):
                raise answer
            return answer

    machine = SlotMachine(pairs(rules=[Broken()]))
    machine.bet_one()
    with pytest.raises(luckyqt.RuleError, match="Broken"):
        machine.spin()
    assert (machine.credits, machine.bet, machine.spinning) == (10, 0, False)


@pytest.mark.parametrize("stops", [[0], [0, 4], [-1, 0], [0, None]])
def test_unplayable_outcomes_are_refused(stops):
    with pytest.raises(luckyqt.OutcomeError):
        SlotMachine(pairs(), outcomes=FixedOutcomes([stops])).spin()


@pytest.mark.parametrize(("retrigger", "spins"), [(True, 5), (False, 3)])
def test_free_spins_retrigger_only_if_allowed(retrigger, spins):
    paytable = pairs(free_spins=FreeSpins("s", {2: 2}, retrigger=retrigger))
    outcomes = FixedOutcomes([[3, 3], [3, 3], [0, 1], [0, 1], [0, 1]])
    assert len(SlotMachine(paytable, outcomes=outcomes).spin().spins) == spins


def test_stops_come_up_by_weight_first_and_last_included():
    reel, random = Reel(list("abcd"), [1, 0, 2, 1]), Random(1)
    seen = Counter(reel.draw(random) for _ in range(8_000))
    assert dict(seen) == pytest.approx({0: 2_000, 2: 4_000, 3: 2_000}, rel=0.06)


def test_a_view_wraps_round_the_strip():
    reel = Reel(list("abcd"))
    assert (reel.view(0, 3), reel.view(3, 3), reel.view(0, 2)) == tuple(
        map(tuple, ["dab", "cda", "da"])
    )


def test_the_public_api_needs_no_qt():
    code = "from luckyqt import *; SlotMachine(load_paytable()).spin()"
    code += "; import sys; print(*sys.modules)"
    assert b"PySide6" not in subprocess.check_output([sys.executable, "-c", code])


def test_outcomes_that_are_empty_and_so_false_are_still_the_ones_used():
    class Queue(list):
        def next_stops(self, paytable, free):
            return self.pop()

    machine = SlotMachine(luckyqt.load_paytable(), outcomes=(queue := Queue()))
    queue.append([1, 2, 3])
    assert (machine.spin().spins[0].stops, queue) == ((1, 2, 3), [])
