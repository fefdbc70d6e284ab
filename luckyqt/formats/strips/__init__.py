"""Tables of reel strips, as people keep them: CSV, TSV, XLSX and JSON.

A table goes through four stages, each of which refuses it rather than guess:

1. `text` or `workbook` splits the file into rows of `cells`.
2. `header` drops the titles and finds the header, if there is one, and `gaps` drops the totals.
3. `columns` picks the columns that are reels, and leaves out an index and notes.
4. `stops` drops the padding and checks that every other cell can be a symbol.

`json_table` has no need of 2. Throughout, `labels` says which words are headings,
and `spelling` which names are the same symbol.
"""

import re
from collections.abc import Collection
from pathlib import Path

from luckyqt.engine.errors import PaytableError
from luckyqt.formats.files import decode_text, read_bytes
from luckyqt.formats.strips.cells import TableCell
from luckyqt.formats.strips.columns import reel_columns, split_table
from luckyqt.formats.strips.gaps import Warn
from luckyqt.formats.strips.json_table import read_json
from luckyqt.formats.strips.spelling import KnownNames, respell
from luckyqt.formats.strips.stops import symbol_names
from luckyqt.formats.strips.text import read_delimited
from luckyqt.formats.strips.workbook import read_workbook
from luckyqt.language import tr

__all__ = ["read_strips", "respell"]

_ZIP_MARK = b"PK\x03\x04"
_OLD_EXCEL_MARK = b"\xd0\xcf\x11\xe0"
_JSON_START = re.compile(r'\s*(\{\s*"|\[\s*[\[{])')
_CODE_FENCE = re.compile(r"^```\w* *$", re.MULTILINE)


def read_strips(path: Path, known: Collection[str], warn: Warn) -> list[list[str]]:
    """The symbol names on each reel of the table at `path`.

    `known` holds the names that the paytable mentions. The strips may hold others too.
    Whatever the file holds, the only error is `PaytableError`, which leaves out the file's name.
    """
    names = KnownNames(known)
    reels = _read_cells(read_bytes(path), path.suffix.lower(), names, warn)
    return respell(symbol_names(reels, names), known)


def _read_cells(data: bytes, suffix: str, known: KnownNames, warn: Warn) -> list[list[TableCell]]:
    if not data:
        raise PaytableError(tr("the file is empty."))
    if data.startswith(_OLD_EXCEL_MARK):
        raise PaytableError(
            tr("it is an old or password-protected workbook. Save it as plain XLSX or CSV.")
        )
    if data.startswith(_ZIP_MARK) or suffix == ".xlsx":
        return reel_columns(*split_table(read_workbook(data, known), warn))
    text = _CODE_FENCE.sub("", re.sub(r"\r\r\n|\r\n?", "\n", decode_text(data)))
    if suffix == ".json" or _JSON_START.match(text):
        return read_json(text, known, warn)
    return reel_columns(*split_table(read_delimited(text, known), warn))
