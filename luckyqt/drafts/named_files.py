"""The pictures and tables that a paytable names, as they go from one folder to another."""

import filecmp
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import NamedTuple

from luckyqt.engine.errors import KeyPath, PaytableError
from luckyqt.formats.art import MAX_MEGABYTES
from luckyqt.formats.files import path_inside, read_bytes
from luckyqt.formats.keys import Keys, table_at, value_at
from luckyqt.storage.files import cannot_write, replacing


class NamedFile(NamedTuple):
    key: KeyPath
    name: str
    file: Path
    is_picture: bool


def named_files(keys: Keys, folder: Path) -> Iterator[NamedFile]:
    """Whether they are there or not, but none that would be outside `folder`."""
    pictures: list[KeyPath] = [("symbols", name, "image") for name in table_at(keys, ("symbols",))]
    pictures.append(("theme", "backdrop"))
    tables = [
        (*table, key, *inner)
        for table in ((), ("free_spins",))
        for key in ("reels", "weights")
        for inner in ((), ("file",))
    ]
    for key in (*pictures, *tables, ("result_patterns",)):
        if isinstance(name := value_at(keys, key), str):
            with suppress(PaytableError):
                yield NamedFile(key, name, path_inside(folder, name), key in pictures)


def differ(one: Path, other: Path) -> bool:
    filecmp.clear_cache()  # It goes by times of day, which may be coarse.
    return not (one.is_file() and other.is_file() and filecmp.cmp(one, other, shallow=False))


def copy_file(source: Path, target: Path) -> None:
    data = read_bytes(source, MAX_MEGABYTES)
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise cannot_write(target, error) from error
    with replacing(target) as scratch:
        scratch.write_bytes(data)


def place_file(source: Path, folder: Path, name: str) -> str:
    """Copy it in as `name` or, if another file has that, under one like it, which is returned."""
    wanted = PurePosixPath(*PureWindowsPath(name).parts)
    for number in count(2):
        target = path_inside(folder, name)
        if not target.exists():
            copy_file(source, target)
        if not differ(source, target):
            break
        name = str(wanted.with_stem(f"{wanted.stem}-{number}"))
    return name
