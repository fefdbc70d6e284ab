"""Noticing that a machine froze or crashed the window, so that the next start leaves it closed.

Each machine that is not bundled has a file that holds its name. Anything after the name is
evidence, which a copy that carries on or ends in good order always clears.
"""

import atexit
import faulthandler
import hashlib
import json
import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import FileIO
from pathlib import Path
from typing import ClassVar

from luckyqt.registry.crash_guard import marker_folder, taking_turns

_SECONDS_UNTIL_FROZEN = 1.5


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

    _beating: ClassVar["FreezeGuard | None"] = None

    def __init__(self, name: str = "") -> None:
        self._heading = json.dumps(name).encode() + b"\n"
        self._file: FileIO | None = None
        self._alarm: threading.Timer | None = None
        if name:
            with suppress(OSError):
                marker_folder().mkdir(parents=True, exist_ok=True)
                digest = hashlib.sha256(self._heading).hexdigest()[:16]
                self._file = FileIO(marker_folder() / f"{digest}.machine", "a")

    def __del__(self) -> None:
        if self._file:
            self._file.close()

    @property
    def is_on(self) -> bool:
        return self._file is not None

    @contextmanager
    def opening(self) -> Iterator[None]:
        """For a machine's first steps, where even a kill leaves evidence."""
        if not self._file:
            yield
            return
        self._rest_whichever_beats()  # The machine that is open meanwhile is not to blame.
        with taking_turns():
            self._leave(b"opening")
            try:
                yield
            finally:
                # Ctrl-C is how a user ends a hang, so then the evidence stays.
                if not isinstance(sys.exception(), KeyboardInterrupt):
                    self._leave(b"")

    def beat(self) -> None:
        """While this is called often, a freeze, crash or exit leaves evidence. A kill does not."""
        assert self._file
        self._rest_whichever_beats()
        FreezeGuard._beating = self
        atexit.register(self._note_exit)
        faulthandler.enable(self._file, all_threads=False)
        # Not faulthandler's own timer, which can crash a program that is busy and not frozen.
        self._alarm = threading.Timer(_SECONDS_UNTIL_FROZEN, self._leave, [b"frozen"])
        self._alarm.daemon = True
        self._alarm.start()

    def rest(self) -> None:
        if FreezeGuard._beating is self and self._file and self._alarm:
            FreezeGuard._beating = None
            atexit.unregister(self._note_exit)
            faulthandler.disable()
            self._alarm.cancel()
            self._alarm.join()
            if os.fstat(self._file.fileno()).st_size > len(self._heading):
                self._leave(b"")

    @classmethod
    def _rest_whichever_beats(cls) -> None:
        if cls._beating:
            cls._beating.rest()

    def _note_exit(self) -> None:
        FreezeGuard._beating = None  # Or the window's own end, which follows, would clear this.
        self._leave(b"exit")

    def _leave(self, evidence: bytes) -> None:
        assert self._file
        with suppress(OSError):
            self._file.truncate(0)
            self._file.write(self._heading + evidence)
