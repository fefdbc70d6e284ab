"""Strips in text and JSON, as people lay them out."""

import json
import subprocess
import sys

import pytest

from luckyqt.engine.errors import PaytableError
from luckyqt.formats.strips import read_strips, respell


@pytest.mark.parametrize(
    ("text", "known", "reels"),
    [
        ("a,b/c,d/e", "", "a c e|b d"),
        ("H1,H2,H3/H2,H3,H1", "", "H1 H2|H2 H3|H3 H1"),
        ("R1,R2,R3/a,b,a", "R1 R2 R3", "R1 a|R2 b|R3 a"),
        ("R1,a/b,c", "", "R1 b|a c"),
        ("WHEEL,WHEEL/a,b/b,a", "a b", "WHEEL a b|WHEEL b a"),
        ("R2,a/a,R1", "", "R2 a|a R1"),
        ("bonus,bonus/a,b/b,a", "a b", "bonus a b|bonus b a"),
        ("stripe,cola/cola,stripe", "", "stripe cola|cola stripe"),
        ("3,1,2/1,2,3/2,3,1", "1 2 3", "3 1 2|1 2 3|2 3 1"),
        ("R1,R2/a,b", "", "a|b"),
        ("Reel 2,Reel 1,Notes/a,b,a", "", "b|a"),
        ("Left,Middle,Right/a,b,c", "", "a|b|c"),
        ("1,2,3/a,b,7", "a b 7", "a|b|7"),
        ("Stop,1,2/1,1,2/2,2,1", "1 2", "1 2|2 1"),
        (",0,1/0,1.0,2/1,,1", "1 2", "1|2 1"),
        ("Reel 1,Reel 2/1,2/2,1/3,3", "1 2 3", "1 2 3|2 1 3"),
        ("1,a,b/2,b,a/3,a,-1", "", "a b a|b a"),
        ("Game,Demo/Version,2/R1,R2/2,3/3,2", "", "2 3|3 2"),
        ("Demo, base game//a;b;a/b;a;−1", "", "a b|b a|a"),
        ("Symbol/a/b", "", "a b"),
        ("a,b//b,a/,,", "", "a b|b a"),
        ('"a" , "b"/b,a', "", "a b|b a"),
        ("-1,a/a,-1", "-1", "-1 a|a -1"),
        ("-,a/a,-", "", "- a|a -"),
        ("007,7.0/7,007", "", "007 7|7 007"),
        (
            '[{"R1": "a", "R2": 7}, {"R2": "b", "R1": "b"}, {"R1": "a", "R2": null}]',
            "",
            "a b a|7 b",
        ),
        (
            '{"data": [{"stop": 0, "x": "a", "y": "b"}, {"stop": 1, "x": "b", "y": "a"}]}',
            "",
            "a b|b a",
        ),
        ('{"reels": [{"Reel 2": "a", "Reel 1": "b", "Notes": "new"}]}', "", "b|a"),
        ('[{"1": 2, "2": 1}, {"1": 1, "2": 2}]', "", "2 1|1 2"),
        ('[[{"symbol": "a", "weight": 1}, {"symbol": "b"}], [{"name": "b"}]]', "", "a b|b"),
        ('[{"reel": 2, "symbol": "a"}, {"reel": 1, "symbol": "b"}]', "", "b|a"),
        ('{"strips": [["a"], ["b"]], "symbols": [{"name": "a"}]}', "", "a|b"),
        ('[{"reelIndex": 0, "name": "a"}, {"reelIndex": 1, "name": "b"}]', "", "a|b"),
        (
            '[{"symbol": "a", "colour": "red", "weight": 1.0}, {"symbol": "b", "weight": 1}]',
            "",
            "a b",
        ),
        ('[["a", 7.0, null], [7, "A", -1]]', "", "a 7|7 a"),
    ],
)
def test_reads(read, text, known, reels):
    assert read(text, known) == [reel.split() for reel in reels.split("|")]


