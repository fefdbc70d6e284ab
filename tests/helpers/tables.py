"""Workbooks for the tests of strip tables, and what is wrong with a table."""

import io
import re
import zipfile

import openpyxl
import pytest
from openpyxl.chart import BarChart

from luckyqt.engine.errors import PaytableError

BASE = [["Reel 1", "Reel 2"], ["a", "b"], ["b", "a"], ["a", "a"]]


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


def numbered_sheets(*sheets):
    return workbook({f"S{number}": rows for number, rows in enumerate(sheets, 1)})


def edited(book, pattern, replacement, sheet=1):
    stream = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(book)) as old,
        zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as new,
    ):
        for name in old.namelist():
            part = old.read(name)
            if name == f"xl/worksheets/sheet{sheet}.xml":
                part, count = re.subn(pattern, lambda _: replacement, part, count=1)
                assert count
            new.writestr(name, part)
    return stream.getvalue()


def problem(read, content, **keys):
    with pytest.raises(PaytableError) as caught:
        read(content, **keys)
    [found] = caught.value.problems
    return found
