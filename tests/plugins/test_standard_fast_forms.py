"""The standard rules' fast forms, on keys that make many multipliers and many ties."""

from collections import Counter
from itertools import product
from math import prod
from random import Random

import pytest

from luckyqt import Paytable
from luckyqt.fastforms.rule_check import thorough_disagreement
from luckyqt.odds.analysis import analyse
from luckyqt_standard_rules import Anywhere, Lines, Scatter, Ways, _line_counter

DIRECTIONS = ["left", "both", "anywhere"]
PAYS = {
    "W": {1: 2, 3: 12, 4: 24},
    "V": {2: 99},
    "a": {2: 2, 3: 4, 5: 6},
    "b": {1: 1, 2: 2, 4: 12},
    "c": {2: 2, 3: 0, 4: 4},
}
WILDS = (["W", "V", "U"], {"W": 2, "V": 3})
every_key = pytest.mark.parametrize(
    ("direction", "combine"), [*product(DIRECTIONS, ["largest", "product", "sum"])]
)


def machine(rule, reels, rows=1):
    return Paytable(id="x", rows=rows, cost=3, reels=[list("WVUabc")] * reels, rules=[rule])


@every_key
def test_the_line_counter_weighs_every_line_as_the_rule_pays_it(direction, combine):
    rule, random = Lines(PAYS, *WILDS, direction, combine), Random(direction + combine)
    for width in (1, 2, 3, 4, 5, 5, 6, 7):
        shown = [random.sample("WVUabc", 6 if width < 6 else 3) for _ in range(width)]
        reels = [{symbol: random.randint(1, 10**6) for symbol in reel} for reel in shown]
        true = Counter()
        for line in product(*reels):
            for pay in rule.pay(line):
                true[pay.name, pay.credits] += prod(map(dict.get, reels, line))
        counted = rule.line_counter(machine(rule, width))(reels)
        assert {pay: weight for pay, weight in counted.items() if pay[1] and weight} == true


@every_key
def test_without_the_counter_the_automata_give_the_same_odds(monkeypatch, direction, combine):
    rule = Lines(PAYS, *WILDS, direction, combine)
    paytable = machine(rule, 5)
    counted = analyse(paytable)
    monkeypatch.setitem(_line_counter._MOST_RUNS, direction, 0)
    assert rule.line_counter(paytable) is None
    assert thorough_disagreement(paytable, 6**5) is None
    odds = analyse(paytable)
    assert (odds.distribution, {*odds.combinations}) == (
        counted.distribution,
        {*counted.combinations},
    )


@pytest.mark.parametrize("direction", DIRECTIONS)
def test_the_counter_serves_all_of_format_1_but_not_millions_of_multipliers(direction):
    names = [f"s{n}" for n in range(64)]
    factors = {name: 2 * n + 3 for n, name in enumerate(names[1:])}
    one = Lines({"s0": {3: 1}}, "s1", 2, direction)
    many = Lines({"s0": {3: 1}}, names[1:], factors, direction, "product")
    paytable = Paytable(id="x", reels=[names] * 10, rules=[one, many])
    assert one.line_counter(paytable) and not many.line_counter(paytable)


@pytest.mark.parametrize(
    "rule",
    [
        Ways(PAYS, *WILDS),
        Anywhere(PAYS | {"U": {}}, WILDS[0]),
        Scatter(["a", "b"], {1: 1, 2: 5, 3: 9}, on_reels=[3, 1]),
        Scatter(["a", "b"], {1: 1, 2: 5, 3: 9}, False, count="reels"),
    ],
    ids=lambda rule: rule.kind,
)
def test_window_automata_pay_every_window_as_the_rule_does(rule):
    assert thorough_disagreement(machine(rule, 4, rows=2), 6**4) is None
