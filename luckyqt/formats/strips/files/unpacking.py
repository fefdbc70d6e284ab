"""An XLSX file's parts, without what would make openpyxl slow or fail for nothing."""

import io
import re
import zipfile
from collections.abc import Mapping
from contextlib import closing
from typing import Any

from luckyqt.engine.errors import PaytableError
from luckyqt.formats.files import MAX_DIGITS, MAX_UNPACKED_BYTES
from luckyqt.formats.strips.area import WHOLE_SHEET, Area
from luckyqt.formats.strips.cells import column_number
from luckyqt.formats.strips.keys import key_error
from luckyqt.formats.strips.sheets import SheetName, find_sheet
from luckyqt.language import tr

# A cell or a row with only a colour or a border. If the next does not state its place, it stays.
_EMPTY = [
    re.compile(rb"<((?:\w+:)?%s)\s[^<>]*+(?:(?<=/)>|>\s*+</\1>)(?=\s*+<(?:/|\1[^<>]*\sr=))" % tag)
    for tag in (b"c", b"row")
]
_FILLED_CELL = re.compile(
    rb"""(?P<start><(?P<tag>(?:\w+:)?c)(?=\s)(?=[^<>]*?\sr=["'](?P<column>[A-Z]{1,3})"""
    rb"""(?P<row>[0-9]{1,9})["'])[^<>]*+(?<!/))>(?:[^<]++|<(?!/?(?P=tag)[\s>]))*+</(?P=tag)>"""
)
_LONG_NUMBER = re.compile(rb"(?<![0-9])([0-9]{%d})[0-9]+" % MAX_DIGITS)
# Such as print areas, which refer to sheets by position.
_DEFINED_NAME = re.compile(rb"<((?:\w+:)?definedName)\s[^<>]*+>[^<]*+</\1>")


def unpacked(data: bytes, sheet: SheetName | None, area: Area) -> io.BytesIO:
    """An uncompressed copy, so that a zip which understates its sizes cannot swell later."""
    parts = _parts(data)
    if sheet is not None or area != WHOLE_SHEET:
        parts = _narrowed(parts, sheet, area)
    return _zipped({name: _only_values(part) for name, part in parts.items()})


def sheet_names(data: bytes) -> list[str]:
    """Those with cells, and the hidden ones last."""
    sheets = _sheets(_parts(data))
    names = [name for name, (_, link) in sheets.items() if "chartsheet" not in link.Type]
    return sorted(names, key=lambda name: sheets[name][0].state != "visible")


def _parts(data: bytes) -> dict[str, bytes]:
    parts = {}
    with zipfile.ZipFile(io.BytesIO(data)) as packed:
        if sum(part.file_size for part in packed.infolist()) > MAX_UNPACKED_BYTES:
            raise PaytableError(tr("the workbook is over the limit of 50 MB unpacked."))
        for part in packed.infolist():
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile("XLSX allows no other compression")
            with packed.open(part) as stream:
                parts[part.filename] = stream.read(part.file_size)
    return parts


def _zipped(parts: Mapping[str, bytes]) -> io.BytesIO:
    with zipfile.ZipFile(copy := io.BytesIO(), "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    return copy


def _only_values(part: bytes) -> bytes:
    if _LONG_NUMBER.search(part):
        raise PaytableError(tr("a number is over the limit of {limit:,} digits.", limit=MAX_DIGITS))
    for empty in _EMPTY:
        part = empty.sub(b"", part)
    return part


def _narrowed(parts: dict[str, bytes], wanted: SheetName | None, area: Area) -> dict[str, bytes]:
    """Without other sheets and cells: openpyxl parses even those that it is not asked for."""
    # All sheets share one list of texts, so a long number there may be any sheet's.
    shared = {
        name: _LONG_NUMBER.sub(rb"\1", _DEFINED_NAME.sub(b"", part))
        for name, part in parts.items()
        if not name.startswith("xl/worksheets/")
    }
    sheets = _sheets(shared)
    chosen = [name for name, (sheet, _) in sheets.items() if sheet.state == "visible"]
    if wanted is not None:
        chosen = [find_sheet(wanted, sheets)]
        if "chartsheet" in sheets[chosen[0]][1].Type:
            raise key_error(wanted.key, tr("“{name}” is a chart, with no cells.", name=chosen[0]))
    for name, (_, link) in sheets.items():
        shared.pop(link.target, None)
        if name in chosen and "chartsheet" not in link.Type:
            shared[link.target] = _cropped(parts[link.target], area)
    return shared


def _sheets(parts: Mapping[str, bytes]) -> dict[str, tuple[Any, Any]]:
    """Each sheet's entry and the link to its part, without opening any."""
    from openpyxl.reader.excel import ExcelReader

    reader: Any = ExcelReader(_zipped(parts), read_only=True, keep_links=False)
    with closing(reader.archive):
        reader.read_manifest()
        reader.read_workbook()
        return {sheet.name: (sheet, link) for sheet, link in reader.parser.find_sheets()}


def _cropped(part: bytes, area: Area) -> bytes:
    def kept(cell: re.Match[bytes]) -> bytes:
        row = int(cell["row"])
        if area.reaches(column_number(cell["column"].decode()), row) and (
            row <= area.bottom or not _LONG_NUMBER.search(cell[0])
        ):
            return cell[0]
        return cell["start"] + b"/>"

    return part if area == WHOLE_SHEET else _FILLED_CELL.sub(kept, part)
