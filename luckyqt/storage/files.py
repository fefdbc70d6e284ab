"""Where things are stored, and the two ways in which a stored file is replaced safely."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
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


def cannot_write(path: Path, error: OSError) -> StorageError:
    return StorageError(
        tr("Could not write {path}: {cause}.", path=path, cause=error.strerror or error)
    )


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch path to write. It becomes `path` only once it is whole."""
    scratch = path.parent / f".{os.getpid()}-{path.name}"
    try:
        try:
            yield scratch
            with scratch.open("rb+") as file:
                os.fsync(file.fileno())
            scratch.replace(path)
        finally:
            scratch.unlink(missing_ok=True)
    except OSError as error:
        raise cannot_write(path, error) from error


def copy_aside(path: Path) -> Path:
    """Keep a damaged file under a name that nothing uses, and return that."""
    stamp = time.strftime("%Y%m%d-%H%M%S")
    names = (path.with_name(f"{path.name}.damaged-{stamp}-{n}") for n in count(1))
    kept = next(name for name in names if not name.exists())
    with replacing(kept) as scratch:
        scratch.write_bytes(path.read_bytes())
    return kept
