"""Noticing that a plugin hung or crashed the last start.

While a plugin's code runs, a marker file holds its name. Copies of the program take turns, under
a lock, so a marker that one finds was left by a process that died or is stuck.
"""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from luckyqt.storage.files import data_folder

_SECONDS_UNTIL_A_START_COUNTS_AS_HUNG = 10


def _folder() -> Path:
    return data_folder() / "starting"


@contextmanager
def taking_turns() -> Iterator[None]:
    from filelock import FileLock

    with ExitStack() as stack:
        # A hung copy, or a read-only disk, must not stop this start. A timeout is an OSError.
        with suppress(OSError):
            _folder().mkdir(parents=True, exist_ok=True)
            stack.enter_context(FileLock(_folder() / "lock", _SECONDS_UNTIL_A_START_COUNTS_AS_HUNG))
        yield


def suspects() -> dict[Path, str]:
    """Each marker that was left behind, with the plugin that it names."""
    with suppress(OSError, ValueError):
        return {path: path.read_text(encoding="utf-8") for path in _folder().glob("*.plugin")}
    return {}


@contextmanager
def watching(name: str) -> Iterator[None]:
    marker = _folder() / f"{os.urandom(6).hex()}.plugin"
    with suppress(OSError, ValueError):
        marker.write_text(name, encoding="utf-8")
    try:
        yield
    finally:
        # Ctrl-C is how a user ends a hang, so then the marker stays.
        if not isinstance(sys.exception(), KeyboardInterrupt):
            with suppress(OSError):
                marker.unlink()
