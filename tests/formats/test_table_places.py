"""The keys `sheet`, `range` and `encoding`, and tables of weights."""

import csv
import datetime
import io
import re
import zipfile
from contextlib import suppress
from itertools import zip_longest

import openpyxl
import pytest
import tomli
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl.chart import BarChart

from luckyqt.engine.errors import PaytableError
from luckyqt.formats.strips import TableKeys, read_strips, read_weights

BASE = [["Reel 1", "Reel 2"], ["a", "b"], ["b", "a"], ["a", "a"]]
FREE = [["Reel 1", "Reel 2"], ["b", "b"], ["a", "b"]]
BASE_REELS, FREE_REELS = [["a", "b", "a"], ["b", "a", "a"]], [["b", "a"], ["b", "b"]]
# The table is in B2:C5, with something on every side.
CROWDED = "x,Draft,,,9/x,Reel 1,Reel 2,,Reel 1/x,a,b,a,2/x,b,a,b,1/x,a,a//,b,b"


@pytest.fixture
def warned():
    return []


@pytest.fixture
def saved(tmp_path):
    """Writes text or bytes. In text, a slash ends a line."""

    def save(content):
        data = content.replace("/", "\n").encode() if isinstance(content, str) else content
        path = tmp_path / ("math.xlsx" if data.startswith(b"PK") else "math.csv")
        path.write_bytes(data)
        return path

    return save


@pytest.fixture
def strips(saved, warned):
    def read(content, **keys):
        path = saved(content)
        return read_strips(path, ["a", "b"], warned.append, TableKeys(path.name, **keys))

    return read


@pytest.fixture
def weights(saved, warned):
    def read(content, **keys):
        path = saved(content)
        return read_weights(path, warned.append, TableKeys(path.name, **keys))

    return read


def workbook(sheets, hidden=(), chart=None):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        sheet.print_area = "A1:B2"
        for row in rows:
            sheet.append(row)
    if chart:
        book.create_chartsheet(chart).add_chart(BarChart())
    book.save(stream := io.BytesIO())
    return stream.getvalue()


def edited(book, sheet, old, new):
    stream = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(book)) as source, zipfile.ZipFile(stream, "w") as copy:
        for name in source.namelist():
            part = source.read(name)
            if name == f"xl/worksheets/sheet{sheet}.xml":
                assert old in part
                part = part.replace(old, new, 1)
            copy.writestr(name, part)
    return stream.getvalue()


def rows_of(text):
    return [[cell or None for cell in line.split(",")] for line in text.split("/")]


def numbers(text):
    return [[int(number) for number in reel.split()] for reel in text.split("|")]


def problem(read, content, **keys):
    with pytest.raises(PaytableError) as caught:
        read(content, **keys)
    [found] = caught.value.problems
    return found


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
    book = edited(workbook({"Base": rows}), 1, b"<v>77</v>", new)
    assert strips(book, range="A1:B4") == BASE_REELS


def test_other_sheets_do_no_harm(strips):
    sheets = {"Wide": [["a"] * 99], "Long": [["9" * 5_000]], "Broken": [[1]], "Base": BASE}
    book = edited(workbook(sheets), 3, b"<sheetPr>", b"<<")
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


