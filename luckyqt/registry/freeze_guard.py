"""Noticing that a machine froze or crashed the window, so that the next start leaves it closed.

Each machine that is not bundled has a file that holds its name. Anything after the name is there
only while the machine has the window's thread, and so was left by a copy that never got it back.
"""

import faulthandler
import hashlib
import json
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import FileIO
from pathlib import Path

from luckyqt.registry.crash_guard import marker_folder, taking_turns

_SECONDS_UNTIL_FROZEN = 2


def take_suspects() -> list[str]:
    """The names of the machines that froze, each only once."""
    if not any(map(_suspect, marker_folder().glob("*.machine"))):
        return []
    with taking_turns():  # Another copy may be in the middle of opening it.
        suspects = {
            path: name for path in marker_folder().glob("*.machine") if (name := _suspect(path))
        }
        for path in suspects:
            with suppress(OSError):
                path.write_bytes(b"")
    return [*suspects.values()]


def _suspect(path: Path) -> str:
    with suppress(OSError, ValueError):
        name, _, evidence = path.read_bytes().partition(b"\n")
        return str(json.loads(name)) if evidence else ""
    return ""


class FreezeGuard:
    """For one machine. With no name, or no room on the disk, it guards nothing."""

    def __init__(self, name: str = "") -> None:
        self._heading = json.dumps(name).encode() + b"\n"
        self._file: FileIO | None = None
        self._is_watching = False
        if name:
            with suppress(OSError):
                marker_folder().mkdir(parents=True, exist_ok=True)
                digest = hashlib.sha256(self._heading).hexdigest()[:16]
                self._file = FileIO(marker_folder() / f"{digest}.machine", "a")

    def __del__(self) -> None:
        if self._file:
            self._file.close()

    @contextmanager
    def opening(self) -> Iterator[None]:
        """For a machine's first steps, where even a crash leaves the evidence."""
        if not self._file:
            yield
            return
        with taking_turns():
            self._leave(b"opening")
            self._is_watching = True
            try:
                yield
            finally:
                self._is_watching = False
                # Ctrl-C is how a user ends a hang, so then the evidence stays.
                if not isinstance(sys.exception(), KeyboardInterrupt):
                    self._leave(b"")

    @contextmanager
    def running(self) -> Iterator[None]:
        """For each frame. It writes nothing unless the frame freezes, so a kill blames nobody."""
        if not self._file or self._is_watching:
            yield
            return
        self._is_watching = True
        faulthandler.dump_traceback_later(_SECONDS_UNTIL_FROZEN, file=self._file)
        started = time.perf_counter()
        try:
            yield
        finally:
            faulthandler.cancel_dump_traceback_later()
            self._is_watching = False
            if time.perf_counter() - started > _SECONDS_UNTIL_FROZEN / 2:
                self._leave(b"")

    def _leave(self, evidence: bytes) -> None:
        assert self._file
        with suppress(OSError):
            self._file.truncate(0)
            self._file.write(self._heading + evidence)
