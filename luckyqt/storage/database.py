"""The wallet file: its transactions, and what the player is told when one fails."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from luckyqt.language import tr
from luckyqt.storage import damage, schema
from luckyqt.storage.files import (
    StorageError,
    cannot_write,
    copy_aside,
    data_folder,
    replacing,
    stamp,
)

_SECONDS_TO_WAIT_FOR_ANOTHER_COPY = 10
_HIGHEST_LIKELY_VERSION = 2**24
_DISK_TROUBLES = {
    *(sqlite3.SQLITE_BUSY, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR),
    *(sqlite3.SQLITE_LOCKED, sqlite3.SQLITE_PERM, sqlite3.SQLITE_READONLY),
}


class DamagedFileError(StorageError):
    """A sound file has taken the place of a damaged or empty one, so a retry can work."""


class _ChangedMeanwhileError(Exception):
    pass


class Database:
    """A wallet file or, with no path, one in memory that stores nothing."""

    def __init__(self, path: Path | None) -> None:
        self.path = path
        self._memory: sqlite3.Connection | None = None

    @classmethod
    def of_user(cls) -> "Database":
        return cls(data_folder() / "wallets.sqlite3")

    def __del__(self) -> None:
        if self._memory:
            self._memory.close()

    @contextmanager
    def transaction(self, *, write: bool) -> Iterator[sqlite3.Connection]:
        """All or nothing, and one writer at a time. Any failure is a `StorageError`."""
        if self.path is None:
            self._memory = self._memory or _connect(":memory:")
            with self._begun(self._memory, write):
                yield self._memory
            return
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            identity = _identity(self.path)
            try:
                # A connection each time: one left open would follow a file that was set aside.
                with closing(_connect(self.path)) as connection:
                    if identity is not None and schema.version_of(connection) == 0:
                        self._refill(connection)
                    with self._begun(connection, write):
                        yield connection
            except sqlite3.Error as error:
                raise _explain(self.path, identity, error) from error
            except UnicodeDecodeError as error:  # SQLite's message quotes a garbled schema.
                raise _explain(self.path, identity, damage.DamageError(error)) from error
        except OSError as error:
            raise cannot_write(self.path, error) from error

    def _refill(self, connection: sqlite3.Connection) -> None:
        """SQLite takes an emptied file for a new one. It is new if another copy is filling it."""
        with self._begun(connection, write=True) as version:
            pass
        if version == 0:
            raise DamagedFileError(
                tr(
                    "The wallet file {path} was empty. Any credits and history that it held are "
                    "lost.",
                    path=self.path,
                )
            )

    @contextmanager
    def _begun(self, connection: sqlite3.Connection, write: bool) -> Iterator[int]:
        """Yields the version found. An upgrade holds only if this first transaction works."""
        newest = schema.newest_version()
        with connection:
            write = write or schema.version_of(connection) < newest
            connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            version = schema.version_of(connection)  # Another copy may have upgraded it meanwhile.
            if version > _HIGHEST_LIKELY_VERSION:
                raise damage.DamageError("the version is garbled")
            if version > newest:
                raise StorageError(
                    tr(
                        "{path} was saved by a newer LuckyQt (schema {version}), and is left "
                        "untouched. Update LuckyQt to use it.",
                        path=self.path,
                        version=version,
                    )
                )
            if version < newest:
                if self.path and version > 0:
                    copy_aside(self.path, f"version-{version}", _back_up)
                schema.migrate(connection, newest)
            yield version


def _explain(path: Path, identity: int | None, error: sqlite3.Error) -> StorageError:
    if identity in (None, _identity(path)) and not damage.is_damage(path, error):
        if damage.error_code(error) in _DISK_TROUBLES:
            return StorageError(
                tr(
                    "Could not use {path}: {cause}. Check that the disk is not full or read-only.",
                    path=path,
                    cause=error,
                )
            )
        return StorageError(
            tr(
                "LuckyQt made a mistake in using {path}: {cause}. The file is left as it was.",
                path=path,
                cause=error,
            )
        )
    # Another copy may heal the file first, or store a round in it meanwhile.
    while _identity(path) == identity:
        with suppress(_ChangedMeanwhileError):
            return DamagedFileError(_heal(path))
    return DamagedFileError(tr("{path} was damaged, and has been set aside.", path=path))


def _heal(path: Path) -> str:
    from luckyqt.storage.salvage import salvage

    before = stamp(path)
    # The new file takes the old one's place only when whole, so a kill here loses nothing.
    with replacing(path) as scratch:
        outcome = salvage(path, scratch)
        if stamp(path) != before:
            raise _ChangedMeanwhileError
        kept = copy_aside(path, "damaged")
    sentences = (
        tr("The wallet file was damaged, and has been rebuilt."),
        outcome,
        tr("The damaged file is kept as {kept}.", kept=kept),
    )
    return " ".join(sentences)


def _back_up(path: Path, copy: Path) -> None:
    # Through SQLite, as closing a file that we opened ourselves would drop its lock on POSIX.
    with closing(_connect(path)) as source, closing(_connect(copy)) as target:
        source.backup(target)


def _connect(target: Path | str) -> sqlite3.Connection:
    connection = sqlite3.connect(
        target,
        timeout=_SECONDS_TO_WAIT_FOR_ANOTHER_COPY,
        isolation_level=None,
        check_same_thread=False,
    )
    # Or a salvage would find old rows in the pages that are no longer in use.
    connection.execute("PRAGMA secure_delete = ON")
    return connection


def _identity(path: Path) -> int | None:
    return path.stat().st_ino if path.exists() else None
