"""Reading the files that users write: within limits, and in whichever encoding they have."""

import codecs
import re
from math import inf
from pathlib import Path, PureWindowsPath

from charset_normalizer import CharsetMatch, from_bytes

from luckyqt.engine.errors import PaytableError, did_you_mean
from luckyqt.language import tr

MAX_UNPACKED_BYTES = 50 * 1024**2
MAX_DIGITS = 4_300

_ENCODINGS = ["utf_8", "cp1252", "utf_16", "utf_32", "utf_16_le", "utf_16_be"]
# What is left of a damaged file in a wider encoding, when it is read as Windows-1252.
_NOT_TEXT = re.compile("\0|^ï»¿")
# Python counts these as text encodings, but no program saves a table in them.
_NOT_FOR_FILES = {"idna", "punycode", "raw-unicode-escape", "undefined", "unicode-escape"}
_BYTE_ORDER_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


def read_bytes(path: Path, max_megabytes: int = 5) -> bytes:
    try:
        # Checked first, as opening a pipe would wait for ever.
        if not path.is_file():
            neighbours = [other.name for other in path.parent.glob("*")]
            raise PaytableError(tr("there is no such file.") + did_you_mean(path.name, neighbours))
        with path.open("rb") as file:
            data = file.read(max_megabytes * 1024**2 + 1)
    except OSError as error:
        raise PaytableError(tr("cannot be read: {cause}.", cause=error.strerror)) from error
    if len(data) > max_megabytes * 1024**2:
        raise PaytableError(tr("the file is over the limit of {limit} MB.", limit=max_megabytes))
    return data


def decode_text(data: bytes) -> str:
    """Text from UTF-8, UTF-16, UTF-32 or Windows-1252, without any byte-order mark."""
    found = from_bytes(data, cp_isolation=_ENCODINGS, threshold=inf, preemptive_behaviour=False)
    readings = [reading for match in found for reading in (match, *match.submatch)]
    text = str(min(readings, key=_oddness, default="\0"))
    if _NOT_TEXT.search(text):
        raise PaytableError(tr("it is not text in a known encoding. Save it as UTF-8."))
    return text.lstrip("\ufeff")


def decode_as(data: bytes, encoding: str) -> str:
    """Text in the encoding that the user named, without any byte-order mark."""
    name = encoding[:60]
    try:
        codec = codecs.lookup(encoding).name
        if codec in _NOT_FOR_FILES:
            raise LookupError(codec)
        text = data.decode(codec)
    except UnicodeDecodeError as error:
        raise PaytableError(
            tr(
                "line {line} is not text in “{name}” (byte {byte}: {cause}). Name the encoding "
                "that the file was saved in.",
                line=data.count(b"\n", 0, error.start) + 1,
                name=name,
                byte=f"0x{error.object[error.start]:02X}",
                cause=error.reason,
            )
        ) from error
    except (LookupError, ValueError) as error:
        raise PaytableError(
            tr(
                "“{name}” is not a known text encoding. Some are “utf-8”, “cp1251” and "
                "“shift_jis”.",
                name=name,
            )
        ) from error
    # Most old encodings take any bytes, so these would pass, as nonsense.
    if "\0" in text or (data.startswith(_BYTE_ORDER_MARKS) and not codec.startswith("utf")):
        raise PaytableError(
            tr(
                "the file is not text in “{name}”: it has the byte-order mark or the zero bytes "
                "of another encoding. Remove this key.",
                name=name,
            )
        )
    return text.lstrip("\ufeff")


def _oddness(reading: CharsetMatch) -> tuple[bool, bool, int]:
    """The library's own ranking is for prose, and takes some UTF-8 tables of symbols for UTF-16."""
    text = str(reading)
    beyond_ascii = len(text) - len(text.encode("ascii", "ignore"))
    return "\0" in text, reading.encoding.endswith(("_le", "_be")), beyond_ascii


def path_inside(folder: Path, name: str) -> Path:
    """The file that a paytable in `folder` names. It may not lead out, even by a link."""
    relative = PureWindowsPath(name)
    outside = PaytableError(tr("“{name}” is outside the paytable’s folder.", name=name))
    # Refused before it is resolved, as resolving a network path would contact its host.
    if relative.anchor:
        raise outside
    try:
        path = folder.joinpath(*relative.parts).resolve()
    except (OSError, ValueError, RuntimeError) as error:
        raise PaytableError(tr("“{name}” is not a usable path.", name=name)) from error
    if not path.is_relative_to(folder.resolve()):
        raise outside
    return path
