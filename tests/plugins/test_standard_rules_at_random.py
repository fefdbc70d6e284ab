"""The standard rules on random keys and windows, against slow and obvious evaluators."""

import copy
import pickle
import runpy
from dataclasses import asdict, replace
from itertools import product
from math import prod
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from luckyqt import Paytable, Window
from luckyqt.engine.wins import find_wins
from luckyqt_standard_rules import Anywhere, Clusters, Lines, Patterns, Scatter, Ways
from luckyqt_standard_rules._patterns import Pattern

SYMBOLS = "abcVWX"
KINDS = ["lines", "ways", "anywhere", "clusters", "scatter", "patterns"]
COST = 7


def some(random, items, most=None):
    return random.sample(list(items), random.randint(1, most or len(items)))


def random_rule(random, kind, reels, rows):
    def table(most):
        # Few amounts, so that runs often tie.
        counts = some(random, range(1, most + 3), 3)
        return {count: random.choice([0, 2, 2, 4, 6, 12]) for count in counts}

    if kind == "scatter":
        return Scatter(
            random.choice(["a", some(random, SYMBOLS, 3)]),
            table(reels),
            random.random() < 0.5,
            on_reels=random.choice([None, some(random, range(reels))]),
            count=random.choice(["cells", "reels"]),
        )
    if kind == "patterns":
        matches = [random.choices(["*", "*", "*", "a", ["a", "W"]], k=reels) for _ in range(3)]
        patterns = [Pattern(match, random.randint(0, 3), "mixed") for match in matches]
        return Patterns(patterns, {"W": 2, "V": 3})
    wild = random.choice([None, "W", some(random, "VWX"), some(random, "VWX")])
    pays = {symbol: table(reels + rows // 2) for symbol in some(random, SYMBOLS)}
    if kind in ("anywhere", "clusters"):
        least = random.randint(0, 4)
        pays = {s: {n + least: pay for n, pay in by_count.items()} for s, by_count in pays.items()}
        return {"anywhere": Anywhere, "clusters": Clusters}[kind](pays, wild)
    by_wild = {name: random.randint(1, 3) for name in wild or () if random.random() < 0.8}
    factor = random.choice([1, 2, by_wild, by_wild])
    if kind == "ways":
        return Ways(pays, wild, factor)
    direction = random.choice(["left", "both", "anywhere"])
    return Lines(pays, wild, factor, direction, random.choice(["largest", "product", "sum"]))


def random_game(kind, seed):
    """A paytable with one rule and one payline, and some windows for it."""
    random = Random(seed)
    reels, rows = random.randint(1, 7), random.randint(1, 7)
    paytable = Paytable(
        id="x",
        rows=rows,
        cost=COST,
        reels=[list(SYMBOLS)] * reels,
        paylines=[random.choices(range(rows), k=reels)],
        rules=[random_rule(random, kind, reels, rows)],
    )
    windows = []
    for _ in range(20):
        urn = random.choices(SYMBOLS, k=random.randint(2, 8))
        columns = tuple(tuple(random.choices(urn, k=rows)) for _ in range(reels))
        windows.append(Window(columns, COST))
    return paytable, windows


def looked_up(symbol, table, count, factor=1):
    while count and count not in table:
        count -= 1
    return table.get(count, 0) * factor, f"{count} × {symbol}"


def multiplier(rule, symbol):
    given = rule.wild_multiplier
    return given.get(symbol, 1) if isinstance(given, dict) else given


def runs_from_first(rule, cells, window):
    """Each (credits, name, cells) that the run from the first of `cells` could be read as."""
    wilds, symbols = [*(rule.wild or ())], [*map(window.at, cells)]
    for length in range(1, len(cells) + 1):
        run, after = symbols[:length], symbols[length : length + 1]
        real = {*run} - {*wilds}
        if len(real) > 1 or (after and after[0] in [*wilds, *real]):
            continue
        factors = [multiplier(rule, s) for s in run if s in wilds and multiplier(rule, s) > 1]
        factor = {"largest": max, "product": prod, "sum": sum}[rule.combine](factors or [1])
        symbol, factor = (real.pop(), factor) if real else (wilds[0], 1)
        yield *looked_up(symbol, rule.pays.get(symbol, {}), length, factor), cells[:length]


def lines(rule, window, payline):
    def best(runs):
        return max(runs, key=lambda run: (run[0], len(run[2]), run[2]))

    cells = [*enumerate(payline)]
    if rule.direction == "anywhere":
        starts = range(len(cells))
        return [best(run for at in starts for run in runs_from_first(rule, cells[at:], window))]
    left = best(runs_from_first(rule, cells, window))
    if rule.direction == "left" or (left[0] and left[2] == cells):
        return [left]
    return [left, best(runs_from_first(rule, cells[::-1], window))]


def ways(rule, window, payline):
    wilds = [*(rule.wild or ())]
    for symbol, table in rule.pays.items():
        cells, total, length = window.cells(symbol, *wilds), 1, 0
        while shown := [window.at(cell) for cell in cells if cell[0] == length]:
            total *= sum(multiplier(rule, s) if s in wilds else 1 for s in shown)
            length += 1
        yield *looked_up(symbol, table, length, total), [c for c in cells if c[0] < length]


def anywhere(rule, window, payline):
    for symbol, table in rule.pays.items():
        cells = window.cells(symbol, *(rule.wild or ()))
        yield *looked_up(symbol, table, len(cells)), cells


def clusters(rule, window, payline):
    for symbol, table in rule.pays.items():
        groups = []
        for reel, row in window.cells(symbol, *(rule.wild or ())):
            touched = [g for g in groups if (reel - 1, row) in g or (reel, row - 1) in g]
            groups = [g for g in groups if g not in touched] + [{(reel, row)}.union(*touched)]
        for group in groups:
            if group & {*window.cells(symbol)}:
                yield *looked_up(symbol, table, len(group)), group


def scatter(rule, window, payline):
    cells = [c for c in window.cells(*rule.symbol) if not rule.on_reels or c[0] in rule.on_reels]
    count = len(dict(cells) if rule.count == "reels" else cells)
    yield *looked_up(rule.symbol[0], rule.pays, count, COST if rule.times_cost else 1), cells


@pytest.mark.parametrize("evaluate", [lines, ways, anywhere, clusters, scatter])
@settings(max_examples=200)
@given(seed=st.integers(0, 10**9))
def test_pays_names_and_cells_are_the_obvious_ones(evaluate, seed):
    paytable, windows = random_game(evaluate.__name__, seed)
    (rule,), (payline,) = paytable.rules, paytable.paylines
    rows = {prize.name for prize in rule.prizes(paytable)}
    for window in windows:
        wins = find_wins(paytable, window)
        assert sorted((win.credits, win.name, sorted(win.cells)) for win in wins) == sorted(
            (credits, name, sorted(cells))
            for credits, name, cells in evaluate(rule, window, payline)
            if credits
        )
        assert {win.name for win in wins} <= rows


def as_in_a_file(value):
    if isinstance(value, dict):
        return {str(key): as_in_a_file(item) for key, item in value.items() if item is not None}
    return value


@pytest.mark.parametrize("kind", KINDS)
def test_pays_and_the_cells_that_go_agree_with_the_second_opinion(reference, monkeypatch, kind):
    monkeypatch.syspath_prepend(reference)
    rule_wins = runpy.run_path(str(reference / "plain2.py"))["rule_wins"]
    for seed in range(300):
        paytable, windows = random_game(kind, seed)
        table = {"cost": COST, "paylines": paytable.paylines}
        keys = as_in_a_file(asdict(paytable.rules[0])) | {"kind": kind}
        for window in windows:
            wins = find_wins(paytable, window)
            theirs = rule_wins(table, keys, window.columns, window.columns)
            assert sorted((w.credits, sorted({*w.cells} - {*w.staying})) for w in wins) == sorted(
                (credits, sorted(cells)) for credits, cells in theirs if credits
            )


@pytest.mark.parametrize("smallest", range(1, 7))
def test_clusters_of_every_small_shape_are_found(smallest):
    rule = Clusters({"a": {smallest: 1}})
    for cells in product("ab", repeat=12):
        window = Window((cells[:4], cells[4:8], cells[8:]))
        groups = [sorted(group) for credits, _, group in clusters(rule, window, ()) if credits]
        assert sorted(pay.cells for pay in rule.pay(window)) == sorted(groups)


@pytest.mark.parametrize("kind", KINDS)
def test_paying_leaves_no_trace_on_a_rule(kind):
    paytable, windows = random_game(kind, 1)
    (rule,), fresh = paytable.rules, replace(paytable.rules[0])
    wins = [find_wins(paytable, window) for window in windows]
    assert (vars(rule), pickle.dumps(rule)) == (vars(fresh), pickle.dumps(fresh))
    for again in (pickle.loads(pickle.dumps(paytable)), copy.deepcopy(paytable)):
        assert [find_wins(again, window) for window in windows] == wins
        assert again.fingerprint == paytable.fingerprint
