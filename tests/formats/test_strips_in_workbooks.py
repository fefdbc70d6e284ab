import datetime
from contextlib import suppress

import pytest

from helpers.tables import edited, numbered_sheets
from luckyqt.engine.errors import PaytableError


def test_reads_the_one_sheet_of_strips_whatever_size_it_states(read):
    book = numbered_sheets([["R1", "R2"], [7.0, "a"], ["a", 7], [None, "a"]], [["Read me"]], [])
    book = edited(book, rb'<dimension ref="[^"]*"', b'<dimension ref="A1:A2"')
    assert read(book, suffix=".xlsx") == [["7", "a"], ["a", "7", "a"]]


@pytest.mark.parametrize(("result", "reel"), [(b"b", ["a", "b"]), (b"", ["a"])])
def test_reads_a_formulas_saved_result(read, result, reel):
    saved = b'<c r="A3" t="str"><f>B1</f><v>%s</v></c>' % result
    book = edited(numbered_sheets([["R1"], ["a"], ["=B1"]]), rb'<c r="A3".*?</c>', saved)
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
        read(numbered_sheets(*sheets))


def test_refuses_a_workbook_that_unpacks_too_large(read):
    book = edited(numbered_sheets([["a"]]), b"<sheetData>", b"<sheetData>" + b" " * 51 * 1024**2)
    with pytest.raises(PaytableError, match="50 MB unpacked"):
        read(book)


@pytest.mark.parametrize("cell", [b'<c r="XFD%d" s="0"/>', b'<c s="0" r="XFD%d" t="n"></c>'])
def test_reads_a_workbook_with_formatted_but_empty_cells(read, warned, cell):
    rows = b"".join(b'<row r="%d">%s</row>' % (n, cell % n) for n in [*range(3, 9999), 1_048_576])
    book = edited(
        numbered_sheets([["a", "b"], ["b", "a"]]), b"</sheetData>", rows + b"</sheetData>"
    )
    assert (read(book), warned) == ([["a", "b"], ["b", "a"]], [])


def test_an_empty_cell_still_counts_for_a_neighbour_that_states_no_place(read):
    row = b'<row r="3"><c r="A3" s="0"/><c><v>7</v></c></row></sheetData>'
    book = edited(numbered_sheets([["a", "b"], ["b", "a"]]), b"</sheetData>", row)
    assert read(book) == [["a", "b"], ["b", "a", "7"]]


def test_refuses_a_workbook_with_an_endless_number(read):
    with pytest.raises(PaytableError, match="4,300 digits"):
        read(edited(numbered_sheets([[7]]), b"<v>7</v>", b"<v>%s</v>" % (b"7" * 10**7)))


def test_refuses_a_workbook_with_distant_cells(read):
    cell = b'<row r="%d"><c r="XFD%d"><v>1</v></c></row>'
    rows = b"".join(cell % (n, n) for n in range(2, 1000))
    with pytest.raises(PaytableError, match="too large"):
        read(edited(numbered_sheets([["a"]]), b"</sheetData>", rows + b"</sheetData>"))


def test_a_damaged_workbook_gives_its_reels_or_a_paytable_error(read):
    book = numbered_sheets([["R1"], ["a"]])
    for at in range(0, len(book), 97):
        with suppress(PaytableError):
            assert read(book[:at] + b"\xff" + book[at + 1 :], suffix=".xlsx") == [["a"]]
