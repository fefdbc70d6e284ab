import csv
import json
import subprocess
import sys

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook

from helpers import LUCKYQT, SMALL_GAME, refusal
from luckyqt import load_paytable
from luckyqt.cli.designing.strips import strips
from luckyqt.cli.options import confirm_overwrite
from luckyqt.engine.errors import LuckyQtError
from luckyqt.formats.strips import read_strips
from luckyqt.formats.strips_writer import strips_table

SUFFIXES = [".csv", ".xlsx", ".json"]
FREE_SPINS = '[free_spins]\nsymbol = "s"\nawards = { 3 = 2 }\n'
AWKWARD = [
    *("1", "01", "-1", "1.0", "-", "Reel 1", "total", "index", "notes"),
    *("a,b", 'say "x"', "a;b", "a\tb", "a|b", "[[", "вишня", "七", "🍒"),
]


def game(reels, named=()):
    """A paytable whose rules mention only “a” and the `named` symbols."""
    reels, names = (json.dumps(value, ensure_ascii=False) for value in (reels, [*{"a", *named}]))
    rule = f'kind = "scatter", symbol = {names}, pays = {{ 1 = 1 }}'
    return f"format = 2\nreels = {reels}\nrules = [{{ {rule} }}]"


def written(path, name, free=False):
    strips(str(path), path.with_name(name), free)
    return path.with_name(name)


@pytest.mark.parametrize("suffix", SUFFIXES)
@pytest.mark.parametrize(
    "reels",
    [
        [["a"]],
        [["a"], ["a"], ["1"]],
        [["a", "1"], ["1", "a", "a", "01"], ["-1"]],
        [[*AWKWARD, "a"]],
        [["Reel 1", "a"]],
        [["a;b", "a"]],
        [["a", *AWKWARD], AWKWARD[::-1], AWKWARD[5:9]],
    ],
)
def test_a_paytable_gets_the_same_strips_back(toml, reels, suffix):
    named = {name for reel in reels for name in reel}
    out = written(toml(game(reels, named)), "out" + suffix)
    again = load_paytable(toml(game(out.name, named), "again.toml"))
    assert [list(reel.symbols) for reel in again.reels] == reels


NAMES = st.sampled_from([*AWKWARD, "=1", "R1"]) | st.text('ab1 ,;"-.é\n', min_size=1, max_size=4)


@settings(max_examples=15)
@given(st.lists(st.lists(NAMES.filter(str.strip), min_size=1, max_size=5), min_size=1, max_size=3))
@example([["1", "2"], ["2", "1"]])
def test_named_symbols_come_back_or_the_message_gives_a_format(tmp_path_factory, reels):
    known, folder = {name for reel in reels for name in reel}, tmp_path_factory.getbasetemp()
    for suffix in SUFFIXES:
        path = folder / f"random{suffix}"
        try:
            path.write_bytes(strips_table(reels, known, path))
        except LuckyQtError as error:
            assert suffix != ".json" and "A .json file can hold them." in str(error)
        else:
            assert read_strips(path, known, pytest.fail) == reels


def test_other_programs_find_the_documented_layouts(toml):
    reels = [["a", "é"], ["01", "a", "-1"]]
    path = toml(game(reels, ["-1"]))
    assert written(path, "out.CSV").read_bytes() == "a,01\r\né,a\r\n,-1\r\n".encode()
    assert json.loads(written(path, "out.json").read_bytes()) == {"reels": reels}
    rows = [*load_workbook(written(path, "out.xlsx")).active.values]
    assert rows == [("Reel 1", "Reel 2"), ("a", "01"), ("é", "a"), (None, "-1")]


@pytest.mark.parametrize("name", ["=1+1", "@x", "+A1", "-1+A1", " =1", "x;=1", "x\t@y", "#N/A"])
def test_no_symbol_becomes_a_formula(toml, name):
    path = toml(game([["a", name]], [name]))
    cell = load_workbook(written(path, "out.xlsx")).active["A3"]
    assert (cell.value, cell.data_type) == (name, "s")
    if name != "#N/A":
        with pytest.raises(LuckyQtError, match=r"as a formula\. A \.json file can"):
            written(path, "out.csv")


@pytest.mark.parametrize(
    ("reels", "named", "suffix", "message"),
    [
        ([["1", "a"], ["2", "1"]], "12", ".csv", r"headings or stops.* A \.json file can"),
        ([["Reel 1", "a", "a"]], "", ".csv", "“Reel 1” would be taken for a heading"),
        ([["a", "a"], ["notes", "a"]], "", ".csv", "taken for an index or for notes"),
        ([["a", "\x07"]], "\x07", ".xlsx", r"no workbook allows\. A \.json file can"),
        ([["a", "1.0"]], "", ".json", r"read back as “1”.* under \[symbols\]: “1.0”"),
        ([["a", "-1"]], "", ".xlsx", r"or padding.* under \[symbols\]: “-1”"),
        ([["a", " "]], " ", ".json", "No other format can"),
    ],
)
def test_strips_that_would_not_come_back_are_not_written(toml, reels, named, suffix, message):
    path, out = toml(game(reels, named)), toml("old", "out" + suffix)
    with pytest.raises(LuckyQtError, match=message):
        written(path, out.name)
    assert (out.read_text(), set(path.parent.iterdir())) == ("old", {path, out})


