"""Reading the files that users write: within limits, and in whichever encoding they have."""

import codecs
from pathlib import Path, PureWindowsPath

from luckyqt.engine.errors import PaytableError, did_you_mean
from luckyqt.language import tr

MAX_FILE_BYTES = 5 * 1024**2
MAX_UNPACKED_BYTES = 50 * 1024**2

_MARKED_ENCODINGS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)


def read_bytes(path: Path) -> bytes:
    try:
        # Checked first, as opening a pipe would wait for ever.
        if not path.is_file():
            neighbours = [other.name for other in path.parent.glob("*")]
            raise PaytableError(tr("there is no such file.") + did_you_mean(path.name, neighbours))
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise PaytableError(tr("cannot be read: {cause}.", cause=error.strerror)) from error
    if len(data) > MAX_FILE_BYTES:
        raise PaytableError(tr("the file is over the limit of 5 MB."))
    return data


def decode_text(data: bytes) -> str:
    """Text from UTF-8, UTF-16, UTF-32 or Windows-1252, without any byte-order mark."""
    encodings = [name for mark, name in _MARKED_ENCODINGS if data.startswith(mark)][:1]
    if not encodings and b"\0" in data:
        encodings = ["utf-16-be" if data[::2].count(0) > data[1::2].count(0) else "utf-16-le"]
    for encoding in encodings or ["utf-8", "cp1252"]:
        try:
            return data.decode(encoding).lstrip("\ufeff")
        except UnicodeDecodeError:
            continue
    raise PaytableError(tr("it is not text in a known encoding. Save it as UTF-8."))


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