@pytest.mark.parametrize(
    ("text", "known", "message"),
    [
        ("", "", "empty"),
        ("R1,R2", "", "A1: there are no symbols"),
        ("1,2,3/3,1,2/2,2,1", "1 2 3", "A1: it is ambiguous whether “1, 2, 3”"),
        ("R1,R2/R2,a/a,R1", "a", "A1: it is ambiguous"),
        ("W/R1/S", "", "A2: it is ambiguous"),
        ("R1/H1/H1", "", "A1: it is ambiguous"),
        ("foo,baz/a,b/b,a", "a b", "A1: it is ambiguous"),
        ("1,3/2,1/3,2", "1 2 3", "A1: it is ambiguous whether this column"),
        ("a,b/a,/b,a", "", "B2: the reel has a gap.*B3"),
        ("a,b/-1,a/b,a", "", "A2: the reel has a gap"),
        ("a,/b,a/a,b", "", "B1: the reel has a gap"),
        ("a,b/b,a//c", "", "A3: the reel has a gap"),
        ("a,,b/b,,a", "", "B1: the column between"),
        ("R1,R2/a,", "", "B2: this reel has no symbols"),
        ("R1,R3/a,b", "", "B1: “R3” cannot be the reel after “R1”"),
        ("R1,R2/a,b,a", "", "C2: “a” is in a column that is not headed"),
        ("Symbol,Weight/a,3", "", "B1: .*“weights”"),
        ("Stop,R1/1,a/3,b", "", "A3: the index has 3 where 2 is due"),
        ("1,a/2,b/3,a/5,b/6,a", "", "A4: the index has 5"),
        ("Stop,R1/1,a/End,b", "", "A3: “End” is not a stop’s number"),
        ("Reel 1,Reel 2/a,b/Reel 1,Reel 2/b,a", "", "A3: “Reel 1” is a heading"),
        ("Reel 1,a,b/Reel 2,b,a", "", "A1: the reels run across"),
        ("R1,R2/---,---/a,b", "", "A2: .*ruled line"),
        ("a,b/b,-/a,-", "", "B3: it is ambiguous whether “-” is padding"),
        ("a,b/b,a/2,2", "", "A3: .*length"),
        ("a,b/b,#REF!", "", "B2: “#REF!” is not"),
        ("a;b/b;a/a,b", "", "A3: “a,b” looks like several cells"),
        ("a b/b a", "a b", "A1: “a b” looks like several cells"),
        ("a,b/b,a.", "", "B2: .*full stop"),
        ('a,b/"b,a/a,b', "", "line 2: .*quotation"),
        ("bar,bar/bar,Bar", "bar BAR", "B2: “Bar” is ambiguous"),
        ('{"reels": [["a",]]}', "", "line 1, column 1[67]"),
        ('{"patterns": [[1]]}', "", "a list of symbols for each reel"),
        ('{"reels": [[1]], "reels": [[2]]}', "", "more than once"),
        ('[{"R1": "a", "R2": "b"}, {"R2": "a"}, {"R1": "b"}]', "", r"\[1\].r1: the reel has a gap"),
        ('[{"R1": "a", "r1": "b"}]', "", "more than once"),
        ('[{"R1": ["a"]}]', "", r"\[0\].r1: must be"),
        ("[{}]", "", "no symbols"),
        ('{"symbols": [{"name": "a"}]}', "", "a list of symbols for each reel"),
        ('[{"reel": 1, "symbol": "a", "probability": 0.5}]', "", "probability: .*“weights”"),
        ('[{"symbol": "a", "pos": 2}, {"symbol": "b", "pos": 0}]', "", "index has 0"),
        ('[{"symbol": "a", "set": "base"}, {"symbol": "a", "set": "free"}]', "", "set: this key"),
        ('[{"symbol": "a", "weight": 3}]', "", "“weights”"),
        ('[[{"symbol": "a", "weight": 3}]]', "", "“weights”"),
        ('[[{"symbol": "a", "stop": 1}, {"symbol": "b", "stop": 0}]]', "", "index has 0"),
        ('[{"reel": 1, "symbol": "a"}, {"reel": 3, "symbol": "a"}]', "", "none left out"),
        ('[["a", true]]', "", r"reels\[0\]\[1\]: must be"),
        ('[["a", null, "b"]]', "", r"reels\[0\]\[1\]: the reel has a gap"),
        ('[["\\ud800"]]', "", "not a symbol’s name"),
        pytest.param("[" * 100_000, "", "nested too deeply", id="nesting"),
        pytest.param("a," * 11, "a", "K1: .*limit of 10 reels", id="reels"),
        pytest.param("a," * 1_000_000, "a", "limit of 10 reels", id="wide"),
        pytest.param("a/" * 10_001, "a", "A10001: .*limit of 10,000 stops", id="stops"),
        pytest.param("a/" * 1_000_000, "a", "limit of 10,000 stops", id="long"),
        pytest.param("a/" * 3_000_000, "a", "limit of 5 MB", id="size"),
        pytest.param(json.dumps([["a"]] * 11), "", "limit of 10 reels", id="json-reels"),
        pytest.param(json.dumps([["a"] * 10_001]), "", "10,000 stops", id="json-stops"),
    ],
)
def test_refuses(read, text, known, message):
    with pytest.raises(PaytableError, match=message):
        read(text, known)