def test_listing_a_symbol_does_what_the_message_says(toml):
    path = toml(game([["a", "-1", "1.0"]]) + '\nsymbols = { "-1" = {}, "1.0" = {} }')
    assert written(path, "out.csv").read_text().split() == ["a", "-1", "1.0"]


def test_free_spins_have_their_own_strips_or_the_base_ones(toml):
    def rows(text):
        out = written(toml(text), "out.csv", free=True)
        return [*map("".join, csv.reader(out.read_text().splitlines()))]

    assert rows(SMALL_GAME + FREE_SPINS) == ["aaa", "bbb", "sss"]
    assert rows(SMALL_GAME + FREE_SPINS + 'reels = [["a"], ["b"], ["s"]]') == ["abs"]
    with pytest.raises(LuckyQtError, match="has no free spins"):
        rows(SMALL_GAME)


@pytest.mark.parametrize(
    ("top", "of_free_spins", "free", "warning"),
    [
        ("weights = [[1, 2, 1], [1, 1, 1], [1, 1, 1]]", "", False, "tune --by strips"),
        ("weights = [[2, 2, 2], [1, 1, 1], [1, 1, 1]]", "", False, ""),
        ("", "weights = [[1, 0, 1], [1, 1, 1], [1, 1, 1]]", True, "weights are left out"),
        ("", "weights = [[1, 0, 1], [1, 1, 1], [1, 1, 1]]", False, ""),
        ("result_patterns = [[0, 0, 0], [0, 1, 2]]", "", False, "result_patterns are left out"),
    ],
)
def test_a_warning_says_if_the_odds_would_differ(toml, capsys, top, of_free_spins, free, warning):
    written(toml(f"{top}\n{SMALL_GAME}{FREE_SPINS}{of_free_spins}"), "out.json", free)
    said = capsys.readouterr().err
    assert warning in said and bool(warning) == bool(said)


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("out.txt", "has to end in"),
        ("missing/out.csv", "Could not write"),
        ("game.toml/out.csv", "Could not write"),
        ("folder.csv", "Could not write"),
        pytest.param("x" * 300 + ".csv", "Could not write", id="too long"),
        ("game.toml", "is read from"),
        ("folder.csv/../table.csv", "is read from"),
    ],
)
def test_a_bad_target_is_refused(toml, name, message):
    table, path = toml("a\nb\na", "table.csv"), toml(game("table.csv"))
    path.with_name("folder.csv").mkdir()
    with pytest.raises(LuckyQtError, match=message):
        strips(str(path), path.parent / name)
    assert (table.read_text(), len([*path.parent.iterdir()])) == ("a\nb\na", 3)


def test_a_script_overwrites_unasked(toml):
    out = toml("old", "out.json")
    strips("lucky-sevens", out)
    assert len(json.loads(out.read_bytes())["reels"]) == 3


def test_only_yes_overwrites_at_a_terminal(terminal, toml, monkeypatch, capsys):
    (keys, stdin), out = terminal, toml("old", "out.csv")
    monkeypatch.setattr(sys, "stdin", stdin)
    confirm_overwrite(out.with_name("new.csv"))
    assert capsys.readouterr() == ("", "")
    for answer in (b"y\n", b" Yes\n"):
        keys.write(answer)
        confirm_overwrite(out)
    for answer in (b"n\n", b"\n", b"\x04"):
        keys.write(answer)
        with pytest.raises(LuckyQtError, match="Nothing was written"):
            confirm_overwrite(out)
    assert capsys.readouterr() == ("", f"{out} exists. Overwrite it? [y/N]\n" * 5)


def test_the_command_keeps_a_file_that_the_user_wants_kept(terminal, toml):
    (keys, stdin), out = terminal, toml("old", "out.csv")
    keys.write(b"n\n")
    command = [*LUCKYQT, "strips", "lucky-sevens", "--out", out]
    result = subprocess.run(command, stdin=stdin, capture_output=True, text=True)
    assert (result.returncode, out.read_text()) == (1, "old")
    assert result.stderr.endswith("[y/N]\nluckyqt: Nothing was written.\n")


def test_a_par_sheet_never_replaces_a_table_of_its_paytable(toml):
    table = toml('{"reels": [["a"], ["a"], ["a"]]}', "strips.json")
    path = toml('reels = "strips.json"\nrules = [{ kind = "lines", pays.a.3 = 1 }]')
    assert "is read from" in refusal("odds", path, "--out", table)
    assert len(load_paytable(path).reels) == 3
