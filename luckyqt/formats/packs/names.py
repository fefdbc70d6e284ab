"""The names that files in a pack may have: those that mean one and the same file everywhere."""

import posixpath
import re
import unicodedata
from collections.abc import Iterable, Mapping
from pathlib import PurePosixPath, PureWindowsPath

from luckyqt.engine.errors import PaytableError
from luckyqt.formats.file_keys import pictures_named, tables_named
from luckyqt.language import tr

_LONGEST_NAME = 240
_DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\..*)?", re.I)
_NOT_ON_WINDOWS = re.compile(r'[\x00-\x1f<>:"|?*]|[. ]$')
_CODE = (".py", ".pyc", ".pyd", ".pyo", ".pyw", ".pth", ".so", ".dll", ".dylib")


def safe_name(name: str) -> str:
    """With forward slashes. It is refused if it leads out of its folder, or could on any system."""
    path, shown = PureWindowsPath(name), name[:_LONGEST_NAME]
    if path.anchor or ".." in path.parts:
        raise PaytableError(tr("“{name}” is outside the paytable’s folder.", name=shown))
    is_odd = any(_DEVICE.fullmatch(part) or _NOT_ON_WINDOWS.search(part) for part in path.parts)
    if is_odd or not path.parts or len(name.encode(errors="replace")) > _LONGEST_NAME:
        raise PaytableError(
            tr("“{name}” is not a name that a file can have on every system.", name=shown)
        )
    return path.as_posix()


def data_name(name: str) -> str:
    """As `safe_name`, for a file that will be written. Python must never be able to import it."""
    if (safe := safe_name(name)).casefold().endswith(_CODE):
        raise PaytableError(
            tr("“{name}” is named as a program is, and a machine can hold only data.", name=safe)
        )
    return safe


def folded(name: str) -> str:
    """The same for all the names that Windows or macOS takes for one file."""
    return unicodedata.normalize("NFC", name).casefold()


def refuse_twins(names: Iterable[str]) -> None:
    """Two files that would be one, or a file that would also be a folder."""
    names = list(names)
    taken = {folded(str(folder)) for name in names for folder in PurePosixPath(name).parents}
    for name in names:
        if folded(name) in taken:
            raise PaytableError(
                tr("two of its files are named “{name}”, if capitals are ignored.", name=name)
            )
        taken.add(folded(name))


def file_names_in(keys: Mapping[str, object]) -> list[str]:
    """Of a paytable's tables and art."""
    texts = (pictures_named(keys) | tables_named(keys)).values()
    return sorted({posixpath.normpath(text.replace("\\", "/")) for text in texts})


def file_stem(id: str) -> str:
    """For a file or folder that is named for a machine, whose id may be any text."""
    stem = re.sub(r"[^\w-]+", "-", id)[:40].strip("-_") or "machine"
    return f"{stem}-machine" if _DEVICE.fullmatch(stem) else stem
