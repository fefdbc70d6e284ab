"""All of a file's problems are found, each at its path, and none that the file does not have."""

import pickle
from contextlib import suppress
from inspect import signature

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from helpers import SMALL_GAME, refusal
from luckyqt import FreeSpins, Paytable, PaytableError, Problem, SlotMachine, load_paytable
from luckyqt.formats import schema

SOUND = """
format = 1
rows = 3
max_bet = 3
cost = 2
cabinet = "reels"
reels = [["a", "b", "s", "x", "x"], ["a", "b", "s", "x"], ["a", "b", "s", "x"], ["a", "b", "x"]]
weights = [[1, 1, 1, 90, 90], [1, 1, 1, 2], [1, 1, 1, 3], [1, 1, 1]]
paylines = [[0, 0, 0, 0], [2, 2, 2, 2]]
theme = { trim = "#ffcc00" }
symbols.x = { label = "blank" }
symbols.b = { label = "bell" }

[[rules]]
kind = "lines"
wild = "w"
direction = "left"
pays.a = { 2 = 1, 3 = 10 }
pays.b = { 3 = 5 }

[[rules]]
kind = "scatter"
symbol = "s"
pays = { 3 = 2 }

[[rules]]
kind = "patterns"
patterns = [{ match = ["a", "*", "*", "b"], pay = 7 }]

[free_spins]
symbol = "s"
awards = { 3 = 3 }
multiplier = 2
reels = [["w", "a"], ["a"], ["b"], ["a", "s"]]
"""
# Each changes a different part of the file: (from, to, the path of its problem).
MISTAKES = [
    ("format = 1", "format = 0", ("format",)),
    ("max_bet = 3", "max_bet = 0", ("max_bet",)),
    ("cost = 2", "cost = -2", ("cost",)),
    ('cabinet = "reels"', 'cabinet = "real"', ("cabinet",)),
    ("[1, 1, 1, 2]", "[1, -1, 1, 2]", ("weights", 1, 1)),
    ("[1, 1, 1, 3]", "[0, 0, 0, 0]", ("weights", 2)),
    ("[0, 0, 0, 0], [2", "[0, 0, 0], [2", ("paylines", 0)),
    ("[2, 2, 2, 2]", "[2, 2, 3, 2]", ("paylines", 1)),
    ("#ffcc00", "gold", ("theme", "trim")),
    ('label = "blank"', "label = 5", ("symbols", "x", "label")),
    ('label = "bell"', 'image = "none.svg"', ("symbols", "b", "image")),
    ('"left"', '"up"', ("rules", 0, "direction")),
    ('wild = "w"', 'wild = "w"\nwild_multiplyer = 2', ("rules", 0, "wild_multiplyer")),
    ("2 = 1,", "2 = 1.5,", ("rules", 0, "pays", "a", "2")),
    ("3 = 10", "3 = -10", ("rules", 0, "pays", "a", "3")),
    ("3 = 5", "three = 5", ("rules", 0, "pays", "b", "three")),
    ('"scatter"', '"scater"', ("rules", 1, "kind")),
    ("pay = 7", "pay = -7", ("rules", 2, "patterns", 0, "pay")),
    ('"*", "*", "b"]', '"*", "b"]', ("rules", 2, "patterns", 0, "match")),
    ('symbol = "s"\nawards', 'symbol = "z"\nawards', ("free_spins", "symbol")),
    ("3 = 3 }", "3 = 3000 }", ("free_spins", "awards", "3")),
    ("multiplier = 2", 'multiplier = "2"', ("free_spins", "multiplier")),
]
# Each takes away something that other keys are judged against.
KNOCK_ONS = [
    ("rows = 3", "rowz = 3", ("rowz",)),
    ("rows = 3", 'rows = "3"', ("rows",)),
    ("rows = 3", "rows = 30", ("rows",)),
    ('reels = [["a"', 'reel = [["a"', ("reel",)),
    ('reels = [["a"', 'reels = "none.csv" # ', ("reels",)),
    ('reels = [["a"', '# [["a"', ("reels",)),
    ('"b", "x"]]', '"b", 1.5]]', ("reels", 3, 2)),
    ('["a", "b", "x"]]', "[]]", ("reels", 3)),
    ("paylines = [[", "paylines = [] # ", ("paylines",)),
    ('reels = [["w"', 'reels = "none.csv" # ', ("free_spins", "reels")),
    ('reels = [["w"', 'reelz = [["w"', ("free_spins", "reelz")),
    ("awards = {", "# {", ("free_spins", "awards")),
]


