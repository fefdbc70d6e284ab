"""The pictures and tables that a paytable names, as they go from one folder to another."""

import filecmp
import os
from collections.abc import Iterator
from contextlib import suppress
from itertools import count, filterfalse
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import NamedTuple

from luckyqt.engine.errors import KeyPath, PaytableError
from luckyqt.formats.art import MAX_MEGABYTES
from luckyqt.formats.file_keys import pictures_named, tables_named
from luckyqt.formats.files import path_inside, read_bytes
from luckyqt.formats.keys import Keys
from luckyqt.storage.files import cannot_write, replacing


class NamedFile(NamedTuple):
    key: KeyPath
    name: str
    file: Path
    is_picture: bool


def named_files(keys: Keys, folder: Path) -> Iterator[NamedFile]:
    """Whether they are there or not, but none that would be outside `folder`."""
    pictures = pictures_named(keys)
    for key, name in (pictures | tables_named(keys)).items():
        with suppress(PaytableError):
            yield NamedFile(key, name, path_inside(folder, name), key in pictures)


def is_there(file: Path) -> bool:
    """`Path.is_file` raises for a name that is too long."""
    return os.path.isfile(file)  # noqa: PTH113


def differ(one: Path, other: Path) -> bool:
    filecmp.clear_cache()  # It goes by times of day, which may be coarse.
    try:
        return not filecmp.cmp(one, other, shallow=False)
    except OSError:
        return True


def copy_file(source: Path, target: Path) -> None:
    data = read_bytes(source, MAX_MEGABYTES)
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise cannot_write(target, error) from error
    with replacing(target) as scratch:
        scratch.write_bytes(data)


def place_file(source: Path, name: str, *folders: Path) -> str:
    """Copy it into each as `name` or, if another file has that, as the name that is returned."""
    wanted = PurePosixPath(*PureWindowsPath(name).parts)
    for number in count(2):
        targets = [path_inside(folder, name) for folder in folders]
        if not any(os.path.lexists(target) and differ(source, target) for target in targets):
            break
        name = str(wanted.with_stem(f"{wanted.stem}-{number}"))
    for target in filterfalse(is_there, targets):
        copy_file(source, target)
    return name
