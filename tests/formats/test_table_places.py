"""The keys `sheet`, `range` and `encoding`."""

import re

import pytest
import tomli

from helpers.tables import BASE, edited, problem, workbook

FREE = [["Reel 1", "Reel 2"], ["b", "b"], ["a", "b"]]
BASE_REELS, FREE_REELS = [["a", "b", "a"], ["b", "a", "a"]], [["b", "a"], ["b", "b"]]
# The table is in B2:C5, with something on every side.
CROWDED = "x,Draft,,,9/x,Reel 1,Reel 2,,Reel 1/x,a,b,a,2/x,b,a,b,1/x,a,a//,b,b"


def rows_of(text):
    return [[cell or None for cell in line.split(",")] for line in text.split("/")]


def keys_in(message):
    """Those of the example at the end of a message."""
    assert "format = 2" in message
    keys = tomli.loads("keys = " + re.search(r"\{[^{}]*\}$", message)[0])["keys"]
    assert keys.pop("file") in ("math.csv", "math.xlsx")
    return keys


@pytest.mark.parametrize(
    "keys",
    [
        {"sheet": "Joe's free"},
        {"sheet": " JOE'S\u00a0 free "},
        {"range": "'Joe''s free'!A1:B3"},
        {"range": "='[math.xlsx]Joe''s free'!$A:$B"},
        {"range": "$'Joe''s free'.$A$1:$B$3"},
        {"range": "joe's free!a2:b", "sheet": "Joe's free"},
    ],
)
@pytest.mark.parametrize("hidden", [[], ["Joe's free"]])
def test_a_named_sheet_is_read(strips, keys, hidden):
    assert strips(workbook({"Base": BASE, "Joe's free": FREE}, hidden), **keys) == FREE_REELS


def test_the_exact_name_of_a_sheet_wins(strips):
    book = workbook({"Base": BASE, "Base ": FREE})
    assert (strips(book, sheet="Base"), strips(book, sheet="Base ")) == (BASE_REELS, FREE_REELS)
    assert "“base” is ambiguous" in problem(strips, book, sheet="base").cause


@pytest.mark.parametrize(
    ("keys", "key", "message"),
    [
        ({"sheet": "Bsae"}, "sheet", "no sheet “Bsae”. Did you mean “Base”?"),
        ({"sheet": ""}, "sheet", "The sheets are: “Base”, “Blank”, “Plot”."),
        ({"sheet": "Blank"}, "sheet", "“Blank” is empty"),
        ({"sheet": "Plot"}, "sheet", "is a chart"),
        ({"range": "Bsae!A:B"}, "range", "Did you mean “Base”?"),
        ({"range": "Blank!A:B", "sheet": "Base"}, "range", "the key “sheet” says “Base”"),
        ({"range": "D1:E9"}, "range", "D1:E9 are all empty"),
        ({"encoding": "utf-8"}, "encoding", "a workbook has no encoding"),
    ],
)
def test_a_key_that_does_not_fit_a_workbook(strips, keys, key, message):
    found = problem(strips, workbook({"Base": BASE, "Blank": []}, chart="Plot"), **keys)
    assert (found.path, message in found.cause) == ((key,), True)


@pytest.mark.parametrize(
    ("content", "keys", "message"),
    [
        ("a,b", {"sheet": "Base"}, "only a workbook has sheets"),
        ('[["a"]]', {"sheet": "Base"}, "only a workbook has sheets"),
        ("a,b", {"range": "Base!A:B"}, "Leave “Base” out"),
        ('[["a"]]', {"range": "A:B"}, "JSON has no cells"),
        ("/a,b", {"range": "A1:B1"}, "all empty"),
        *(
            ("a,b", {"range": text}, "is not a range")
            for text in [
                "",
                ":",
                "B2",
                "B2-F6",
                "A0:B2",
                "A1:B2,D1:E2",
                "A1:9",
                "Strips",
                "9" * 9999,
            ]
        ),
        *(
            ("a,b", {"encoding": name}, "is not a known text encoding")
            for name in ["", "klingon", "hex", "rot13", "zlib", "punycode", "undefined", "a\0"]
        ),
        (b"a,b\n\xff,a", {"encoding": "utf-8"}, "line 2 is not text in “utf-8” (byte 0xFF"),
        ("я,a".encode("utf-8-sig"), {"encoding": "cp1251"}, "byte-order mark"),
        ("a,b".encode("utf-16-le"), {"encoding": "utf-8"}, "zero bytes"),
    ],
)
def test_a_key_that_does_not_fit_text(strips, weights, content, keys, message):
    for read in (strips, weights):
        found = problem(read, content, **keys)
        assert (found.path, message in found.cause) == (tuple(keys), True)