def paths(toml, *mistakes):
    text = SOUND
    for old, new, _ in mistakes:
        assert text.count(old) == 1
        text = text.replace(old, new)
    with pytest.raises(PaytableError) as refused:
        load_paytable(toml(text))
    return [problem.path for problem in refused.value.problems]


def test_the_sound_file_loads(toml):
    assert load_paytable(toml(SOUND)).cost == 2


@pytest.mark.parametrize("mistake", MISTAKES + KNOCK_ONS, ids=lambda mistake: mistake[1])
def test_one_mistake_is_one_problem(toml, mistake):
    assert paths(toml, mistake) == [mistake[2]]


@given(st.lists(st.sampled_from(MISTAKES), min_size=2, unique=True))
def test_several_mistakes_are_all_found(toml, mistakes):
    assert sorted(paths(toml, *mistakes), key=str) == sorted((m[2] for m in mistakes), key=str)


@pytest.mark.parametrize("knock_on", KNOCK_ONS, ids=lambda mistake: mistake[1])
def test_checking_goes_on_past_a_key_that_others_depend_on(toml, knock_on):
    others = [m for m in MISTAKES if m[1] in ("cost = -2", "gold", "3 = -10", '"scater"')]
    assert {*paths(toml, knock_on, *others)} == {mistake[2] for mistake in (knock_on, *others)}


def test_check_lists_them_all_in_the_files_order_and_other_commands_the_first_few(toml):
    path = toml(f"max_bet = 0\npaylines = {[[0, 0, 1]] * 12}\ncabinet = 'x'\n{SMALL_GAME}")
    keys = [line.split(": ")[2] for line in refusal("check", path).splitlines()]
    assert keys == ["max_bet", *(f"paylines[{n}]" for n in range(12)), "cabinet"]
    assert "There are 4 more problems" in refusal("odds", path)


def test_a_flood_of_problems_is_cut_off_and_says_so(toml):
    path = toml(f"result_patterns = {[[9, 9, 9]] * 20_000}\n{SMALL_GAME}")
    lines = refusal("check", path).splitlines()
    assert (len(lines), lines[-1]) == (1_001, "luckyqt: Checking stops at 1,000 problems.")


def test_a_paytable_made_in_python_has_its_problems_too():
    with pytest.raises(PaytableError) as refused:
        Paytable(id=" ", reels=[["a"]], rules=[], max_bet=0)
    copy = pickle.loads(pickle.dumps(refused.value))
    assert [problem.path for problem in copy.problems] == [("id",), ("max_bet",), ("rules",)]
    assert str(copy) == str(refused.value)


def test_an_error_with_a_message_alone_works_as_in_1_0():
    error = PaytableError("pays: too high.")
    assert (str(error), error.args) == ("pays: too high.", ("pays: too high.",))
    assert error.problems == (Problem((), "pays: too high."),)


@pytest.mark.parametrize("stated", ["", "format = 1\n", "format = 2\n"])
def test_a_new_format_leaves_the_older_ones_readable(toml, monkeypatch, stated):
    monkeypatch.setattr(schema, "NEWEST_FORMAT", 2)
    assert load_paytable(toml(stated + SMALL_GAME)).id == "game"
    with pytest.raises(
        PaytableError, match="3 is newer than this LuckyQt, which reads up to format 2"
    ):
        load_paytable(toml("format = 3\n" + SMALL_GAME))


