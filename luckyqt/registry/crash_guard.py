"""Noticing that a plugin hung or crashed the last start.

While a plugin's code runs, a marker file holds its name. Copies of the program take turns, under
a lock, so a marker that one finds was left by a process that died or is stuck.
"""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from luckyqt.storage.files import data_folder

if TYPE_CHECKING:
    from filelock import BaseFileLock

_SECONDS_UNTIL_A_START_COUNTS_AS_HUNG = 10


def marker_folder() -> Path:
    return data_folder() / "starting"


@contextmanager
def taking_turns() -> Iterator[None]:
    """A turn may hold further turns."""
    lock = _lock(marker_folder())
    with ExitStack() as stack:
        try:
            marker_folder().mkdir(parents=True, exist_ok=True)
            stack.enter_context(lock)
        except OSError:  # A hung copy or a read-only disk must not stop us, or slow us twice.
            lock.timeout = 0
        yield


@cache
def _lock(folder: Path) -> "BaseFileLock":
    from filelock import FileLock

    return FileLock(folder / "lock", _SECONDS_UNTIL_A_START_COUNTS_AS_HUNG)


def suspects() -> dict[Path, str]:
    """Each marker that was left behind, with the plugin that it names."""
    with suppress(OSError, ValueError):
        return {path: path.read_text(encoding="utf-8") for path in marker_folder().glob("*.plugin")}
    return {}


@contextmanager
def watching(name: str) -> Iterator[None]:
    marker = marker_folder() / f"{os.urandom(6).hex()}.plugin"
    with suppress(OSError, ValueError):
        marker.write_text(name, encoding="utf-8")
    try:
        yield
    finally:
        # Ctrl-C is how a user ends a hang, so then the marker stays.
        if not isinstance(sys.exception(), KeyboardInterrupt):
            with suppress(OSError):
                marker.unlink()