@pytest.mark.parametrize(
    ("text", "reels"),
    [
        ("5,3/0,1/2,7.0", "5 0 2|3 1 7"),
        ("1/2/4", "1 2 4"),
        ("Reel 1,Reel 2/1,2/2,-1/4,", "1 2 4|2"),
        ("Game,Demo/Version,2//Weight 2,Weight 1/5,3/2,1", "3 1|5 2"),
        ("Weights/Stop,W1,W2/0,5,3/1,2,1", "5 2|3 1"),
        ("Reel 1 weight,reel_2_wt,Notes/5,3,new/2,1", "5 2|3 1"),
        ("Reel 1,Weight 1,Reel 2,Weight 2/7,5,8,3/8,2,7,1", "5 2|3 1"),
        ("Reel 1,Weight,Reel 2,Weight/7,5,8,3/8,2,7,1", "5 2|3 1"),
        ("Symbol,Weight,Probability/a,3,0.75/b,1,0.25/Total,4,1", "3 1"),
        ("Left,Right,Total weight/5,3,8/2,1,3", "5 2|3 1"),
        ("R1;R2/1 000;1.000.000/1,0;1E+03/+2;1000000000", "1000 1 2|1000000 1000 1000000000"),
        ("Stop,R1,R2/1,5,3/2,2,1/Total,7,4", "5 2|3 1"),
        ("Stop,R1,R2/1,5,3/2,2,1/Total,70,40/Share,64%,36%/Checked", "5 2|3 1"),
        ("Stop,R1,R2/1,5,3/2,2,1/Yhteensä,7,4", "5 2|3 1"),
        ("Stop,R1,R2/1,5,3/2,2,1/3,1,1/,8,5", "5 2 1|3 1 1"),
        ("R1,R2,Notes/5,3/2,1/7,4,Total", "5 2|3 1"),
        ("5,3/2,1//7,4//Checked in May", "5 2|3 1"),
        ("5,3/2,1/Total/7,4", "5 2|3 1"),
        ("5,3/2,1/1,/8,4", "5 2 1|3 1"),
        ("R1,R2/1,1/1,1/2,2/Total", "1 1 2|1 1 2"),
        ("R1,R2/1,1/1,1/2,2//4,4", "1 1 2|1 1 2"),
        ("R1,R2/1,5/2,5/3,1/,7/Total", "1 2 3|5 5 1 7"),
        ("Stop,R1/1E+00,5E+00/2E+00,2.5E+01", "5 25"),
        ("[[1, 1, 2], [3, 7.0, null]]", "1 1 2|3 7"),
        ('{"reels": [["a", "b"]], "weights": [[5, 2]]}', "5 2"),
        ("[[7.000000000000001, -1]]", "7"),
        ('{"weights": [5, 2]}', "5 2"),
        ('[{"Weight 1": 5, "Weight 2": 3}, {"Weight 1": 2}]', "5 2|3"),
        ('[{"reel": 2, "weight": 5}, {"reel": 1, "weight": 3}]', "3|5"),
    ],
)
def test_reads_weights(weights, warned, text, reels):
    assert (weights(text), warned) == (numbers(reels), [])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        *(
            (f"R1;R2/5;3/2;{cell}/1;1", f"B3: “{cell}” is not a weight")
            for cell in ["1.5", "1,5", "-2", "a", "50%", "#REF!", "-", "TRUE", "1e999"]
        ),
        ("1.5/2/2", "A1: “1.5” is not a weight"),
        ("R1;R2/5;1,000", "B2: it is ambiguous whether “1,000” has thousands"),
        ("R1;R2/5;1.000", "B2: it is ambiguous whether “1.000” has thousands"),
        ("5,1000000001", "B1: “1000000001” is over the limit"),
        ("5,3/2,/1,1", "B2: the reel has a gap"),
        ("R1,R2/5,", "B2: this reel has no weights"),
        ("Reel 1,Reel 2", "A1: the table holds no weights"),
        ("1,5,3/2,2,1/3,9,9", "A1: it is ambiguous whether this column"),
        ("2,5/3,1/4,1/5,2/6,1", "A1: it is ambiguous whether this column"),
        ("1,2,3/5,3,1/2,2,2", "A1: it is ambiguous whether “1, 2, 3”"),
        ("Reel 1,Count/7,5/8,2", "B1: it is ambiguous whether “Count”"),
        ("Weight 1,Weight 3/5,3", "B1: “Weight 3” cannot be the reel after “Weight 1”"),
        ("R1,R2/5,3/2,1/7,4", "A4: it is ambiguous whether “7” is a total"),
        ("5,3,1/2,1,1/7,4,9", "A3: it is ambiguous whether “7” is a total"),
        ("5,3/2,1/1,4/8,", "A4: it is ambiguous whether “8” is a total"),
        ("5,5/2,1/1,1/3,3", "A4: it is ambiguous whether “3” is a total"),
        ("5,3/2,1//70,40", "A4: it is ambiguous whether “70” is a total"),
        ("5,3/2,1/7,4/2,2", "A3: it is ambiguous whether “7” is a total"),
        ("5,3/2,1/7,4/Count,2", "A3: it is ambiguous whether “7” is a total"),
        ("#,R1/1,5/2,2/3,1/,80", "B5: it is ambiguous whether “80” is a total"),
        ("#,R1/1,5/2,2/Total,7/1,3/2,3", "A4: “Total” is not a stop’s number"),
        ("[[1, true]]", "weights[0][1]: must be a whole number"),
        ("[[1], []]", "weights[1]: must be a list"),
        ('{"weights": [[1]], "weights": [[2]]}', "the key “weights” appears more than once"),
        ('{"x": 1}', "the JSON must hold a list of weights"),
    ],
)
def test_refuses_weights(weights, text, message):
    found = problem(weights, text)
    assert (found.path, found.cause[: len(message)]) == ((), message)


