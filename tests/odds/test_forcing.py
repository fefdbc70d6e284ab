"""Forcing a win: each round that is found is played again by a real machine."""

from dataclasses import dataclass

import pytest

from luckyqt import (
    Bonus,
    Feature,
    FixedDraws,
    FixedOutcomes,
    FreeSpins,
    LineRule,
    Pay,
    Paytable,
    Reel,
    SlotMachine,
    WindowRule,
    load_paytable,
)
from luckyqt.engine.errors import RuleError
from luckyqt.odds.budget import Budget
from luckyqt.odds.forcing import NotFoundError, all_goals, force
from luckyqt_standard_rules._lines import Lines

MACHINES = ["lucky-sevens", "lucky-sevens-house", "diamond-bars", "star-trail", "sunken-gold"]
MACHINES += ["fortune-wheel", "firefly-grove", "copper-canyon", "alchemists-book"]
AMPLE = 60


def goals_of(paytable):
    return all_goals(paytable, time=Budget(AMPLE))


def played(paytable, goal, seed=1, seconds=AMPLE):
    if isinstance(goal, str):
        goal = next(found for found in goals_of(paytable) if found.title == goal)
    bet, stops, draws = force(paytable, goal, 1, seed, time=Budget(seconds))
    machine = SlotMachine(paytable, outcomes=FixedOutcomes(stops), draws=FixedDraws(draws))
    machine.add_credits(10**6)
    machine.set_bet(bet)
    round = machine.spin()
    for spin in () if paytable.result_patterns else round.spins:
        reels = paytable.free_reels if spin.free else paytable.reels
        assert all(reel.weights[stop] for reel, stop in zip(reels, spin.stops, strict=True))
    return round


def names(round):
    return {win.name for spin in round.spins for win in spin.wins}


def bells(reels, **keys):
    return Paytable(id="bells", reels=reels, rules=[Lines({"bell": {len(reels): 9}})], **keys)


@pytest.mark.parametrize("name", MACHINES)
def test_every_goal_of_a_bundled_machine_is_forced(name):
    paytable = load_paytable(name)
    goals = goals_of(paytable)
    assert len(goals) > 5
    for goal in goals:
        round = played(paytable, goal)
        assert any(map(goal.is_shown_by, round.spins)), goal
        if goal.sort == "prize" and goal.part < len(paytable.rules):
            assert goal.name in names(round)
        if goal.sort == "free spins":
            assert round.spins[0].awarded == goal.amount


def test_the_jackpot_and_a_full_window_of_coins():
    paytable = load_paytable("copper-canyon")
    assert [j.name for j in played(paytable, "Jackpot: Mother Lode").spins[0].jackpots] == [
        "Mother Lode"
    ]
    assert "Full window" in names(played(paytable, "Full window"))


def test_a_win_of_one_in_a_great_many_comes_in_varied_forms():
    paytable = bells([Reel(["bell", *"abcdefgh"] * 3, [1, *[10**9] * 8] * 3)] * 8)
    rounds = [played(paytable, "8 × bell", seed) for seed in range(5)]
    assert [round.won for round in rounds] == [9] * 5
    assert len({round.spins[0].stops for round in rounds}) == 5


def test_a_stop_with_no_weight_is_never_used():
    paytable = bells([["bell", "a"], Reel(["bell", "a"], [0, 1])])
    with pytest.raises(NotFoundError, match="“2 × bell” cannot come up"):
        played(paytable, "2 × bell")


def test_only_the_result_patterns_are_used():
    reels = [["bell", "a", "bell"]] * 2
    found = played(bells(reels, result_patterns=[[0, 1], [2, 0]]), "2 × bell")
    assert found.spins[0].stops == (2, 0)
    with pytest.raises(NotFoundError, match="cannot come up"):
        played(bells(reels, result_patterns=[[0, 1]]), "2 × bell")


def test_a_search_too_large_to_finish_ends_with_its_time():
    reels = [["bell", *"abcdefgh"]] * 7 + [[*"abcdefgh"]]
    with pytest.raises(NotFoundError, match="was not found"):
        played(bells(reels), "8 × bell", seconds=0.1)


def test_a_win_that_only_the_free_reels_have():
    free_spins = FreeSpins("star", {2: 3}, reels=[Reel(["bell", "a", "b"])] * 2)
    round = played(bells([["star", "a", "b"]] * 2, free_spins=free_spins), "2 × bell")
    assert (len(round.spins), round.spins[1].pay) == (4, 9)


class Corners(WindowRule):
    kind = "corners"

    def pay(self, window):
        corners = {window.at((reel, row)) for reel in (0, 4) for row in (0, 2)}
        return Pay(50, "corners") if len(corners) == 1 else None


@dataclass(frozen=True)
class Chest(Feature):
    kind = "chest"

    def trigger(self, window, play):
        if play.bet == play.paytable.max_bet and len(window.cells("bell")) >= 5:
            prize = play.draw({500: 1, 1: 10**9, 7: 0, 2: 10**9})
            return Bonus(prize, "Chest", wheel=(1, 2, 500))
        return None

    def named_symbols(self):
        return ["bell"]


def test_a_strangers_rule_and_feature():
    strip = ["bell", *"abcdefghijklmnop", *"qrq"]
    paytable = Paytable(id="own", rows=3, reels=[strip] * 5, rules=[Corners()], features=[Chest()])
    assert "corners" in names(played(paytable, "Any win of the rule “corners”"))
    chests = [goal for goal in goals_of(paytable) if goal.title == "Chest"]
    rounds = [played(paytable, goal) for goal in chests]
    prizes = [[w.credits for w in r.spins[0].wins if w.name == "Chest"] for r in rounds]
    assert prizes == [[500], [2], [1]]
    assert {round.bet for round in rounds} == {paytable.max_bet}


class Fragile(LineRule):
    kind = "fragile"

    def pay(self, line):
        return 1 // (line != ("b", "b")) - 1


def test_a_failing_rule_is_named():
    paytable = Paytable(id="own", reels=[["a", "b"]] * 2, rules=[Fragile()])
    with pytest.raises(RuleError, match=r"was not found\. The rule “fragile” failed"):
        played(paytable, "Any win of the rule “fragile”")
