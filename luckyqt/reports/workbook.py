"""The PAR sheet as an XLSX workbook, with a sheet for each table."""

import io
import re

from openpyxl import Workbook
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.properties import PageSetupProperties
from openpyxl.worksheet.worksheet import Worksheet

from luckyqt.engine.paytable import Paytable
from luckyqt.language import printable, tr
from luckyqt.odds.figures import Odds
from luckyqt.reports.entries import Entry, Number
from luckyqt.reports.tables import ReportTable, all_tables, method_note

_LARGEST_EXACT_NUMBER = 2**53
_HEADER_ROW = 4
_WIDEST_COLUMN = 70
_LONGEST_SHEET_NAME = 31
_NOT_IN_SHEET_NAMES = re.compile(r"[\\/*?:\[\]]")
_TITLE_FONT = Font("Calibri", 14, bold=True)
_HEADING_FONT = Font("Calibri", 11, bold=True, color="FFFFFF")
_LEFT, _RIGHT = Alignment(horizontal="left"), Alignment(horizontal="right")


def workbook(paytable: Paytable, odds: Odds) -> bytes:
    book = Workbook()
    book.remove(book.worksheets[0])
    for table in all_tables(paytable, odds):
        sheet = book.create_sheet(_NOT_IN_SHEET_NAMES.sub(" ", table.title)[:_LONGEST_SHEET_NAME])
        _put(sheet, 1, 1, f"{paytable.name}: {table.title}")
        _put(sheet, 2, 1, method_note(odds))
        sheet.cell(1, 1).font = _TITLE_FONT
        sheet.freeze_panes = f"A{_HEADER_ROW + 1}"
        _print_one_page_wide(sheet)
        for index, (entries, alignment) in enumerate(_columns(table), 1):
            _put_column(sheet, index, entries, alignment)
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


def _print_one_page_wide(sheet: Worksheet) -> None:
    sheet.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)
    sheet.page_setup.fitToHeight = 0
    sheet.print_title_rows = f"{_HEADER_ROW}:{_HEADER_ROW}"


def _columns(table: ReportTable) -> list[tuple[list[Entry], Alignment]]:
    """Intervals get a column of their own, so that estimates can stay numbers."""
    columns: list[tuple[list[Entry], Alignment]] = []
    for index, heading in enumerate(table.header):
        entries = [row[index] for row in table.rows]
        columns.append(([heading, *entries], _RIGHT if table.is_numeric(index) else _LEFT))
        intervals = [entry.interval if isinstance(entry, Number) else "" for entry in entries]
        if any(intervals):
            columns.append(([tr("95% interval"), *intervals], _RIGHT))
    return columns


def _put_column(sheet: Worksheet, column: int, entries: list[Entry], alignment: Alignment) -> None:
    for row, entry in enumerate(entries, _HEADER_ROW):
        _put(sheet, row, column, entry)
        sheet.cell(row, column).alignment = alignment
    heading = sheet.cell(_HEADER_ROW, column)
    heading.font, heading.fill = _HEADING_FONT, PatternFill("solid", "5C0F22")
    longest = max(len(entry.text if isinstance(entry, Number) else entry) for entry in entries)
    sheet.column_dimensions[get_column_letter(column)].width = min(longest + 4, _WIDEST_COLUMN)


def _put(sheet: Worksheet, row: int, column: int, entry: Entry) -> None:
    if isinstance(entry, Number):
        if isinstance(entry.value, float) or entry.value <= _LARGEST_EXACT_NUMBER:
            sheet.cell(row, column, entry.value).number_format = entry.format
            return
        entry = str(entry.value)
    # openpyxl would take a text that starts with "=" for a formula.
    sheet.cell(row, column, printable(entry)).data_type = "s"