@pytest.mark.parametrize(
    ("text", "known", "reels"),
    [
        ("R1,R2/a,b/b,a//2,2", "", "a b|b a"),
        ("R1,R2/a,b/b,a/a,/,/3,2", "", "a b a|b a"),
        ("Stop,R1,R2/1,a,b/2,b,a//Total,2,2", "", "a b|b a"),
        ("Stop,R1,R2/1,a,b/2,b,a/Total,2,2", "", "a b|b a"),
        (",R1,R2/,a,b/,b,a///Yhteensä,2,2", "", "a b|b a"),
        (",R1,R2/,a,b/,b,a//Count of a,1,1/Total stops:,2,2//Share,50%,50%/Sum,1,1", "", "a b|b a"),
        ("a,b/b,a//Total: 2,Total: 2", "", "a b|b a"),
        ("a,b/b,a//Total", "", "a b|b a"),
        ("Symbol/a/b//2", "", "a b"),
        ("R1,R2/a,b/b,a//2,2/2,2//Checked in May", "", "a b|b a"),
        ('[{"#": 1, "R1": "a"}, {"#": 2, "R1": "b"}, {"#": "Total", "R1": 2}]', "", "a b"),
        ("R1,R2,R3/a,b,a/Count,7,7", "", "a Count|b 7|a 7"),
        ("R1,R2/a,b/King size bar,Total Recall", "", "a King_size_bar|b Total_Recall"),
        ("#,R1,R2/1,2,1/2,1,2//Total,2,2", "1 2", "2 1|1 2"),
        ("a,b/total,7", "a total", "a total|b 7"),
        ('R1,Notes/a,"two\nlines"/b,', "", "a b"),
    ],
)
def test_totals_and_no_stops_are_left_out_without_a_word(read, warned, text, known, reels):
    expected = [[name.replace("_", " ") for name in reel.split()] for reel in reels.split("|")]
    assert (read(text, known), warned) == (expected, [])


@pytest.mark.parametrize(
    ("text", "known", "reels", "warning"),
    [
        ("R1,R2/a,b/,/,/b,a", "", "a b|b a", "rows 3–4 are empty"),
        ("a,b//b,a//a,a", "", "a b a|b a a", "rows 2, 4 are empty"),
        ("a,7/7,a//7,7", "", "a 7 7|7 a 7", "row 3 is empty"),
        ("R1,R2/2,1/1,2//2,2", "1 2", "2 1 2|1 2 2", "row 4 is empty"),
        ("a,b/b,a//2,2//b,b", "", "a b 2 b|b a 2 b", "rows 3, 5 are empty"),
        ("R1,R2/1,1//1,1//2,2//7,8", "", "1 1 2 7|1 1 2 8", "rows 3, 5, 7 are empty"),
        ("R1,R2/A,K/K,A//10,9/9,7", "", "A K 10 9|K A 9 7", "row 4 is empty"),
        (",R1,R2/,a,b//,b,a/Total,2,2", "", "a b|b a", "row 3 is empty"),
        ("R1,R2/5,6/6,5/5,-1//3,2", "5 6", "5 6 5|6 5", "A6: these numbers"),
        ("R1,R2/5,6/6,6//11,12", "5 6", "5 6|6 6", "A5: these numbers"),
        ("a,b/b,a//30,31", "", "a b|b a", "A4: these numbers under an empty row are left out"),
    ],
)
def test_a_gap_among_the_stops_is_warned_of(read, warned, text, known, reels, warning):
    assert read(text, known) == [reel.split() for reel in reels.split("|")]
    assert [warning in text for text in warned] == [True]


def test_reads_the_longest_reel(read):
    assert read("Title/Reel 1/" + "a/" * 10_000) == [["a"] * 10_000]


def test_text_tables_do_not_import_openpyxl(tmp_path):
    (path := tmp_path / "strips.csv").write_text("a,b")
    code = (
        "import sys, pathlib; from luckyqt.formats.strips import read_strips;"
        "read_strips(pathlib.Path(sys.argv[1]), [], print); sys.exit('openpyxl' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code, path], check=True)


def test_respell():
    reels = [["\u200bBELL\u00a0", "Cafe\u0301", "bar", "BAR", "bar "], ["Gap", "gap ", "gap"]]
    assert respell(reels, ["bell", "café", "bar", "BAR"]) == [
        ["bell", "café", "bar", "BAR", "bar"],
        ["gap", "gap", "gap"],
    ]
    with pytest.raises(PaytableError, match=r"reels\[0\]\[1\]: “Bar” is ambiguous"):
        respell([["bar", "Bar"]], ["bar", "BAR"])


@pytest.mark.parametrize(
    ("name", "lengths", "first_row"),
    [
        ("no-header.csv", [219] * 5, "L1 H3 L5 L4 L3"),
        ("padded-with-minus-one.xlsx", [36, 196, 200, 260, 180], "1 2 4 5 4"),
        ("padded-with-blanks.xlsx", [38, 32, 34, 43, 71], "3 0 1 2 1"),
    ],
)
def test_other_peoples_tables(reference, name, lengths, first_row):
    reels = read_strips(reference / "strips" / name, [], pytest.fail)
    assert [len(reel) for reel in reels] == lengths
    assert [reel[0] for reel in reels] == first_row.split()


def test_other_peoples_json(reference):
    path = reference / "strips" / "reelsData.json"
    assert read_strips(path, [], pytest.fail) == json.loads(path.read_text())["reels"]
