"""Edits of a draft's keys, with no window."""

from collections import Counter
from dataclasses import dataclass, field
from enum import Enum
from itertools import pairwise
from typing import Literal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from luckyqt import LuckyQtError
from luckyqt.drafts import opening, parts, strips, symbols, window_size
from luckyqt.drafts.bundled_art import is_bundled_art
from luckyqt.drafts.fields import Sort, fields_of
from luckyqt.drafts.paylines import standard_lines
from luckyqt.drafts.review import check
from luckyqt.drafts.strips import Strip
from luckyqt.drafts.taking_in import with_imported
from luckyqt.drafts.typing_in import text_of, value_of
from luckyqt.formats.importing import Imported
from luckyqt.formats.keys import spelling_of, with_value
from luckyqt.odds.analysis import exact_return
from luckyqt.registry import Registry
from luckyqt.registry.templates import TEMPLATES, bundled_pictures
from luckyqt.storage.settings import SettingsFile
from luckyqt.ui.studio.window import kinds_of

REGISTRY = Registry(SettingsFile(path=None), bundled_only=True)
KINDS = kinds_of(REGISTRY)
COUNTS = st.dictionaries(st.sampled_from("abcdef"), st.integers(1, 30), min_size=1)


def copy_of(name):
    """Its keys, and a way to check any others in its folder. Checking art takes the most time."""
    workspace, keys, _ = opening.open_copy(REGISTRY.load(name), KINDS)
    keys = with_value(keys, ("theme", "backdrop"), None)
    keys = with_value(keys, ("symbols",), {name: {} for name in keys["symbols"]})
    return keys, lambda own: check(KINDS, workspace.file_for(own), own)


@pytest.mark.parametrize("name", REGISTRY.paytables)
def test_every_symbol_is_renamed_everywhere(name):
    keys, checked = original = copy_of(name)
    for symbol in symbols.symbols_in(keys):
        keys = symbols.renamed(keys, KINDS, symbol, f"new {symbol}")
    before, after = checked(original[0]), checked(keys)
    assert (after.problems, after.warnings) == ((), ())
    assert [*after.paytable.symbols] == [f"new {symbol}" for symbol in before.paytable.symbols]
    if name != "firefly-grove":  # Its return is only ever estimated.
        assert exact_return(after.paytable) == exact_return(before.paytable)


def test_a_symbol_named_like_a_count_a_choice_or_a_kind_leaves_those_alone():
    rule = {"kind": "lines", "direction": "left", "pays": {"3": {"3": 1}, "left": {"3": 2}}}
    keys = {"reels": [["3", "left", "lines"]], "rules": [rule]}
    for old in ("3", "left", "lines"):
        keys = symbols.renamed(keys, KINDS, old, f"{old}!")
    assert keys["rules"] == [rule | {"pays": {"3!": {"3": 1}, "left!": {"3": 2}}}]


@pytest.mark.parametrize("name", ["diamond-bars", "copper-canyon", "alchemists-book"])
def test_a_removed_symbol_is_named_nowhere(name):
    keys, checked = copy_of(name)
    for symbol in symbols.symbols_in(keys):
        without = symbols.without_symbol(keys, KINDS, symbol)
        assert f'"{symbol}"' not in spelling_of(without)
        assert not any("is on no reel" in problem.cause for problem in checked(without).problems)


@pytest.mark.parametrize(
    ("name", "cause"), [(" BELL", "already"), (" ", "needs a name"), ("*", "any")]
)
def test_a_name_that_is_taken_or_means_something_else_is_refused(name, cause):
    with pytest.raises(LuckyQtError, match=cause):
        symbols.with_symbol({"reels": [["bell"]]}, name)


@given(COUNTS, st.integers(0, 9))
def test_laid_out_strips_have_their_counts_and_no_needless_twins(counts, reel):
    strip = strips.laid_out(counts, reel)
    assert Counter(strip) == counts
    if 2 * max(counts.values()) <= len(strip):
        assert all(one != other for one, other in pairwise([*strip, strip[0]]))


@given(COUNTS, st.integers(0, 40))
def test_a_new_count_changes_only_that_symbol_and_stops_keep_their_weights(counts, count):
    names = strips.laid_out(counts, 0)
    before = Strip(names, [*range(2, len(names) + 2)])
    after = strips.with_count(before, "a", count, 0)
    assert Counter(after.symbols) == +Counter(counts | {"a": count})
    others = [
        {stop for stop in zip(*own, strict=True) if stop[0] != "a"} for own in (before, after)
    ]
    assert others[0] == others[1]


def test_free_spins_that_only_reweight_keep_their_strips_when_the_base_ones_change():
    keys = {"reels": [["a", "b"]], "free_spins": {"weights": [[1, 5]]}}
    keys = strips.with_strips(keys, [Strip.even("abb")])
    assert strips.strips_in(keys, free=True) == [Strip(["a", "b"], [1, 5])]


