"""An evening on the disk, stored as it happens: an SQLite file with a row for each field and seat.

Its host keeps it locked, which is how a running evening is told from one that was killed.
"""

import json
import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter
from pydantic_core import to_json

from luckyqt.bingo.errors import BingoError
from luckyqt.bingo.files.folder import bingo_folder
from luckyqt.bingo.game.evening import Evening
from luckyqt.language import tr
from luckyqt.storage.files import StorageError

VERSION = 1
_SEAT = "seat "


class _InUseError(BingoError):
    pass


def evening_paths() -> list[Path]:
    """The newest first."""
    return sorted(bingo_folder().glob("evening-*.sqlite3"), reverse=True)


def read_evening(path: Path) -> Evening:
    """Raises `BingoError`."""
    try:
        with closing(_connect(path)) as connection:
            (version,) = connection.execute("PRAGMA user_version").fetchone()
            if version > VERSION:
                raise BingoError(tr("{path} is from a newer LuckyQt.", path=path))
            rows = connection.execute("SELECT name, json FROM parts") if version else []
            parts = {name: json.loads(text) for name, text in rows}
        seats = [parts.pop(name) for name in list(parts) if name.startswith(_SEAT)]
        evening = TypeAdapter(Evening).validate_python(
            {"is_over": not parts, **parts, "seats": seats}
        )
    except (sqlite3.Error, ValueError) as error:
        if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
            raise _InUseError(tr("{path} is being hosted now.", path=path)) from error
        cause = str(error).splitlines()[0]
        raise BingoError(
            tr("The evening in {path} cannot be read: {cause}.", path=path, cause=cause)
        ) from error
    evening.seats.sort(key=lambda seat: seat.number)
    return evening


def past_evenings(report: Callable[[str], object]) -> Iterator[Evening]:
    """Those with results, the newest first. `report` is told of each that cannot be read."""
    for path in evening_paths():
        try:
            if (evening := read_evening(path)).results:
                yield evening
        except BingoError as error:
            report(str(error))


@dataclass(frozen=True)
class Interrupted:
    evening: Evening
    path: Path


def interrupted_evening() -> Interrupted | None:
    """The last one that nobody is hosting now, if it did not end. Raises `BingoError`."""
    for path in evening_paths():
        with suppress(_InUseError):
            evening = read_evening(path)
            has_ended = evening.phase == "closed" and not evening.games_to_come
            return None if evening.is_over or has_ended else Interrupted(evening, path)
    return None


class EveningFile:
    """Use it on one thread."""

    def __init__(self, path: Path | None = None) -> None:
        """With no path it is a new one, which is written once there is something to lose."""
        self._path = path
        self._connection: sqlite3.Connection | None = None
        self._stored: dict[str, Any] = {}

    def save(self, evening: Evening) -> None:
        """Write what has changed, so that it outlasts a kill. Raises `StorageError`."""
        if not (self._path or evening.seats or evening.has_begun or evening.programme.games):
            return
        self._path = self._path or _new_path()
        parts = {name: value for name, value in vars(evening).items() if name != "seats"}
        parts |= {f"{_SEAT}{seat.number}": vars(seat).copy() for seat in evening.seats}
        try:
            if parts != self._stored:
                self._write(self._path, parts)
        except (OSError, sqlite3.Error) as error:
            cause = getattr(error, "strerror", None) or error
            raise StorageError(
                tr(
                    "The game goes on, but could not be resumed, as {path} cannot be written: "
                    "{cause}.",
                    path=self._path,
                    cause=cause,
                )
            ) from error

    def _write(self, path: Path, parts: dict[str, Any]) -> None:
        if not self._connection:
            path.parent.mkdir(parents=True, exist_ok=True)
            self._connection = _connect(path)
        with self._connection as connection:
            connection.execute("BEGIN IMMEDIATE")
            if not self._stored:
                connection.execute("CREATE TABLE IF NOT EXISTS parts (name PRIMARY KEY, json)")
                connection.execute("DELETE FROM parts")
                connection.execute(f"PRAGMA user_version = {VERSION}")
            changed = (n for n in parts if n not in self._stored or parts[n] != self._stored[n])
            rows = [(name, to_json(parts[name]).decode()) for name in changed]
            connection.executemany("REPLACE INTO parts VALUES (?, ?)", rows)
            gone = [(name,) for name in self._stored.keys() - parts.keys()]
            connection.executemany("DELETE FROM parts WHERE name = ?", gone)
        self._stored = parts

    def flush(self) -> None:
        """Make it outlast a power cut too. That waits for the disk, so send the news first."""
        if self._connection:
            with suppress(sqlite3.Error):  # The next save reports a disk that has failed.
                self._connection.execute("PRAGMA wal_checkpoint")

    def close(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None


def _new_path() -> Path:
    stamp = datetime.now(UTC).strftime("%Y%m%d-%H%M%S-%f")
    return bingo_folder() / f"evening-{stamp}-{os.getpid()}.sqlite3"


def _connect(path: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(path, timeout=0, isolation_level=None)
    try:
        for setting in ("locking_mode = EXCLUSIVE", "journal_mode = WAL", "synchronous = NORMAL"):
            connection.execute(f"PRAGMA {setting}")
    except sqlite3.Error:
        connection.close()
        raise
    return connection
