"""Telling a damaged wallet file from any other failure, and saving what it still holds."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from luckyqt.storage import schema
from luckyqt.storage.files import copy_aside, replacing


class GarbledValueError(sqlite3.DataError):
    """A stored value is not of the kind that its column holds."""


def stored_int(value: Any) -> int:
    try:
        return int(value)
    except (TypeError, ValueError) as error:
        raise GarbledValueError(error) from error


def error_code(error: sqlite3.Error) -> int | None:
    """SQLite's primary code. An error from Python's own module has none."""
    code: int | None = getattr(error, "sqlite_errorcode", None)
    return code and code & 0xFF


def is_damage(path: Path, error: sqlite3.Error) -> bool:
    code = error_code(error)
    if code is None:
        # Python's only OperationalError without a code is for stored text that is not UTF-8.
        return isinstance(error, GarbledValueError | sqlite3.OperationalError)
    # A table that the file has lost and a slip in our SQL give the same code, so look at the file.
    if code == sqlite3.SQLITE_ERROR:
        return not schema.is_as_its_version_says(path)
    return code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def replace_with_salvage(path: Path) -> Path:
    """Returns where the damaged file is kept."""
    # The new file takes the old one's place only when whole, so a kill here loses nothing.
    with replacing(path) as scratch:
        with closing(sqlite3.connect(scratch, isolation_level=None)) as target, target:
            target.execute("BEGIN")
            _salvage(path, target)
        return copy_aside(path, "damaged")


def _salvage(damaged: Path, target: sqlite3.Connection) -> None:
    """Copy each table as far as it can be read. The schema's checks drop garbled rows.

    The copy is at the damaged file's own version, so its rows then migrate like any others.
    """
    uri = f"{damaged.absolute().as_uri()}?immutable=1"
    with closing(sqlite3.connect(uri, uri=True)) as source:
        version = 1
        with suppress(sqlite3.Error):
            # Without this, SQLite refuses the whole of a file that was cut short.
            source.execute("PRAGMA writable_schema = ON")
            version = min(max(1, schema.version_of(source)), schema.newest_version())
        schema.migrate(target, version)
        for table, columns in schema.columns_of(target).items():
            with suppress(sqlite3.Error, ValueError):
                rows = source.execute(f"SELECT * FROM {table}")
                found = [description[0] for description in rows.description]
                names = [name for name in columns if name in found]
                insert = (
                    f"INSERT OR IGNORE INTO {table} ({', '.join(names)}) "
                    f"VALUES ({', '.join('?' * len(names))})"
                )
                for row in rows:
                    target.execute(insert, [row[found.index(name)] for name in names])
