"""CSV and TSV text to rows of cells."""

import csv
import io
import re

from luckyqt.engine.errors import PaytableError
from luckyqt.formats.strips.cells import (
    Row,
    TableCell,
    add_row,
    cell_name,
)
from luckyqt.formats.strips.spelling import KnownNames
from luckyqt.language import tr

# In order of preference: a name is likelier to hold a comma than a tab.
SEPARATORS = "\t;,|"
_SEPARATOR_LINE = re.compile(r'\s*"?sep=([^"\n])"?[,;\t ]*$', re.IGNORECASE | re.MULTILINE)
_QUOTED = re.compile(r'"[^"\n]*"')


def read_delimited(text: str, known: KnownNames) -> list[Row]:
    """Precondition: lines end in a line feed alone."""
    if stated := _SEPARATOR_LINE.match(text):
        separator = stated[1]
        text = "\n" * stated[0].count("\n") + text[stated.end() :]
    else:
        separator = _likeliest_separator(text)
    if separator != " ":
        # Strict reading catches an unclosed quote, but would also refuse spaces after a closed one.
        text = re.sub(rf'" +(?={re.escape(separator)}|$)', '"', text, flags=re.MULTILINE)
    rows: list[Row] = []
    line = 1
    try:
        reader = csv.reader(
            io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True
        )
        # A cell may hold line breaks, so rows are numbered as a spreadsheet would, not by line.
        for number, fields in enumerate(reader, 1):
            cells = (
                (column, TableCell(cell_name(column, number), field, known))
                for column, field in enumerate(fields)
                if field
            )
            add_row(rows, number, cells)
            line = reader.line_num + 1
    except (csv.Error, ValueError) as error:
        raise PaytableError(
            tr(
                "line {line}: cannot be split into cells ({cause}). Check its quotation marks.",
                line=line,
                cause=error,
            )
        ) from error
    return rows


def _likeliest_separator(text: str) -> str:
    """The one on most lines. `csv.Sniffer` is misled by titles and by rows of unequal length."""
    lines = _QUOTED.sub("", text).split("\n")
    found = [separator for separator in SEPARATORS if separator in text]
    return max(found, key=lambda mark: sum(mark in line for line in lines), default=",")
