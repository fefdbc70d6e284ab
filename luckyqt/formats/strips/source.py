"""From a file and its keys to the rows of the table that they name."""

import re
from collections.abc import Container
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from luckyqt.engine.errors import PaytableError, problems_of
from luckyqt.formats.files import decode_as, decode_text, read_bytes
from luckyqt.formats.strips.area import WHOLE_SHEET, Area, parse_range
from luckyqt.formats.strips.cells import Oversized, Row
from luckyqt.formats.strips.files.text import read_delimited
from luckyqt.formats.strips.files.workbook import read_workbook
from luckyqt.formats.strips.keys import TableKeys, example, key_error, with_advice
from luckyqt.formats.strips.sheets import SheetName, only_table
from luckyqt.formats.strips.spelling import fold
from luckyqt.language import tr

_ZIP_MARK = b"PK\x03\x04"
_OLD_EXCEL_MARK = b"\xd0\xcf\x11\xe0"
_JSON_START = re.compile(r'\s*(\{\s*"|\[\s*[\[{])')
_CODE_FENCE = re.compile(r"^```\w* *$", re.MULTILINE)
_LONGEST_SHEET_NAME = 31


class Grid(NamedTuple):
    rows: list[Row]
    keys: TableKeys
    """Those that lead to it, for the examples in messages."""
    below: Row | None = None
    """The row directly below its range."""
    is_selection: bool = False
    """Whether it was picked in a window, where advice on keys is of no use."""


def read_source(path: Path, keys: TableKeys | None, known: Container[str]) -> Grid | str:
    """The table's rows, or its text if it is JSON."""
    keys = keys or TableKeys(path.name)
    sheet, area = _place(keys)
    data = table_bytes(path)
    try:
        if is_workbook(path, data):
            return _from_workbook(data, keys, sheet, area, known)
        text = plain_lines(_decoded(data, keys))
        is_json = holds_json(path, text)
        if is_json and keys.range is not None:
            raise key_error("range", tr("JSON has no cells to choose from. Remove this key."))
        _check_no_sheet(sheet, path)
        return text if is_json else _grid(read_delimited(text, known, area), keys, area)
    except Oversized as error:
        if keys.range is not None and error.sheet is None:
            raise
        raise with_advice(error, _how_to_narrow(keys, error.sheet)) from error


def table_bytes(path: Path) -> bytes:
    data = read_bytes(path)
    if not data:
        raise PaytableError(tr("the file is empty."))
    if data.startswith(_OLD_EXCEL_MARK):
        raise PaytableError(
            tr("it is an old or password-protected workbook. Save it as plain XLSX or CSV.")
        )
    return data


def is_workbook(path: Path, data: bytes) -> bool:
    return data.startswith(_ZIP_MARK) or path.suffix.lower() == ".xlsx"


def holds_json(path: Path, text: str) -> bool:
    return path.suffix.lower() == ".json" or bool(_JSON_START.match(text))


def plain_lines(text: str) -> str:
    return _CODE_FENCE.sub("", re.sub(r"\r\r\n|\r\n?", "\n", text))


def _place(keys: TableKeys) -> tuple[SheetName | None, Area]:
    in_range, area = (None, WHOLE_SHEET) if keys.range is None else parse_range(keys.range)
    if keys.sheet is None:
        return None if in_range is None else SheetName(in_range, "range"), area
    if in_range is not None and fold(in_range) != fold(keys.sheet):
        cause = tr(
            "it is on the sheet “{one}”, but the key “sheet” says “{other}”. Keep one of them.",
            one=in_range[:60],
            other=keys.sheet[:60],
        )
        raise key_error("range", cause)
    return SheetName(keys.sheet, "sheet"), area


def _from_workbook(
    data: bytes, keys: TableKeys, sheet: SheetName | None, area: Area, known: Container[str]
) -> Grid:
    if keys.encoding is not None:
        raise key_error("encoding", tr("a workbook has no encoding to choose. Remove this key."))
    sheets = read_workbook(data, known, sheet, area)
    tables = {name: rows for name, rows in sheets.items() if rows and rows[0].number <= area.bottom}
    if sheet and not tables and keys.range is None:
        raise key_error("sheet", tr("the sheet “{name}” is empty.", name=next(iter(sheets))))
    name = only_table(tables, keys)
    if name is None:
        return _grid([], keys, area)
    return _grid(
        tables[name], replace(keys, sheet=name) if sheet or len(sheets) > 1 else keys, area
    )


def _decoded(data: bytes, keys: TableKeys) -> str:
    try:
        return decode_text(data) if keys.encoding is None else decode_as(data, keys.encoding)
    except PaytableError as error:
        if keys.encoding is not None:
            raise key_error("encoding", problems_of(error)[0].cause) from error
        advice = tr(
            "Or, with format = 2, name its encoding, as in {example}",
            example=example(keys, encoding="shift_jis"),
        )
        raise with_advice(error, advice) from error


def _check_no_sheet(sheet: SheetName | None, path: Path) -> None:
    if sheet is None:
        return
    if sheet.key == "sheet":
        raise key_error("sheet", tr("only a workbook has sheets. Remove this key."))
    # A spreadsheet shows a CSV file as one sheet, named after the file.
    if fold(sheet.name) not in (fold(path.stem), fold(path.stem[:_LONGEST_SHEET_NAME])):
        raise key_error(
            "range",
            tr("only a workbook has sheets. Leave “{name}” out of it.", name=sheet.name[:60]),
        )


def _grid(rows: list[Row], keys: TableKeys, area: Area) -> Grid:
    below = rows.pop() if rows and rows[-1].number > area.bottom else None
    if not rows and keys.range is not None:
        raise key_error("range", tr("the cells {range} are all empty.", range=keys.range[:60]))
    return Grid(rows, keys, below)


def _how_to_narrow(keys: TableKeys, sheet: str | None) -> str:
    if sheet is None:
        return tr(
            "If the table is only a part of that, name its cells with format = 2, as in {example}",
            example=example(keys, range="B2:F60"),
        )
    return tr(
        "That is on the sheet “{name}”. With format = 2, name the table’s sheet and cells, as in "
        "{example}",
        name=sheet,
        example=example(keys, sheet="Base", range=keys.range or "B2:F60"),
    )