@pytest.mark.parametrize(
    ("name", "encoding", "mark"),
    [
        ("вишня", "cp1251", ""),
        ("вишня", "Windows-1251", ""),
        ("ソ表", "shift_jis", ""),
        ("桜", "utf-8", "\ufeff"),
        ("桜", "utf-16-be", "\ufeff"),
    ],
)
def test_a_named_encoding_is_used(strips, name, encoding, mark):
    for text in (f"{name},a\r\na,{name}", f'[["{name}", "a"], ["a", "{name}"]]'):
        assert strips((mark + text).encode(encoding), encoding=encoding) == [
            [name, "a"],
            ["a", name],
        ]


@pytest.mark.parametrize(
    "cells", ["B2:C5", "b2:c5", "$B$2:$C$5", " B2 : C5 ", "C5:B2", "B3:C5", "B1:C6", "math!B2:C5"]
)
@pytest.mark.parametrize("as_workbook", [False, True])
def test_only_the_range_is_read(strips, warned, cells, as_workbook):
    content = workbook({"math": rows_of(CROWDED)}) if as_workbook else CROWDED
    assert (strips(content, range=cells), warned) == (BASE_REELS, [])


@pytest.mark.timeout(10)
@pytest.mark.parametrize("cells", ["B:C", "B2:C", "2:5", "B2:XFD1048576", "A1:ZZZ99999999999"])
def test_a_range_may_be_open_or_huge(strips, cells):
    text = "/,Reel 1,Reel 2/,a,b/,b,a/,a,a"
    for content in (text, workbook({"Base": rows_of(text)})):
        assert strips(content, range=cells) == BASE_REELS


def test_a_total_whose_figure_is_outside_the_range_is_no_stop(strips):
    assert strips("R1,R2,,Tally/a,b,,2/b,a,,1/a,a/Total,,,3", range="A:B") == BASE_REELS


def test_a_sep_line_is_no_row_as_in_excel(strips, warned):
    assert (strips("sep=;/x;x/a;b/b;a", range="A2:B3"), warned) == ([["a", "b"], ["b", "a"]], [])


def test_a_mistake_in_a_range_has_its_real_cell(strips):
    text = CROWDED.replace("x,b,a", "x,b,#REF!")
    for content in (text, workbook({"Base": rows_of(text)})):
        found = problem(strips, content, range="B2:C5")
        assert (found.path, found.cause[:11]) == ((), "C4: “#REF!”")


@pytest.mark.parametrize(
    "text",
    [
        pytest.param('"Draft" two/a,b,"open/b,a,"x"y/"open', id="quotes"),
        pytest.param("x/a,b" + ",x" * 999 + "/b,a/" + "x," * 999 + "/x" * 20_000, id="many"),
        pytest.param("x/a,b," + "x" * 200_000 + "/b,a", id="long"),
        pytest.param("x/a,b/b,a/" + "/x;y" * 9, id="separators"),
    ],
)
def test_text_outside_the_range_does_no_harm(strips, text):
    assert strips(text, range="A2:B3") == [["a", "b"], ["b", "a"]]


def test_a_stray_quote_in_the_range_is_refused(strips):
    assert problem(strips, 'a,b/b,"a/a,b', range="A:B").cause.startswith("line 2: cannot be split")


@pytest.mark.parametrize(
    "new",
    [b"<v>x</v>", b"<v>%s</v>" % (b"7" * 5_000), b"<f>1/0</f>"],
    ids=["damaged", "endless", "unsaved"],
)
@pytest.mark.parametrize("row", [0, 2, 4])
def test_a_faulty_cell_outside_the_range_does_no_harm(strips, new, row):
    rows = [list(cells) for cells in [*BASE, []]]
    rows[row].append(77)
    book = edited(workbook({"Base": rows}), b"<v>77</v>", new)
    assert strips(book, range="A1:B4") == BASE_REELS


