import csv
import datetime
import io
import json
import re
import subprocess
import sys
import unicodedata
import zipfile
from contextlib import suppress
from itertools import zip_longest

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from luckyqt.engine.errors import PaytableError
from luckyqt.formats.strips import read_strips, respell

SHEET = "xl/worksheets/sheet1.xml"


@pytest.fixture
def warned():
    return []


@pytest.fixture
def read(tmp_path, warned):
    """Reads text or bytes. In text, a slash ends a line; known names are separated by spaces."""

    def read(content, known="", suffix=".csv"):
        path = tmp_path / f"strips{suffix}"
        if isinstance(content, str):
            content = content.replace("/", "\n").encode()
        path.write_bytes(content)
        return read_strips(path, known.split() if isinstance(known, str) else known, warned.append)

    return read


def workbook(*sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for number, rows in enumerate(sheets, 1):
        sheet = book.create_sheet(f"S{number}")
        for row in rows:
            sheet.append(row)
    book.save(stream := io.BytesIO())
    return stream.getvalue()


def edited(book, pattern, replacement):
    stream = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(book)) as old,
        zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for name in old.namelist():
            part = old.read(name)
            if name == SHEET:
                part, count = re.subn(pattern, lambda _: replacement, part, count=1)
                assert count
            new.writestr(name, part)
    return stream.getvalue()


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


def test_reads_the_one_sheet_of_strips_whatever_size_it_states(read):
    book = workbook([["R1", "R2"], [7.0, "a"], ["a", 7], [None, "a"]], [["Read me"]], [])
    book = edited(book, rb'<dimension ref="[^"]*"', b'<dimension ref="A1:A2"')
    assert read(book, suffix=".xlsx") == [["7", "a"], ["a", "7", "a"]]


@pytest.mark.parametrize(("result", "reel"), [(b"b", ["a", "b"]), (b"", ["a"])])
def test_reads_a_formulas_saved_result(read, result, reel):
    saved = b'<c r="A3" t="str"><f>B1</f><v>%s</v></c>' % result
    book = edited(workbook([["R1"], ["a"], ["=B1"]]), rb'<c r="A3".*?</c>', saved)
    assert read(book) == [reel]


@pytest.mark.parametrize(
    ("sheets", "message"),
    [
        ([[["a"], ["a"]], [["b"], ["b"]]], "which sheet holds the table: “S1”, “S2”"),
        ([[["R1"], ["a"], ["=A2"]]], "A3: the formula has no saved result"),
        ([[["R1"], [datetime.date(2020, 1, 7)]]], "A2: holds a date"),
        ([[]], "no symbols"),
    ],
)
def test_refuses_workbooks(read, sheets, message):
    with pytest.raises(PaytableError, match=message):
        read(workbook(*sheets))


def test_refuses_a_workbook_that_unpacks_too_large(read):
    book = edited(workbook([["a"]]), b"<sheetData>", b"<sheetData>" + b" " * 51 * 1024**2)
    with pytest.raises(PaytableError, match="50 MB unpacked"):
        read(book)


@pytest.mark.parametrize("cell", [b'<c r="XFD%d" s="0"/>', b'<c s="0" r="XFD%d" t="n"></c>'])
def test_reads_a_workbook_with_formatted_but_empty_cells(read, warned, cell):
    rows = b"".join(b'<row r="%d">%s</row>' % (n, cell % n) for n in [*range(3, 9999), 1_048_576])
    book = edited(workbook([["a", "b"], ["b", "a"]]), b"</sheetData>", rows + b"</sheetData>")
    assert (read(book), warned) == ([["a", "b"], ["b", "a"]], [])


def test_an_empty_cell_still_counts_for_a_neighbour_that_states_no_place(read):
    row = b'<row r="3"><c r="A3" s="0"/><c><v>7</v></c></row></sheetData>'
    book = edited(workbook([["a", "b"], ["b", "a"]]), b"</sheetData>", row)
    assert read(book) == [["a", "b"], ["b", "a", "7"]]


def test_refuses_a_workbook_with_an_endless_number(read):
    with pytest.raises(PaytableError, match="4,300 digits"):
        read(edited(workbook([[7]]), b"<v>7</v>", b"<v>%s</v>" % (b"7" * 10**7)))


