"""Small files that would take minutes or gigabytes, and names that are not paytables."""

from contextlib import suppress

import pytest
import tomli
from hypothesis import given, settings
from hypothesis import strategies as st

from helpers import SMALL_GAME, refusal, run
from luckyqt import PaytableError, load_paytable
from luckyqt.formats.syntax import parse

DEEP, LONG = "limit of 32 deep", "limit of 4,300 digits"
QUOTES = ['"', "'", '"' * 3, "'" * 3]
TOML_1_1 = """
name = "\\x41\\e"
reels = [["a", "b"], ["a", "b"]]
[[rules]]
kind = "lines"
pays = {
    a = { 2 = 1, },  # A comment.
    b = { 2 = 5 },
}
"""
EXCESSES = {
    "key": ("a" + ".a" * 20_000 + " = 1", f"line 1: .*{DEEP}"),
    "quoted key": ("\n'a'" + ' . "b"' * 20_000 + " = 1", f"line 2: .*{DEEP}"),
    "heading": ("[" + "a." * 20_000 + "a]", DEEP),
    "heading and key": ("[" + "a." * 20 + "a]\n" + "a." * 20 + "a = 1", DEEP),
    "tables": ("a = " + "{a = " * 20_000, DEEP),
    "lists": ("a = " + "[" * 300 + "]" * 300, DEEP),
    "many keys": ("".join(f"k{n}{'.a' * 30} = 1\n" for n in range(50_000)), "100,000 dots"),
    "number": ("cost = " + "9" * 10**6, LONG),
    "spaced number": ("cost = -" + "9_" * 10**6 + "9", LONG),
    "hexadecimal": ("cost = 0x" + "f" * 4_000, LONG),
    "count": ("[[rules]]\nkind = 'scatter'\nsymbol = 'a'\npays." + "9" * 10**6 + " = 1", LONG),
    "quoted count": ("[[rules]]\nkind = 'scatter'\npays.'" + "9" * 10**6 + "' = 1", "rules"),
    "many tables": ("".join(f"t{n} = {{}}\n" for n in range(60_000)), "t0: unknown key"),
    "long typo": ("'" + "ab" * 10**6 + "' = 1", "unknown key"),
}


@pytest.mark.parametrize("kind", EXCESSES)
def test_an_excess_is_refused_by_its_limit(toml, kind):
    text, message = EXCESSES[kind]
    with pytest.raises(PaytableError, match=message):
        load_paytable(toml(text + "\n" + SMALL_GAME))


def test_a_file_of_patterns_has_the_same_limits(toml):
    toml('{"patterns": [[%s]]}' % ("9" * 10**6), "patterns.json")
    with pytest.raises(PaytableError, match=LONG):
        load_paytable(toml('result_patterns = "patterns.json"\n' + SMALL_GAME))


@pytest.mark.parametrize("quotes", QUOTES)
def test_text_and_comments_may_hold_anything(toml, quotes):
    words = "a." * 50 + " " + "9" * 5_000
    text = f"# it's {words}\ndescription = {quotes}{words}{quotes}\n{SMALL_GAME}"
    assert load_paytable(toml(text)).description == words


@settings(max_examples=300)
@given(st.sampled_from(QUOTES), st.lists(st.sampled_from([*QUOTES, *"a#\\\n"]), max_size=6))
def test_no_quotation_hides_an_excess_from_the_check(quotes, inside):
    def loads(checked):
        pytest.fail("The parser was reached.")

    with suppress(tomli.TOMLDecodeError):
        tomli.loads(text := "".join(["z = ", quotes, *inside, quotes]))
        with pytest.raises(PaytableError, match=DEEP):
            parse(f"{text}\n{'b.' * 40}b = 1".encode(), loads)


def test_toml_1_1_is_read_and_tuned(toml):
    path = toml(TOML_1_1)
    assert load_paytable(path).name == "A\x1b"
    assert run("tune", path, "--rtp", 95, "--out", path.with_name("tuned.toml")).returncode == 0
    assert "# A comment." in path.with_name("tuned.toml").read_text("utf-8")


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("math.xlsx", 'reels = "math.xlsx"'),
        ("game.zip", "Unpack it"),
        ("game.toml.txt", "has to end in .toml"),
        (".", "this is a folder"),
    ],
)
def test_a_file_that_is_no_paytable_is_called_what_it_is(toml, name, message):
    path = toml("").parent / name
    path.touch()
    assert message in refusal("check", path)


@pytest.mark.parametrize("name", ["x" * 5_000, "x" * 5_000 + ".toml", "~nobody-at-all/a.toml"])
def test_an_impossible_name_gets_a_message(name):
    with pytest.raises(PaytableError):
        load_paytable(name)