@pytest.mark.parametrize("name", ["diamond-bars", "sunken-gold", "copper-canyon"])
@pytest.mark.parametrize(("reels", "rows"), [(6, 4), (5, 2)])
def test_paylines_and_patterns_follow_the_size_of_the_window(name, reels, rows):
    keys, checked = copy_of(name)
    keys = window_size.with_row_count(window_size.with_reel_count(keys, KINDS, reels), rows)
    assert checked(keys).problems == ()
    assert (len(checked(keys).paytable.reels), checked(keys).paytable.rows) == (reels, rows)


@pytest.mark.parametrize("heading", parts.HEADINGS)
def test_a_new_part_of_each_standard_kind_is_sound_at_once(heading):
    workspace, keys, _ = opening.open_template(TEMPLATES[1], KINDS)
    problems = {}
    for name in KINDS.under(heading):
        table = parts.new_part(keys, KINDS, heading, name, symbols.symbols_in(keys))
        own = with_value(keys, (heading, 99), table)
        problems[name] = check(KINDS, workspace.file_for(own), own).problems
    assert len(problems) > 5 and {name: own for name, own in problems.items() if own} == {}


def test_standard_lines_begin_with_the_usual_ones():
    assert standard_lines(3, 3)[:5] == [[1, 1, 1], [0, 0, 0], [2, 2, 2], [0, 1, 2], [2, 1, 0]]
    assert standard_lines(5, 3)[3:5] == [[0, 1, 2, 1, 0], [2, 1, 0, 1, 2]]


@given(st.integers(1, 10), st.integers(1, 10))
def test_standard_lines_fit_the_window_and_differ(reels, rows):
    lines = standard_lines(reels, rows)
    assert len({*map(tuple, lines)}) == len(lines) >= rows
    assert all(len(line) == reels and {*line} <= {*range(rows)} for line in lines)


@pytest.mark.parametrize(
    ("text", "sort", "value"),
    [
        (" 1,000 ", Sort.WHOLE, 1000),
        ("1,5", Sort.WHOLE, "1,5"),
        ("2.50", Sort.NUMBER, 2.5),
        ("nan", Sort.NUMBER, "nan"),
        ("1e999999", Sort.WHOLE, "1e999999"),
        ("", Sort.WHOLE, None),
        ("1, 2 3", Sort.NUMBERS, [1, 2, 3]),
        ("BELL", Sort.SYMBOLS, "bell"),
        ("bell, plum", Sort.SYMBOLS, ["bell", "plum"]),
        ("a, b", Sort.SYMBOLS, "a, b"),
        ("bell", Sort.SYMBOL_LIST, ["bell"]),
        ("bell = 2, plum: 3", Sort.WHOLE_OR_BY_SYMBOL, {"bell": 2, "plum": 3}),
        ("[1, { a = true }]", Sort.OTHER, [1, {"a": True}]),
    ],
)
def test_what_is_typed_and_what_it_means(text, sort, value):
    known = ["bell", "plum", "a, b"]
    assert value_of(text, sort, known) == value == value_of(text_of(value, sort), sort, known)


class Mood(Enum):
    CALM = "calm"


@dataclass(frozen=True)
class Strange:
    level: Literal[1, 2]
    prizes: "dict[str, int] | None" = None
    order: tuple[str, ...] = ()
    mood: Mood = Mood.CALM
    title: str = ""
    grid: list[list[int]] = field(default_factory=list)


def test_a_strangers_keys_get_fields_by_their_types():
    sorts = [Sort.CHOICE, Sort.BY_SYMBOL, Sort.SYMBOL_LIST, Sort.CHOICE, Sort.TEXT, Sort.OTHER]
    assert [own.sort for own in fields_of(Strange)] == sorts


def test_imported_pays_go_to_the_rules_that_pay_those_symbols():
    keys, _ = copy_of("sunken-gold")
    keys = with_imported(keys, KINDS, Imported(pays={"fish": {3: 7}, "pearl": {3: 2}}))
    assert [rule["pays"] for rule in keys["rules"]] == [{"fish": {"3": 7}}, {"3": 2}]


def test_imported_pays_list_new_symbols_in_their_order_and_drop_those_that_nothing_names():
    keys = {
        "reels": [["old", "star", "wild"]] * 3,
        "rules": [{"kind": "lines", "wild": "wild", "pays": {"old": {"3": 5}}}],
        "free_spins": {"symbol": "star", "awards": {"3": 5}},
        "symbols": {"old": {"label": "Old"}, "star": {"label": "Star"}, "wild": {"label": "W"}},
    }
    keys = with_imported(keys, KINDS, Imported(reels=[["K", "wild", "A"]] * 3))
    assert "old" in keys["symbols"]
    keys = with_imported(keys, KINDS, Imported(pays={"A": {3: 9}, "K": {3: 4}}))
    assert [*keys["symbols"]] == ["A", "K", "star", "wild"]
    assert keys["symbols"]["star"] == {"label": "Star"}


def test_only_an_unchanged_copy_counts_as_bundled_art(tmp_path):
    art = bundled_pictures()["Lucky Sevens"][0].read_bytes()
    (copy := tmp_path / "mine.svg").write_bytes(art)
    assert is_bundled_art(copy) and not is_bundled_art(tmp_path / "missing.svg")
    copy.write_bytes(art[:-1] + b"x")
    assert not is_bundled_art(copy)