def test_a_missing_or_wrong_part_hides_none_of_its_neighbours(toml):
    text = 'reels = [["a"]]\nrules = [{ kind = "nope" }, 3]\n[free_spins]\nmultiplier = 0\n'
    for awards, path in (("", ("awards",)), ('awards = { 2 = "x" }', ("awards", "2"))):
        with pytest.raises(PaytableError) as refused:
            load_paytable(toml(text + awards))
        assert [problem.path for problem in refused.value.problems] == [
            *(("rules", 0, "kind"), ("rules", 1), ("free_spins", *path)),
            *(("free_spins", "multiplier"), ("free_spins", "symbol")),
        ]


OWN_CHECKS = """
from dataclasses import dataclass
from luckyqt import *

class Refusal(PaytableError):
    def __init__(self): self.problems = "many"
    def __str__(self): return "refused my way"

@dataclass
class Span(LineRule):
    kind = "span"
    low: int = 0
    high: int = 5
    def __post_init__(self):
        if self.low > self.high: raise PaytableError
    def check(self, paytable):
        if self.low == 1: raise PaytableError
        if self.low == 2: raise Refusal
    def pay(self, line): return 1

@hookimpl
def luckyqt_rule_kinds(): return [Span]
"""


@pytest.mark.parametrize(
    ("keys", "problem"),
    [
        ("low = 1", "rules[0]: PaytableError"),
        ("low = 2", "rules[0]: refused my way"),
        ("low = 9", "rules[0]: PaytableError"),
        ("low = 9\nhigh = '10'", "rules[0].high: must be a whole number, not '10'."),
    ],
)
def test_however_a_plugin_refuses_its_keys_they_are_refused(toml, drop_in, keys, problem):
    drop_in("span.py", OWN_CHECKS)
    path = toml(f'reels = [["a"]]\n[[rules]]\nkind = "span"\n{keys}')
    with pytest.raises(PaytableError) as refused:
        load_paytable(path)
    assert str(refused.value) == f"{path}: {problem}"


def test_a_misspelt_required_key_hides_nothing_and_a_symbol_is_traced_to_its_key(toml):
    assert paths(
        toml,
        ('symbol = "s"\npays = { 3 = 2 }', 'symbl = "s"\npays = { 3 = -2 }', None),
        ('wild = "w"', 'wild = "v"', None),
        ('"*", "b"]', '"*", ["b", "c"]]', None),
    ) == [
        ("rules", 0, "wild"),
        ("rules", 1, "pays", "3"),
        ("rules", 1, "symbl"),
        ("rules", 2, "patterns", 0, "match", 3, 1),
    ]


WRONG = st.sampled_from([None, "3", 3, 1.5, True, object(), [], [3], ["a"], [[None]], {"a": 3}])


@settings(max_examples=400)
@given(st.sampled_from([*signature(Paytable).parameters]), WRONG)
def test_an_argument_of_any_type_is_playable_or_refused(key, value):
    usual = load_paytable()
    with suppress(PaytableError):
        paytable = Paytable(**{"id": "x", "reels": usual.reels, "rules": usual.rules, key: value})
        assert paytable.fingerprint
        assert SlotMachine(paytable).spin().spins


@given(st.sampled_from([*signature(FreeSpins).parameters]), WRONG)
def test_so_is_one_of_the_free_spins(key, value):
    usual = load_paytable()
    free_spins = FreeSpins(**{"symbol": "plum", "awards": {3: 1}, key: value})
    with suppress(PaytableError):
        paytable = Paytable(id="x", reels=usual.reels, rules=usual.rules, free_spins=free_spins)
        assert SlotMachine(paytable).spin().spins


@pytest.mark.parametrize(
    ("key", "value"), [("rows", "3"), ("cost", {}), ("paylines", 3), ("theme", "red")]
)
def test_an_argument_of_the_wrong_type_is_named(key, value):
    usual = load_paytable()
    with pytest.raises(PaytableError, match=f"^{key}: must be"):
        Paytable(id="x", reels=usual.reels, rules=usual.rules, **{key: value})
