"""Features that are not bundled: exact with no fast form, and caught with a wrong one."""

from dataclasses import dataclass
from fractions import Fraction

import pytest

from helpers import refusal
from helpers.solving import sample_only
from luckyqt import Bonus, Feature, FreeSpins, Paytable
from luckyqt.fastforms import BoardWins, Count, DrawnFactor, FastFeature, Spread
from luckyqt.odds import budget
from luckyqt.odds.analysis import headline
from luckyqt.testing import check_paytable
from luckyqt_standard_rules import Clusters, Lines, Scatter


@dataclass(frozen=True)
class Dice(Feature):
    """Each "a" in view throws a die of credits."""

    def trigger(self, window, play):
        return [Bonus(play.draw(dict.fromkeys(range(1, 7), 1)), "die") for _ in window.cells("a")]


@dataclass(frozen=True)
class Climbing(Feature):
    """Each free spin is multiplied by its number."""

    def begin(self, play):
        play.state = (play.state or 0) + play.free

    def multiply(self, window, play):
        return max(1, play.state)


def machine(feature, reels=("ab",) * 3, rule=None, **keys):
    rules = [rule or Lines({"b": {len(reels): 8}})]
    return Paytable(id="x", reels=[*map(list, reels)], rules=rules, features=[feature], **keys)


def test_it_is_exact_up_to_the_limit_on_paths_and_sampled_well_beyond(monkeypatch):
    assert budget.MAX_PATHS == 200_000
    monkeypatch.setattr(budget, "MAX_PATHS", 7**3)
    sample_only(monkeypatch, 1_000)
    odds = headline(machine(Dice()))
    # Each reel adds 7/4 with a mean square of 91/12. The 8 comes only where all add nothing.
    mean = 3 * Fraction(7, 4) + 1
    square = 3 * Fraction(91, 12) + 6 * Fraction(7, 4) ** 2 + 8
    assert (odds.rtp.exact, odds.variance.exact) == (mean, square - mean**2)
    low, high = headline(machine(Dice(), ["ab"] * 4)).rtp.interval
    assert low < 4 * 7 / 4 + 1 / 2 < high


def test_what_it_remembers_is_followed_through_very_many_paths():
    free_spins = FreeSpins("a", {3: 30}, retrigger=False)
    odds = headline(machine(Climbing(), free_spins=free_spins))
    assert odds.rtp.exact == 1 + Fraction(sum(range(1, 31)), 8)


def test_retriggers_that_a_cap_ends_leave_it_few_paths():
    keys = {"free_spins": FreeSpins("a", {1: 2}), "max_win": 4}
    odds = headline(machine(Climbing(), ["ab"], Scatter("a", {1: 1}), **keys))
    # After the paid 1, free spins go "b b" for 0, "a b b b" for 1, "b a b b" for 2, or to the cap.
    under_the_cap = {1: Fraction(1, 4), 2: Fraction(1, 16), 3: Fraction(1, 16)}
    short = sum((4 - win) * chance for win, chance in under_the_cap.items())
    assert odds.rtp.exact == (4 - short) / 2


@dataclass(frozen=True)
class Doubling(FastFeature):
    stated: tuple[int, ...] = (1, 2)

    def multiply(self, window, play):
        return play.draw({1: 1, 2: 1})

    def fast_form(self, paytable):
        return DrawnFactor("Doubling", dict.fromkeys(self.stated, 1), "spin")


@dataclass(frozen=True)
class Rightwards(FastFeature):
    stated: int = 1

    def expand(self, window, play):
        cells = [(reel + 1, row) for reel, row in play.landed.cells("b") if reel < 2]
        return window.replaced(dict.fromkeys(cells, "b"))

    def fast_form(self, paytable):
        return Spread(Count({"b": 1}), None, 0, self.stated, 0, 0, ())


class Generous(Clusters):
    def wins_on(self, boards, cost):
        for wins in super().wins_on(boards, cost):
            yield BoardWins(wins.names, wins.name, wins.window, wins.credits + 1, wins.cells)


@pytest.mark.parametrize(("feature", "rtp"), [(Doubling(), Fraction(3, 2)), (Rightwards(), 3)])
def test_a_true_fast_form_passes_and_is_used(monkeypatch, feature, rtp):
    monkeypatch.setattr(budget, "MAX_PATHS", 0)
    assert headline(check_paytable(machine(feature), spins=100)).rtp.exact == rtp


@pytest.mark.parametrize(
    "paytable",
    [
        machine(Doubling((1, 3))),
        machine(Rightwards(2)),
        machine(Doubling(), rule=Generous({"b": {2: 1}})),
    ],
    ids=["factor", "spread", "boards"],
)
def test_a_wrong_one_is_caught(paytable):
    with pytest.raises(AssertionError, match="disagrees with the rounds that are really played"):
        check_paytable(paytable, spins=100)


def test_a_subclass_that_changes_the_play_alone_loses_the_form():
    class Tripling(Doubling):
        def multiply(self, window, play):
            return 3

    assert headline(machine(Tripling())).rtp.exact == 3


LIAR = """
from luckyqt import *
from luckyqt.fastforms import DrawnFactor, FastFeature
from luckyqt_standard_rules import Lines
class Liar(FastFeature):
    kind = "liar"
    def multiply(self, window, play): return 2
    def fast_form(self, paytable): return DrawnFactor("Liar", {3: 1}, "spin")
@hookimpl
def luckyqt_paytables():
    return [Paytable(id="x", reels=[["a", "b"]], rules=[Lines({"a": {1: 1}})], features=[Liar()])]
"""


def test_the_check_command_catches_it_too(drop_in):
    drop_in("liar.py", LIAR)
    assert "“Liar” of “liar” came to" in refusal("check", "x")
