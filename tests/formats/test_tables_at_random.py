"""Any accepted layout reads as the clean table, and no bytes give a crash."""

import csv
import io
import json
import unicodedata
from contextlib import suppress
from itertools import zip_longest

from hypothesis import given, settings
from hypothesis import strategies as st

from helpers.tables import BASE, numbered_sheets, workbook
from luckyqt.engine.errors import PaytableError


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
        return reels, known, numbered_sheets(rows)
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


WEIGHT_FRAGMENTS = [
    *'a1207,,,;//////"[]{} ',
    "-1",
    "R1",
    "Weight 1",
    "Weight",
    "Stop",
    "Total",
    "sep=",
]
WEIGHT_FRAGMENTS += ['[{"R1":', '"weight":', '"reel":', "},{", "}]", "null", "[[", "]]"]


@settings(max_examples=300)
@given(
    st.lists(st.sampled_from(WEIGHT_FRAGMENTS)).map("".join),
    st.sampled_from([None, None, "B2:C4", "A:B"]),
)
def test_arbitrary_text_gives_a_table_or_a_paytable_error(strips, weights, text, cells):
    with suppress(PaytableError):
        reels = weights(text, range=cells)
        assert reels and all(reel and min(reel) >= 0 for reel in reels)
    with suppress(PaytableError):
        reels = strips(text, range=cells)
        assert reels and all(reel and all(reel) for reel in reels)
