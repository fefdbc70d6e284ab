"""Strips as the bytes of a CSV, XLSX or JSON table that reads back as the very same strips."""

import csv
import io
import json
import re
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import chain, zip_longest
from pathlib import Path
from tempfile import TemporaryDirectory
from unicodedata import normalize

from luckyqt.engine.errors import LuckyQtError, PaytableError
from luckyqt.formats.strips import read_strips
from luckyqt.formats.strips.spelling import KnownNames, fold
from luckyqt.language import printable, tr
from luckyqt.storage.files import cannot_write

Strips = Sequence[Sequence[str]]

# A spreadsheet that is set to other separators starts a cell after each of them, quoted or not.
_FORMULA = re.compile(r'(?:^|[,;\t\r\n])[\s"]*[-+=@]')
_HARMLESS = re.compile(r"[-+]+|[-+][0-9]+(?:[.,][0-9]+)?")
# Unquoted, these would pass for separators, for padding, or for the start of JSON or Markdown.
_NEEDS_QUOTES = re.compile(r"[;|\t]|^[ \[{`]")
_HEADINGS = ("Reel", "Strip", "Column")


def strips_table(strips: Strips, known: Collection[str], path: Path) -> bytes:
    """What to write at `path`, in the format of its suffix. Else says what would work.

    `known` holds the names that the paytable mentions, as for `read_strips`.
    """
    suffix = path.suffix.lower()
    if suffix not in _FORMATS:
        raise LuckyQtError(tr("{path} has to end in .csv, .xlsx or .json.", path=path))
    try:
        return _checked(strips, known, suffix)
    except PaytableError as error:
        lines = (
            tr("{path} cannot hold these strips, so nothing was written.", path=path),
            str(error),
            _advice(strips, known),
        )
        raise LuckyQtError(" ".join(lines)) from error
    except OSError as error:
        raise cannot_write(path, error) from error


def _checked(strips: Strips, known: Collection[str], suffix: str) -> bytes:
    """The reader tells titles, totals and padding from stops by evidence, so only it can judge."""
    content = _FORMATS[suffix](strips, known)
    with TemporaryDirectory() as folder:
        trial = Path(folder, "strips" + suffix)
        trial.write_bytes(content)
        try:
            read = read_strips(trial, known, lambda warning: None)
        except PaytableError as error:
            cause = tr("Reading it back would fail with “{cause}”", cause=error)
            raise PaytableError(cause) from error
    if difference := next(_differences(strips, read), None):
        raise PaytableError(difference)
    return content


def _differences(strips: Strips, read: Strips) -> Iterator[str]:
    if len(read) != len(strips):
        yield tr("A reel would be taken for an index or for notes, and be left out.")
    for reel, (strip, back) in enumerate(zip(strips, read, strict=False)):
        for stop, (name, other) in enumerate(zip_longest(strip, back)):
            if name == other:
                continue
            place = f"reels[{reel}][{stop}]"
            if name is None or len(back) > len(strip):
                yield tr("{place}: “{name}” would be added.", place=place, name=other[:40])
            elif len(back) < len(strip):
                yield tr(
                    "{place}: “{name}” would be taken for a heading, a total or padding.",
                    place=place,
                    name=name[:40],
                )
            else:
                yield tr(
                    "{place}: “{name}” would be read back as “{other}”.",
                    place=place,
                    name=name[:40],
                    other=other[:40],
                )


def _advice(strips: Strips, known: Collection[str]) -> str:
    if suffix := _format_that_holds(strips, known):
        return tr("A {suffix} file can hold them.", suffix=suffix)
    unnamed = [name for name in _names(strips) if name not in known]
    if unnamed and (suffix := _format_that_holds(strips, [*known, *unnamed])):
        return tr(
            "A {suffix} file can hold them once these are listed under [symbols]: {names}.",
            suffix=suffix,
            names=", ".join(f"“{name[:40]}”" for name in unnamed),
        )
    return tr("No other format can hold them either. Give the symbols plainer names.")


def _format_that_holds(strips: Strips, known: Collection[str]) -> str | None:
    for suffix in _FORMATS:
        try:
            _checked(strips, known, suffix)
        except (PaytableError, OSError):
            continue
        return suffix
    return None


def _names(strips: Strips) -> list[str]:
    return [*dict.fromkeys(chain.from_iterable(strips))]


def _json(strips: Strips, known: Collection[str]) -> bytes:
    reels = ",\n".join(f"  {json.dumps(strip, ensure_ascii=False)}" for strip in strips)
    return f'{{"reels": [\n{reels}\n]}}\n'.encode(errors="backslashreplace")


def _csv(strips: Strips, known: Collection[str]) -> bytes:
    names = _names(strips)
    for name in names:
        # The usual guard, an apostrophe in front, would make it another symbol.
        if _FORMULA.search(normalize("NFKC", name)) and not _HARMLESS.fullmatch(name):
            raise PaytableError(
                tr("A spreadsheet could run the symbol “{name}” as a formula.", name=name[:40])
            )
    text, quoted = io.StringIO(), any(map(_NEEDS_QUOTES.search, names))
    writer = csv.writer(text, quoting=csv.QUOTE_ALL if quoted else csv.QUOTE_MINIMAL)
    writer.writerows(zip_longest(*strips))
    # No byte-order mark, as another engine would take it for a part of the first symbol.
    return text.getvalue().encode(errors="replace")


def _xlsx(strips: Strips, known: Collection[str]) -> bytes:
    from openpyxl import Workbook

    for name in _names(strips):
        if printable(name) != name:
            raise PaytableError(
                tr("The symbol “{name}” has a character that no workbook allows.", name=name[:40])
            )
    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title, sheet.freeze_panes = "Strips", "A2"
    # Untranslated, as the reader has to know them. It would take a symbol's name for a stop.
    taken = KnownNames(known)
    word = next((word for word in _HEADINGS if fold(f"{word} 1") not in taken), _HEADINGS[0])
    for column, strip in enumerate(strips, 1):
        for row, name in enumerate([f"{word} {column}", *strip], 1):
            cell = sheet.cell(row, column, name)
            # Text, even if it starts with "=", and still text once the cell has been edited.
            cell.data_type, cell.number_format = "s", "@"
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


# In the order in which they are advised: JSON holds the most.
_FORMATS: dict[str, Callable[[Strips, Collection[str]], bytes]] = {
    ".json": _json,
    ".xlsx": _xlsx,
    ".csv": _csv,
}
