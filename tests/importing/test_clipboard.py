import pytest
from hypothesis import given
from hypothesis import strategies as st

from luckyqt.formats.importing import cells_of_text, text_of_cells


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        ("", []),
        ("a", [["a"]]),
        ("a\tb\r\n\tc\r\n", [["a", "b"], ["", "c"]]),
        ("a\t\n\nb\t", [["a", ""], [""], ["b", ""]]),
        ('"two\nlines"\t"a ""b"""\n', [["two\nlines", 'a "b"']]),
        ('"big" win\t"open\nb\t"c"', [['"big" win', '"open'], ["b", '"c"']]),
        ("=1+1\t'=1+1\t'tis", [["=1+1", "=1+1", "'tis"]]),
    ],
)
def test_text_is_split_as_spreadsheets_write_it(text, cells):
    assert cells_of_text(text) == cells


def test_what_a_spreadsheet_would_run_or_change_is_marked_as_text():
    cells = ["=1+1", " @x", "007", "8-9", "bell", "2x", 7, "-", "-1"]
    assert text_of_cells([cells]) == "'=1+1\t' @x\t'007\t'8-9\tbell\t2x\t7\t-\t-1\n"


@given(st.lists(st.lists(st.text("a01'\"=-\t\n\r é"), min_size=1, max_size=4), max_size=4))
def test_cells_come_back_unchanged(rows):
    assert cells_of_text(text_of_cells(rows)) == rows
