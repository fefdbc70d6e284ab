"""CSV and TSV text to rows of cells, and JSON to a list of cells for each reel."""

import csv
import io
import json
import re

from luckyqt.engine.errors import PaytableError
from luckyqt.engine.limits import MAX_REELS, MAX_STOPS
from luckyqt.formats.strips.cells import (
    Row,
    TableCell,
    add_row,
    cell_name,
    too_many_reels,
    too_many_stops,
)
from luckyqt.formats.strips.spelling import KnownNames, fold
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
        for fields in reader:
            cells = (
                (column, TableCell(cell_name(column, line), field, known))
                for column, field in enumerate(fields)
                if field
            )
            add_row(rows, line, cells)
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


def read_json(text: str, known: KnownNames) -> list[list[TableCell]]:
    try:
        # Numbers stay as written, since they are names here.
        document = json.loads(
            text, parse_int=str, parse_float=str, parse_constant=str, object_pairs_hook=_only_reels
        )
    except json.JSONDecodeError as error:
        raise PaytableError(
            tr(
                "line {line}, column {column}: this is not valid JSON ({cause}). "
                "JSON needs double quotes, and allows no comments or comma after the last item.",
                line=error.lineno,
                column=error.colno,
                cause=error.msg,
            )
        ) from error
    except RecursionError as error:
        raise PaytableError(tr("the JSON is nested too deeply.")) from error
    reels = document.get("reels") if isinstance(document, dict) else document
    if not isinstance(reels, list) or not reels:
        raise PaytableError(
            tr(
                "the JSON must hold a list of symbols for each reel, like {example}.",
                example='{"reels": [["bell", "bar"], ["bar", "bell"]]}',
            )
        )
    if len(reels) > MAX_REELS:
        raise too_many_reels(TableCell(f"reels[{MAX_REELS}]"))
    return [_json_reel(f"reels[{index}]", reel, known) for index, reel in enumerate(reels)]


def _only_reels(pairs: list[tuple[str, object]]) -> dict[str, object]:
    values = [value for key, value in pairs if fold(key) == "reels"]
    if len(values) > 1:
        raise PaytableError(tr("the key “reels” appears more than once. Keep one."))
    return {"reels": values[0]} if values else {}


def _json_reel(place: str, reel: object, known: KnownNames) -> list[TableCell]:
    if not isinstance(reel, list) or not reel:
        raise PaytableError(tr("{place}: must be a list of one or more symbols.", place=place))
    if len(reel) > MAX_STOPS:
        raise too_many_stops(TableCell(place))
    cells = []
    for stop, value in enumerate(reel):
        cell = TableCell(f"{place}[{stop}]", value if isinstance(value, str) else "", known)
        if not isinstance(value, str | None):
            raise cell.error(tr("must be a symbol’s name in quotes, or a number."))
        cells.append(cell)
    return cells
