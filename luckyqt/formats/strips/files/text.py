"""CSV and TSV text to rows of cells."""

import csv
import re
from collections.abc import Container, Iterator

from luckyqt.engine.errors import PaytableError
from luckyqt.formats.strips.area import WHOLE_SHEET, Area
from luckyqt.formats.strips.cells import (
    AddRow,
    Row,
    TableCell,
    add_row,
    cell_name,
)
from luckyqt.language import tr

# In order of preference: a name is likelier to hold a comma than a tab.
SEPARATORS = "\t;,|"
_SEPARATOR_LINE = re.compile(r'\s*"?sep=([^"\n])"?[,;\t ]*$', re.IGNORECASE | re.MULTILINE)
_LINE = re.compile(r"[^\n]*\n|[^\n]+")
_SOUND_FIELD = re.compile(r' *"[^"]{0,1000}"|[^"]{0,1000}')
_QUOTED = re.compile(r'"[^"\n]*"')


def read_delimited(
    text: str, known: Container[str], area: Area, add: AddRow = add_row
) -> list[Row]:
    """The rows that `area` reaches. Precondition: lines end in a line feed alone."""
    if stated := _SEPARATOR_LINE.match(text):
        separator = stated[1]
        # Excel does not show this line, so it is no row.
        skipped, text = 1, "\n" * stated[0].count("\n") + text[stated.end() + 1 :]
    else:
        skipped, separator = 0, _likeliest_separator(text, area)
    if separator != " ":
        # Strict reading catches an unclosed quote, but would also refuse spaces after a closed one.
        text = re.sub(rf'" +(?={re.escape(separator)}|$)', '"', text, flags=re.MULTILINE)
    rows: list[Row] = []
    for number, fields in _records(text, separator, area, skipped):
        cells = (
            (column, TableCell(cell_name(column, number), field, known))
            for column, field in enumerate(fields)
            if field and area.reaches(column, number)
        )
        add(rows, number, cells, number <= area.bottom)
    return rows


def _records(
    text: str, separator: str, area: Area, skipped: int
) -> Iterator[tuple[int, list[str]]]:
    """A cell may hold line breaks, so rows are numbered as a spreadsheet would, not by line."""
    lines, line, number = _LINE.findall(text), 0, 0
    while line < len(lines) and number <= area.bottom:
        start = line
        rest = map(lines.__getitem__, range(start, len(lines)))
        try:
            reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
            for fields in reader:
                line, number = start + reader.line_num, number + 1
                yield number, fields
                if number > area.bottom:
                    return
        except (csv.Error, ValueError) as error:
            fields = lines[line].removesuffix("\n").split(separator)
            line, number = line + 1, number + 1
            if not _is_fault_outside(fields, number, area):
                raise PaytableError(
                    tr(
                        "line {line}: cannot be split into cells ({cause}). "
                        "Check its quotation marks.",
                        line=line + skipped,
                        cause=error,
                    )
                ) from error
            yield number, [field.strip(' "') for field in fields]


def _is_fault_outside(fields: list[str], number: int, area: Area) -> bool:
    """Whether a line that is not valid CSV still leaves no doubt of the cells in `area`."""
    if not area.top <= number <= area.bottom:
        return True
    before, inside = fields[: area.left], fields[area.left : area.right + 1]
    return (
        area != WHOLE_SHEET
        # An open quotation to the left may hide a separator, and so move the columns.
        and all(field.count('"') % 2 == 0 for field in before)
        and all(map(_SOUND_FIELD.fullmatch, inside))
    )


def _likeliest_separator(text: str, area: Area) -> str:
    """The one on most lines. `csv.Sniffer` is misled by titles and by rows of unequal length."""
    lines = _QUOTED.sub("", text).split("\n")[: area.bottom]
    found = [separator for separator in SEPARATORS if separator in text]
    return max(found, key=lambda mark: sum(mark in line for line in lines), default=",")
