"""The wallet file: its schema, its transactions, and what happens when it fails."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from luckyqt.language import tr
from luckyqt.storage.files import StorageError, cannot_write, copy_aside, data_folder, replacing

SCHEMA_VERSION = 1
_SECONDS_TO_WAIT_FOR_ANOTHER_COPY = 10


def _credits(column: str) -> str:
    # Decimal text, because SQLite's integers stop at 2^63.
    return f"{column} TEXT NOT NULL CHECK ({column} <> '' AND {column} NOT GLOB '*[^0-9]*')"


_TABLES = {
    "wallets": f"key TEXT PRIMARY KEY, game INTEGER NOT NULL, {_credits('balance')}",
    "totals": f"""
        wallet TEXT NOT NULL, game INTEGER NOT NULL, fingerprint TEXT NOT NULL,
        wins INTEGER NOT NULL, losses INTEGER NOT NULL, {_credits("staked")}, {_credits("won")},
        PRIMARY KEY (wallet, game, fingerprint)""",
    "rounds": f"""
        id INTEGER PRIMARY KEY, wallet TEXT NOT NULL, game INTEGER NOT NULL,
        fingerprint TEXT NOT NULL, time TEXT NOT NULL,
        {_credits("bet")}, {_credits("stake")}, {_credits("won")}, {_credits("balance")},
        stops TEXT NOT NULL, symbols TEXT NOT NULL, revealed INTEGER NOT NULL""",
}
_INDEXES = [
    "rounds_of_a_game ON rounds (wallet, game)",
    "rounds_to_reveal ON rounds (wallet) WHERE NOT revealed",
]
# SQLITE_ERROR is what a missing table or column gives.
_DAMAGE = {sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR}


class DamagedFileError(StorageError):
    """The file was set aside and a sound one has taken its place, so a retry can work."""


class Database:
    """A wallet file or, with no path, one in memory that stores nothing."""

    def __init__(self, path: Path | None) -> None:
        self._path = path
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
        if self._path is None:
            self._memory = self._memory or _connect(":memory:")
            with self._begun(self._memory, write):
                yield self._memory
            return
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            identity = _identity(self._path)
            try:
                # A connection each time: one left open would follow a file that was set aside.
                with closing(_connect(self._path)) as connection, self._begun(connection, write):
                    yield connection
            except (sqlite3.Error, ValueError) as error:
                raise self._explain(self._path, identity, error) from error
        except OSError as error:
            raise cannot_write(self._path, error) from error

    @contextmanager
    def _begun(self, connection: sqlite3.Connection, write: bool) -> Iterator[None]:
        with connection:
            write = write or _version(connection) == 0
            connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
            version = _version(connection)
            if version > SCHEMA_VERSION:
                raise StorageError(
                    tr(
                        "{path} was saved by a newer LuckyQt (schema {version}), and is left "
                        "untouched. Update LuckyQt to use it.",
                        path=self._path,
                        version=version,
                    )
                )
            if version == 0:
                _create_schema(connection)
            yield

    def _explain(self, path: Path, identity: int | None, error: Exception) -> StorageError:
        # An error without a code is a stored value that could not be parsed.
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
        if code not in _DAMAGE:
            return StorageError(
                tr(
                    "Could not use {path}: {cause}. Check that the disk is not full or read-only.",
                    path=path,
                    cause=error,
                )
            )
        if _identity(path) != identity:
            return DamagedFileError(tr("{path} was damaged, and has been set aside.", path=path))
        # The new file takes the old one's place only when whole, so a kill here loses nothing.
        with replacing(path) as scratch:
            with Database(scratch).transaction(write=True) as connection:
                _salvage(path, connection)
            kept = copy_aside(path)
        return DamagedFileError(
            tr(
                "The wallet file was damaged. It is kept as {kept}, and all that could be read "
                "from it is in a new one.",
                kept=kept,
            )
        )


def _connect(target: Path | str) -> sqlite3.Connection:
    return sqlite3.connect(
        target,
        timeout=_SECONDS_TO_WAIT_FOR_ANOTHER_COPY,
        isolation_level=None,
        check_same_thread=False,
    )


def _identity(path: Path) -> int | None:
    return path.stat().st_ino if path.exists() else None


def _version(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def _create_schema(connection: sqlite3.Connection) -> None:
    for name, columns in _TABLES.items():
        connection.execute(f"CREATE TABLE {name} ({columns})")
    for index in _INDEXES:
        connection.execute(f"CREATE INDEX {index}")
    connection.execute(f"PRAGMA user_version = {SCHEMA_VERSION}")


def _salvage(damaged: Path, target: sqlite3.Connection) -> None:
    """Copy each table as far as it can be read. The schema's checks drop garbled rows."""
    uri = f"{damaged.absolute().as_uri()}?immutable=1"
    with closing(sqlite3.connect(uri, uri=True)) as source:
        for table in _TABLES:
            with suppress(sqlite3.Error, ValueError):
                # Without this, SQLite refuses the whole of a file that was cut short.
                source.execute("PRAGMA writable_schema = ON")
                for row in source.execute(f"SELECT * FROM {table}"):
                    marks = ", ".join("?" * len(row))
                    target.execute(f"INSERT OR IGNORE INTO {table} VALUES ({marks})", row)