def test_refuses_a_workbook_with_distant_cells(read):
    cell = b'<row r="%d"><c r="XFD%d"><v>1</v></c></row>'
    rows = b"".join(cell % (n, n) for n in range(2, 1000))
    with pytest.raises(PaytableError, match="too large"):
        read(edited(workbook([["a"]]), b"</sheetData>", rows + b"</sheetData>"))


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


@st.composite
def written_tables(draw):
    """Clean reels, their symbols, and the same reels as someone might have saved them."""

    def pick(*choices):
        return draw(st.sampled_from(choices))

    known = pick(["café", "Double Bar", "7", "H1", "H2"], ["20", "21", "22", "30"])
    strip = st.lists(st.sampled_from(known), min_size=1, max_size=8)
    reels = draw(st.lists(strip, min_size=2, max_size=5).filter(lambda r: len(r[0]) > 4))
    kind = pick("text", "text", "text", "json", "xlsx")
    encoding = pick("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
    spellings = [str, str.upper, " {}\u00a0".format]
    if encoding != "cp1252":
        spellings.append(lambda name: unicodedata.normalize("NFD", name) + "\u200b")
    spell, number = pick(*spellings), pick(str, int, float)
    written = [[number(n) if n.isdigit() else spell(n) for n in reel] for reel in reels]
    if kind == "json":
        records = [{f"R{n}": s for n, s in enumerate(row, 1)} for row in zip_longest(*written)]
        document = pick(written, {"reels": written}, records)
        return reels, known, json.dumps(document, ensure_ascii=False).encode(encoding)
    rows = [list(row) for row in zip_longest(*written, fillvalue=pick(None, -1, " "))]
    label = pick(None, "R{}", "Reel {}", "reel_{}")
    header = [[label.format(n + 1) for n in range(len(reels))]] if label else []
    if (start := pick(None, 0, 1)) is not None:
        rows = [[stop, *row] for stop, row in enumerate(rows, start)]
        header = [[pick("Stop", "#", None), *row] for row in header]
    lengths = [*["Total"] * (start is not None), *map(len, reels)]
    rows += pick([], [[], lengths])
    rows = pick([], [["Base game"]], [["Strips"], [], ["# Draft 2"]]) + header + rows
    if kind == "xlsx":
        return reels, known, workbook(rows)
    separator, line_end = pick(*",;\t"), pick("\n", "\r\n", "\r")
    stream = io.StringIO()
    stream.write(pick("", f"sep={separator}{line_end}"))
    quoting = pick(csv.QUOTE_MINIMAL, csv.QUOTE_ALL)
    csv.writer(stream, delimiter=separator, lineterminator=line_end, quoting=quoting).writerows(
        rows
    )
    return reels, known, stream.getvalue().encode(encoding)


@settings(max_examples=150)
@given(written_tables())
def test_any_accepted_form_reads_as_the_clean_table(read, table):
    reels, known, content = table
    assert read(content, known) == reels


FRAGMENTS = [*'a1207,,;\t\n\n\n"[]{}# \0', "-1", "R1", "R2", "Reel 1", "Stop", "sep=", "Notes"]
FRAGMENTS += ["Total", "\n\n", '[{"R1":', '"symbol":', '"reel":', '"a"', "},{", "}]", "null"]


@settings(max_examples=200)
@given(
    st.binary() | st.lists(st.sampled_from(FRAGMENTS)).map("".join),
    st.sampled_from([".csv", ".csv", ".json", ".xlsx"]),
)
def test_arbitrary_bytes_give_reels_or_a_paytable_error(read, content, suffix):
    with suppress(PaytableError):
        reels = read(content, "a 1", suffix)
        assert reels and all(reel and all(reel) for reel in reels)


def test_a_damaged_workbook_gives_its_reels_or_a_paytable_error(read):
    book = workbook([["R1"], ["a"]])
    for at in range(0, len(book), 97):
        with suppress(PaytableError):
            assert read(book[:at] + b"\xff" + book[at + 1 :], suffix=".xlsx") == [["a"]]
