"""Cells as the tab-separated text that spreadsheets copy and paste."""

import csv
import io
import re
from collections.abc import Iterable
from unicodedata import normalize

# Spreadsheets quote only a cell that needs it, so any other quotation mark is part of the text.
_CELL = re.compile(r'(?:"(?=[^"]*?(?:[\t\r\n]|""))((?:[^"]|"")*+)"|([^\t\r\n]*))(\t|\r\n?|\n|\Z)')
# What a spreadsheet would run as a formula, or turn into a date or another spelling of a number.
_NOT_KEPT = re.compile(r"['\s\"]*+(?:[-+=@]|0[0-9]+\s*$|[0-9]+(?:[-/.,:eE][0-9]+)+\s*$)")
_HARMLESS = re.compile(r"-|-[1-9][0-9]*")


def cells_of_text(text: str) -> list[list[str]]:
    rows: list[list[str]] = []
    starts_a_row = True
    for match in _CELL.finditer(text):
        quoted, bare, end = match.groups()
        if starts_a_row and not match[0]:
            break
        if starts_a_row:
            rows.append([])
        cell = bare if quoted is None else quoted.replace('""', '"')
        rows[-1].append(cell[1:] if cell.startswith("'") and _needs_a_mark(cell[1:]) else cell)
        starts_a_row = end != "\t"
    return rows


def text_of_cells(rows: Iterable[Iterable[object]]) -> str:
    """An apostrophe marks as text what a spreadsheet would not keep. `cells_of_text` removes it."""
    lines = []
    for row in rows:
        cells = [f"'{cell}" if _needs_a_mark(cell) else cell for cell in map(str, row)]
        line = io.StringIO()
        if cells != [""]:  # Which the writer would put in quotes.
            csv.writer(line, csv.excel_tab).writerow(cells)
        lines.append(line.getvalue().removesuffix("\r\n") + "\n")
    return "".join(lines)


def _needs_a_mark(cell: str) -> bool:
    return bool(_NOT_KEPT.match(normalize("NFKC", cell))) and not _HARMLESS.fullmatch(cell)
