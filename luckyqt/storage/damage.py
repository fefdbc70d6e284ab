"""Telling a damaged wallet file from any other failure."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any

from luckyqt.storage import schema

# A larger file would hold up the start. Its history is checked as it is read.
_PAGES_CHECKED_WHOLE = 1_000
# SQLite takes a file for read-only if this byte of it is garbled.
_WRITE_VERSION_AT = 18


class DamageError(sqlite3.DataError):
    """The file holds something that LuckyQt cannot have written, though SQLite reads it."""


def stored_int(value: object) -> int:
    text = str(value)
    if not (text.isascii() and text.isdigit()):
        raise DamageError(f"{value!r} is not a whole number")
    return int(text)


def stored_lists(value: Any, kind: type) -> list[list[Any]]:
    """One or more lists of `kind`, from JSON."""
    lists = _stored_json(value, list)
    if not (lists and all(isinstance(items, list) and _are(items, kind) for items in lists)):
        raise DamageError(f"{value!r} is not a list of lists")
    return list(lists)


def stored_draws(value: Any) -> list[int]:
    return [*map(stored_int, _stored_json(value, list))]


def stored_growths(value: Any) -> dict[str, int]:
    return {name: stored_int(growth) for name, growth in _stored_json(value, dict).items()}


def _stored_json(value: Any, kind: type) -> Any:
    try:
        found = json.loads(value)
    except (TypeError, ValueError, RecursionError) as error:
        raise DamageError(error) from error
    if not isinstance(found, kind):
        raise DamageError(f"{value!r} is not a {kind.__name__}")
    return found


def _are(items: list[object], kind: type) -> bool:
    return all(type(item) is kind for item in items)


def check_file(connection: sqlite3.Connection) -> None:
    """Raise for damage that a query would pass over, as an index that has lost a wallet."""
    if schema.Column("id", "INTEGER", 1) not in schema.columns_of(connection).get("rounds", ()):
        raise DamageError("the rounds have lost their ids")
    (pages,) = connection.execute("PRAGMA page_count").fetchone()
    for scope in ["1"] if pages <= _PAGES_CHECKED_WHOLE else ["wallets", "totals", "jackpots"]:
        (verdict,) = connection.execute(f"PRAGMA integrity_check({scope})").fetchone()
        if verdict != "ok":
            raise DamageError(verdict)


def error_code(error: sqlite3.Error) -> int | None:
    """SQLite's primary code. An error from Python's own module has none."""
    code: int | None = getattr(error, "sqlite_errorcode", None)
    return code and code & 0xFF


def is_damage(path: Path, error: sqlite3.Error) -> bool:
    code = error_code(error)
    if code is None:
        # Python's only OperationalError without a code is for stored text that is not UTF-8.
        return isinstance(error, DamageError | sqlite3.OperationalError)
    # A table that the file has lost and a slip in our SQL give the same code, so look at the file.
    if code == sqlite3.SQLITE_ERROR:
        return _has_a_wrong_schema(path)
    if code == sqlite3.SQLITE_READONLY:
        with path.open("rb") as file:
            return file.read(_WRITE_VERSION_AT + 1)[_WRITE_VERSION_AT:] > b"\2"
    return code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def _has_a_wrong_schema(path: Path) -> bool:
    try:
        with closing(sqlite3.connect(path)) as connection:
            return not schema.is_as_its_version_says(connection)
    except sqlite3.Error as error:
        return error_code(error) != sqlite3.SQLITE_BUSY  # A lock is no sign of damage.
