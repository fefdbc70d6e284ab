"""Where things are stored, and the two ways in which a stored file is replaced safely."""

import filecmp
import os
import shutil
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from luckyqt.engine.errors import LuckyQtError
from luckyqt.language import tr


class StorageError(LuckyQtError):
    """Something could not be read from or written to the disk."""


def data_folder() -> Path:
    """The folder of all that is stored. It may not exist yet."""
    if home := os.environ.get("LUCKYQT_HOME"):
        return Path(home).expanduser().absolute()
    from platformdirs import user_data_path

    return user_data_path("LuckyQt", appauthor=False)


def stamp(path: Path) -> tuple[int, ...]:
    """What differs once a file has been changed, replaced or deleted."""
    try:
        status = path.stat()
    except OSError:
        return ()
    return status.st_mtime_ns, status.st_size, status.st_ino


def cannot_write(path: Path, error: OSError) -> StorageError:
    return StorageError(
        tr("Could not write {path}: {cause}.", path=path, cause=error.strerror or error)
    )


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch path to write. It becomes `path` only once it is whole."""
    with _scratch_for(path) as scratch:
        yield scratch
        _settle(scratch, path)


def write_csv(path: Path, header: Iterable[object], rows: Iterable[Iterable[object]]) -> None:
    import csv

    # The byte-order mark makes Excel read the file as UTF-8.
    with replacing(path) as scratch, scratch.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(header)
        writer.writerows(rows)


def copy_aside(
    path: Path, reason: str, copy: Callable[[Path, Path], object] = shutil.copyfile
) -> Path:
    """Keep a copy of `path` beside it, named for the `reason`, and return where.

    No earlier copy is overwritten, and one that is just the same is not made again.
    """
    kept = path.with_name(f"{path.name}.{reason}-{time.strftime('%Y%m%d-%H%M%S')}")
    with _scratch_for(kept) as scratch:
        copy(path, scratch)
        for earlier in path.parent.glob(f"{path.name}.{reason}-*"):
            if filecmp.cmp(earlier, scratch, shallow=False):
                return earlier
        names = (kept.with_name(f"{kept.name}-{n}") for n in count(1))
        kept = next(name for name in names if not name.exists())
        _settle(scratch, kept)
    return kept


@contextmanager
def _scratch_for(path: Path) -> Iterator[Path]:
    scratch = path.parent / f".{os.getpid()}-{path.name}"
    try:
        try:
            yield scratch
        finally:
            scratch.unlink(missing_ok=True)
    except OSError as error:
        raise cannot_write(path, error) from error


def _settle(scratch: Path, path: Path) -> None:
    with scratch.open("rb+") as file:
        os.fsync(file.fileno())
    with suppress(OSError):  # It may be new, or on a disk that has no permissions.
        shutil.copymode(path, scratch)
    scratch.replace(path)
