from copy import deepcopy

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from helpers import ROOT
from luckyqt import PaytableError
from luckyqt.formats.document import Document
from luckyqt.formats.keys import are_same
from luckyqt.formats.loading.paytable_file import load_document
from luckyqt_standard_rules import luckyqt_rule_kinds

KINDS = {rule.kind: rule for rule in luckyqt_rule_kinds()}
TEXT = """# top
name = "Café" # name
reels = [
  ["a", "b"], # left
  ["b", "a"], # right
]
theme = { trim = "#ffcc00" }

[[rules]] # first
kind = "lines"
pays.a = { 2 = 3 } # best
pays.b = { 2 = 1 }

[[rules]]
kind = "scatter"
symbol = "a"
pays = { 2 = 1 }

[symbols.a]
label = "Ace"
"""


@pytest.fixture
def document(toml):
    return Document.read(toml(TEXT))


def saved(document):
    document.save()
    return document.path.read_bytes()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_saving_without_an_edit_leaves_the_bytes_and_with_one_the_line_ends(tmp_path, encoding):
    text = TEXT.replace("\n", "\r\n")
    document = Document(tmp_path / "a.toml", text.encode(encoding))
    assert (document.values["name"], saved(document)) == ("Café", text.encode(encoding))
    document.edit({("name",): "Tea"})
    assert saved(document) == text.replace("Café", "Tea").encode()


def test_an_edit_changes_only_its_own_text(document):
    document.edit({("reels",): [["a", "b"], ["b", "b"]], ("rules", 0, "pays", "a"): {2: 9}})
    expected = TEXT.replace('["b", "a"]', '["b", "b"]').replace("2 = 3", "2 = 9")
    assert saved(document).decode() == expected


def test_the_loader_sees_each_edit_unsaved_and_a_problems_path_is_one_to_edit(document):
    document.edit({("rows",): 2, ("rules", 0, "pays", "b", "2"): -1})
    with pytest.raises(PaytableError) as refused:
        load_document(document, KINDS)
    document.edit({problem.path: 4 for problem in refused.value.problems})
    paytable = load_document(document, KINDS).paytable
    assert (paytable.rows, paytable.rules[0].pays["b"]) == (2, {2: 4})
    assert document.path.read_text(encoding="utf-8") == TEXT


@pytest.mark.parametrize("path", sorted(ROOT.glob("plugins/*/*.toml")), ids=lambda path: path.name)
def test_setting_every_key_to_what_it_is_changes_nothing(tmp_path, path):
    document = Document(tmp_path / "a.toml", path.read_bytes())
    document.edit({(key,): value for key, value in document.values.items()})
    assert saved(document) == path.read_bytes()


def places(value, path=()):
    """The path of every value, and of a new one in every table and list."""
    if isinstance(value, dict | list):
        steps = value if isinstance(value, dict) else range(len(value))
        for step in steps:
            yield (*path, step)
            yield from places(value[step], (*path, step))
        yield (*path, "new" if isinstance(value, dict) else len(value))


VALUES = st.recursive(
    st.sampled_from([0, 1, True, "a", 'é\n"#']),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(st.sampled_from(["a", "3", "two words"]), inner, max_size=2)
    ),
    max_leaves=4,
)


@settings(max_examples=300)
@given(st.data())
def test_any_edits_give_the_keys_that_were_asked_for(data):
    document = Document(ROOT / "unsaved.toml", TEXT.encode())
    for _ in range(3):
        expected = parent = deepcopy(document.values)
        *way, last = data.draw(st.sampled_from([*places(expected)]))
        # The items of a list of [[tables]] can only be tables.
        is_a_rule = way == ["rules"]
        value = data.draw(st.none() | (VALUES.map(lambda v: {"a": v}) if is_a_rule else VALUES))
        for step in way:
            parent = parent[step]
        if isinstance(parent, list):
            parent[last : last + 1] = [] if value is None else [value]
        elif value is None:
            parent.pop(last, None)
        else:
            parent[last] = value
        document.edit({(*way, last): value})
        assert are_same(Document(document.path, document.data).values, expected)


COMMENTED = """reels = [
  # left
  ["a", "b"], # short
  [
    "a", # top
    "b", "c", # middle
    # alone
    "d", "a"{last_comma} # tail
  ],
  [ # none yet
  ], ["c", "d"]{last_comma} # right
]
"""


@given(
    st.lists(st.lists(st.sampled_from("abcd"), max_size=9), max_size=6), st.sampled_from([",", ""])
)
def test_strips_with_comments_among_their_stops_can_become_any_others(reels, last_comma):
    document = Document(ROOT / "unsaved.toml", COMMENTED.format(last_comma=last_comma).encode())
    document.edit({("reels",): reels})
    assert Document(document.path, document.data).values == {"reels": reels}


def test_stops_come_and_go_around_the_comments():
    document = Document(ROOT / "unsaved.toml", (text := COMMENTED.format(last_comma=",")).encode())
    document.edit({("reels", 1): [*"abdaef"]})
    expected = text.replace('"b", "c", # middle', '"b",')
    expected = expected.replace("tail\n", 'tail\n    "e", "f",\n')
    assert document.data.decode() == expected
