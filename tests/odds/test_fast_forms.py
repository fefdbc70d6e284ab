"""A stranger's fast forms, right and wrong."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from math import prod

import pytest

from helpers import refusal
from luckyqt import Pay, Paytable, RuleError, load_paytable
from luckyqt.fastforms import Automaton, FastLineRule, FastWindowRule
from luckyqt.fastforms.rule_check import disagreement
from luckyqt.odds import analysis
from luckyqt.odds.facts import Facts
from luckyqt.odds.ledger import Row
from luckyqt.registry.discovery import may_loop
from luckyqt.testing import check_paytable

SYMBOLS = [f"s{n}" for n in range(30)]


@dataclass(frozen=True)
class AllAlike(FastLineRule):
    slip: str = ""

    def pay(self, line):
        return Pay(9, "alike") if len({*line}) == 1 else None

    def automata(self, paytable):
        def step(first, symbol, reel):
            if self.slip == "raises":
                raise KeyError(symbol)
            state = symbol if reel == 0 or first == symbol else None
            is_won = state and reel == len(paytable.reels) - 1
            credits = 8 if self.slip in ("credits", symbol) else 9
            return state, (("same" if self.slip == "name" else "alike", credits),) if is_won else ()

        return [Automaton(None, str, step)]


class Counted(AllAlike):
    def line_counter(self, paytable):
        def count(reels):
            weights = [prod(reel.get(symbol, 0) for reel in reels) for symbol in reels[0]]
            return Counter({("alike", 9): (max if self.slip == "counter" else sum)(weights)})

        return count


class Echo(FastWindowRule):
    def pay(self, window):
        return window.won

    def automata(self, paytable):
        return []


def machine(rule, reels=3, symbols=3):
    return Paytable(id="x", reels=[SYMBOLS[:symbols]] * reels, rules=[rule])


@pytest.mark.parametrize("rule", [AllAlike(), Counted()])
def test_a_strangers_fast_form_is_exact_far_beyond_trying_every_line(rule):
    paytable = check_paytable(machine(rule, reels=10, symbols=30), spins=50)
    odds = analysis.analyse(paytable)
    assert (odds.rtp.exact, odds.hit_frequency.exact) == (Fraction(9, 30**9), Fraction(1, 30**9))
    assert may_loop(paytable) and not may_loop(load_paytable("star-trail"))


@pytest.mark.parametrize(
    "paytable",
    [
        machine(AllAlike("credits")),
        machine(AllAlike("name")),
        machine(Counted("counter")),
        machine(Echo()),
    ],
    ids=lambda paytable: repr(paytable.rules[0])[:28],
)
def test_a_wrong_one_fails_the_check_and_gets_no_odds(paytable):
    with pytest.raises(AssertionError, match="disagrees with its pay on"):
        check_paytable(paytable)
    with pytest.raises(RuleError, match="disagrees with its pay on"):
        analysis.analyse(paytable)


def test_a_slip_in_one_line_of_24_million_is_found():
    with pytest.raises(AssertionError, match=r"'s17'\): it gives \[\('alike', 8\)\]"):
        check_paytable(machine(AllAlike("s17"), reels=5, symbols=30))


def test_a_state_that_the_odds_could_not_keep_fails_the_check():
    class Listed(Echo):
        def automata(self, paytable):
            return [Automaton([], len, lambda state, token, reel: ([], ()))]

    with pytest.raises(RuleError, match="unhashable"):
        disagreement(machine(Listed()), [[("s0",)]] * 3, 1)


def test_one_that_raises_is_named():
    with pytest.raises(RuleError, match="“AllAlike” failed: KeyError"):
        analysis.analyse(machine(AllAlike("raises")))


def test_the_first_solver_that_knows_a_figure_gives_it(monkeypatch):
    usual, solvers = analysis.analyse(load_paytable()), analysis._solvers

    def other(paytable, wager, time):
        if paytable.id == "x":
            yield Facts(credits={0: {(False, Row(0, "alike")): 5}, 1: {}})

    monkeypatch.setattr(analysis, "_solvers", lambda has_return: [other, *solvers(has_return)])
    assert analysis.exact_return(machine(AllAlike())) == 5
    assert analysis.analyse(load_paytable()) == usual


def test_the_check_command_compares_them_too(drop_in):
    drop_in(
        "lazy.py",
        """
        from luckyqt import *
        from luckyqt.fastforms import *
        class Lazy(FastLineRule):
            def pay(self, line): return int(line == ("a", "b", "c"))
            def automata(self, paytable): return []
        @hookimpl
        def luckyqt_paytables():
            return [Paytable(id="lazy", reels=[list("abcdefghij")] * 3, rules=[Lazy()])]
        """,
    )
    assert "“Lazy” disagrees with its pay on ('a', 'b', 'c')" in refusal("check", "lazy")
