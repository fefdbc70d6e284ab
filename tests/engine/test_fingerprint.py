import os
import subprocess
import sys
from dataclasses import dataclass, field, fields, make_dataclass
from enum import Enum, Flag, IntEnum, StrEnum
from functools import partial
from pathlib import Path
from typing import Any

import pytest

from helpers import play_text, run_json
from luckyqt import LineRule, Paytable, load_paytable
from luckyqt_standard_rules import luckyqt_rule_kinds
from luckyqt_standard_rules._anywhere import Anywhere
from luckyqt_standard_rules._clusters import Clusters
from luckyqt_standard_rules._patterns import Pattern

EVERY_KEY = Path(__file__).parents[1] / "fixtures/release-1.0/every-key.toml"
Side = Enum("Side", "left right")
Ends = Flag("Ends", "left right")
PLUGIN = """
from dataclasses import dataclass
from enum import Enum
from luckyqt import *

class Side(Enum):
    left = "left"

def double(credits): return 2 * credits

@dataclass(frozen=True)
class Mine(LineRule):
    kind = "mine"
    {keys}
    def pay(self, line): return 2

@hookimpl
def luckyqt_rule_kinds(): return [Mine]
"""
MACHINE = 'reels = [["a"]]\nsymbols.a = {}\n[[rules]]\nkind = "mine"\n'
ROUND = ["bet", "spin", "stop 1"]


@dataclass(frozen=True)
class Keyed(LineRule):
    key: Any = 1

    def pay(self, line):
        return 1


class Slotted:
    __slots__ = ("size",)

    def __init__(self, size):
        self.size = size


def times(factor):
    return lambda credits: credits * factor


def fingerprint(*rules):
    return Paytable(id="x", reels=[["a"]], rules=rules).fingerprint


def with_a_new_key(value, **new):
    """`value` as an instance of its class's next version, which has one more key."""
    extra = [("novelty", Any, field(default_factory=list))]
    later = make_dataclass("Later", extra, bases=(type(value),), frozen=True)
    return later(**{key.name: getattr(value, key.name) for key in fields(value)}, **new)


def odd_keys():
    loop = []
    loop.append(loop)
    return [
        *(Side.left, Side.right, Ends.left, Ends.left | Ends.right, Side, loop, object(), os),
        *(fingerprint, times, times(2), times(3), partial(times, 2), partial(times, 3), max),
        *(Slotted(1), Slotted(2), Keyed(1).pay, Keyed(2).pay, {Side.left: times}, {"a", "b", "c"}),
    ]


def test_a_new_key_on_any_bundled_rule_counts_only_when_it_is_used():
    rules = [*load_paytable(EVERY_KEY).rules, *load_paytable().rules]
    rules += [Anywhere({"a": {3: 1}}), Clusters({"a": {3: 1}})]
    assert {*luckyqt_rule_kinds()} <= {*map(type, rules)}
    for rule in rules:
        keys = {"id": "x", "reels": [[*"abws", *load_paytable().symbols]] * 3}
        now, later, used = (
            Paytable(**keys, rules=[version]).fingerprint
            for version in (rule, with_a_new_key(rule), with_a_new_key(rule, novelty=[1]))
        )
        assert now == later != used


def test_so_does_one_on_a_table_inside_a_rule():
    pattern = Pattern(["a"], 1)
    versions = (pattern, with_a_new_key(pattern), with_a_new_key(pattern, novelty=[1]))
    now, later, used = (fingerprint(Keyed([version])) for version in versions)
    assert now == later != used


@pytest.mark.parametrize(
    ("key", "released"),
    [
        (1, "0032d893f9ff7fb2"),
        ({"b": (1, 2.5), "a": None}, "61609c275493c00e"),
        ({"x", "y"}, "a40c91d25d7a8bc3"),
        (Keyed(2), "30ed7a79617318b9"),
        (max, "fcd7bfac29cd6a0a"),
        (Path("art"), "ba2a056b5ca60278"),
        (IntEnum("Size", "big").big, "0032d893f9ff7fb2"),
        (StrEnum("Word", "hot").hot, "cc813560c200a071"),
    ],
)
def test_a_strangers_keys_give_what_1_0_gave(key, released):
    assert fingerprint(Keyed(key)) == released


def test_keys_of_any_type_tell_paytables_apart_and_are_the_same_in_every_process():
    code = (
        f"import sys; sys.path[:0] = {[str(folder) for folder in Path(__file__).parents[:2]]}\n"
        "from test_fingerprint import *\n"
        "print(*(fingerprint(Keyed(key)) for key in odd_keys()))"
    )
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", code], env=os.environ | {"PYTHONHASHSEED": seed}
        ).split()
        for seed in "12"
    )
    assert first == second
    assert len({*first}) == len(odd_keys())


@pytest.mark.usefixtures("new_pythons")
def test_a_rule_with_an_enum_and_a_function_plays_and_keeps_its_statistics(drop_in):
    drop_in("mine.py", PLUGIN.format(keys="side: Side; boost: object = double"))
    drop_in("a.toml", MACHINE + 'side = "left"')
    play_text(ROUND, "a")
    assert play_text([*ROUND, "stats"], "a")[-1]["wins"] == 2
    assert run_json("odds", "a")["rtp"] == 2


@pytest.mark.usefixtures("new_pythons")
def test_statistics_outlast_a_strangers_new_keys_but_not_a_new_default(drop_in):
    drop_in("a.toml", MACHINE)
    wins = []
    for keys in (
        "a: int = 1",
        "a: int = 1; b: int = 0; c: str = ''",
        "first: int = 0; a: int = 1; b: int = 0; c: str = ''",
        "original_keys = ('a',); first: int = 0; a: int = 1; b: int = 0; c: str = ''",
        "a: int = 5",
    ):
        drop_in("mine.py", PLUGIN.format(keys=keys))
        wins.append(play_text([*ROUND, "stats"], "a")[-1]["wins"])
    assert wins == [1, 2, 3, 4, 1]