def test_other_sheets_do_no_harm(strips):
    sheets = {"Wide": [["a"] * 99], "Long": [["9" * 5_000]], "Broken": [[1]], "Base": BASE}
    book = edited(workbook(sheets), b"<sheetPr>", b"<<", sheet=3)
    assert strips(book, sheet="Base") == BASE_REELS


def test_the_limits_hold_inside_a_range(strips):
    assert "A10002: the reel is over" in problem(strips, "x/" + "a/" * 10_001, range="A2:A").cause


@pytest.mark.parametrize(
    ("text", "cell"),
    [
        ("R1,R2/a,b/b,a/a,b", "A4"),
        ("R1,R2/a,b/b,a/-1,b", "B4"),
        ("R1,R2/a,b/b,a//a,b", None),
        ("R1,R2/a,b//a,b", None),
        ("R1,R2/a,b/b,a/Reel 1,Reel 2", None),
        ("R1,R2/2,1/1,2/2,2", None),
        ("R1,R2/a,b/b,a/Checked,,a", None),
    ],
)
def test_stops_below_the_range_are_warned_of(strips, warned, text, cell):
    for content in (text, workbook({"Base": rows_of(text)})):
        strips(content, range="A1:B3")
    expected = [f"{cell}: the stops seem to go on below the range"] * 2 if cell else []
    assert [warning.split(",")[0] for warning in warned] == expected


@pytest.mark.parametrize(
    ("below", "is_warned"), [("3,2,2", True), (",9,4", False), ("Total,8,8", False), (",x", False)]
)
def test_weights_below_the_range_are_warned_of(weights, warned, below, is_warned):
    assert weights(f"Stop,R1,R2/1,5,3/2,4,1/{below}", range="A1:C3") == [[5, 4], [3, 1]]
    assert [warning[:13] for warning in warned] == ["B4: the stops"] * is_warned


@pytest.mark.parametrize(
    ("content", "keys"),
    [
        (workbook({'The "base"': BASE, "Free": FREE}), {"sheet": 'The "base"'}),
        ("Reel 1,Reel 2,,,Reel 1,Reel 2/a,b,,a,2,2/b,a,,b,1,1/a,a", {"range": "A1:B4"}),
        ("Reel 1,Reel 2,Reel 1,Reel 2/a,b,b,b/b,a,a,b/a,a", {"range": "A1:B4"}),
        ("Game//Reel 1,Reel 2/a,b/b,a/a,a/Reel 1,Reel 2/b,b", {"range": "A3:B6"}),
        ("Reel 1,Reel 2,Weight 1,Weight 2/a,b,1,1/b,a,5,1/a,a,1,1", {"range": "A1:B4"}),
        (
            workbook({"Notes": [["Read me"]], "Base": [*BASE, [], *FREE]}),
            {"sheet": "Base", "range": "A1:B4"},
        ),
    ],
    ids=["sheets", "tally", "beside", "below", "weights", "sheet-and-range"],
)
def test_a_refusal_gives_the_keys_that_read_the_table(strips, warned, content, keys):
    assert keys_in(problem(strips, content).cause) == keys
    warned.clear()
    assert (strips(content, **keys), warned) == (BASE_REELS, [])


def test_the_warning_of_two_blocks_gives_the_range_of_the_first(strips, warned):
    strips(text := "Reel 1,Reel 2/a,b/b,a/a,a/,/,/b,b/a,b")
    keys = keys_in(warned.pop())
    assert (strips(text, **keys), warned) == (BASE_REELS, [])


@pytest.mark.parametrize(
    ("content", "key"),
    [
        ("ソ、,ab".encode("shift_jis"), "encoding"),
        ("a," * 99, "range"),
        (workbook({"Base": BASE, "Runs": [[1] * 99]}), "sheet"),
    ],
    ids=["encoding", "range", "sheet"],
)
def test_a_refusal_names_the_key_that_may_help(strips, content, key):
    found = problem(strips, content)
    assert (found.path, key in keys_in(found.cause)) == ((), True)