@pytest.mark.parametrize(
    ("value", "message"),
    [(datetime.date(2020, 1, 7), "A3: holds a date"), ("=A2", "A3: the formula has no saved")],
)
def test_refuses_weights_in_a_workbook(weights, value, message):
    assert problem(weights, workbook({"W": [["R1"], [5], [value]]})).cause.startswith(message)


@st.composite
def placed_weights(draw):
    """Weights, a file that has them somewhere among other things, and the keys that find them."""

    def pick(*choices):
        return draw(st.sampled_from(choices))

    # No two of these add up to a third, so no last row looks like totals.
    reel = st.lists(st.sampled_from([11, 12, 15, 1000]), min_size=3, max_size=7)
    reels = draw(st.lists(reel, min_size=1, max_size=5))
    written = [list(map(pick(int, float, " {} ".format), reel)) for reel in reels]
    rows = [list(row) for row in zip_longest(*written, fillvalue=pick(None, -1))]
    label = pick(None, "R{}", "Reel {}", "Weight {}", "reel_{}_weight")
    header = [label.format(n + 1) for n in range(len(reels))] if label else []
    totals = pick([], [[], [*map(sum, reels)]])
    if label and pick(False, True):
        rows = [[stop, *row] for stop, row in enumerate(rows, pick(0, 1))]
        header, totals = ["Stop", *header], pick([], [[pick("Total", None), *map(sum, reels)]])
    rows = pick([], [["Base game"], []]) + [header] * bool(header) + rows + totals
    left, top, width = pick(0, 1, 3), pick(0, 2), max(map(len, rows))
    sheet = [["x"] * 9] * top + [
        ["x"] * left + row + [None] * (width - len(row)) + [7] for row in rows
    ]
    keys = {"range": f"{'ABCDEFGHI'[left]}{top + 1}:{'ABCDEFGHI'[left + width - 1]}{len(sheet)}"}
    if pick(False, False, True):
        return reels, workbook({"Base": BASE, "Weights": sheet}), keys | {"sheet": "weights"}
    csv.writer(stream := io.StringIO(), delimiter=pick(*",;\t")).writerows(sheet)
    return reels, stream.getvalue().encode(), keys


@settings(max_examples=150)
@given(placed_weights())
def test_any_accepted_form_of_weights_reads_as_the_clean_table(weights, table):
    reels, content, keys = table
    assert weights(content, **keys) == reels


@settings(max_examples=150)
@given(
    st.lists(st.lists(st.integers(0, 9), min_size=2, max_size=6), min_size=1, max_size=4),
    st.sampled_from(["", "/"]),
)
def test_totals_never_become_weights(weights, reels, gap):
    rows = [[f"Reel {n + 1}" for n in range(len(reels))], *zip_longest(*reels, fillvalue="")]
    text = "".join(",".join(map(str, row)) + "/" for row in rows)
    try:
        assert weights(text + gap + ",".join(str(sum(reel)) for reel in reels)) == reels
    except PaytableError as error:
        assert "is a total or the last weight" in str(error)


FRAGMENTS = [*'a1207,,,;//////"[]{} ', "-1", "R1", "Weight 1", "Weight", "Stop", "Total", "sep="]
FRAGMENTS += ['[{"R1":', '"weight":', '"reel":', "},{", "}]", "null", "[[", "]]"]


@settings(max_examples=300)
@given(
    st.lists(st.sampled_from(FRAGMENTS)).map("".join), st.sampled_from([None, None, "B2:C4", "A:B"])
)
def test_arbitrary_text_gives_a_table_or_a_paytable_error(strips, weights, text, cells):
    with suppress(PaytableError):
        reels = weights(text, range=cells)
        assert reels and all(reel and min(reel) >= 0 for reel in reels)
    with suppress(PaytableError):
        reels = strips(text, range=cells)
        assert reels and all(reel and all(reel) for reel in reels)
