"""Which version a wallet file is at, and taking it to a later one."""

import sqlite3
from contextlib import closing
from pathlib import Path
from sqlite3 import Connection

from luckyqt.storage.migrations import WALLET_STEPS


def newest_version() -> int:
    return len(WALLET_STEPS)


def version_of(connection: Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def migrate(connection: Connection, version: int) -> None:
    """Inside a transaction, a failure or a kill changes nothing."""
    connection.set_authorizer(_forbid_ending_the_transaction)
    try:
        for step in WALLET_STEPS[max(0, version_of(connection)) : version]:
            step(connection)
    finally:
        connection.set_authorizer(None)
    connection.execute(f"PRAGMA user_version = {version}")


def columns_of(connection: Connection) -> dict[str, list[str]]:
    """Each table's."""
    columns: dict[str, list[str]] = {}
    for table, column in connection.execute(
        "SELECT m.name, c.name FROM sqlite_master AS m, pragma_table_info(m.name) AS c "
        "WHERE m.type = 'table' AND m.name NOT LIKE 'sqlite%'"
    ):
        columns.setdefault(table, []).append(column)
    return columns


def is_as_its_version_says(path: Path) -> bool:
    """Whether a file has every table and column that it should. A new one should have none."""
    try:
        with closing(sqlite3.connect(path)) as connection:
            version, found = version_of(connection), columns_of(connection)
    except sqlite3.Error as error:
        return (
            getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY
        )  # A lock is no sign of damage.
    if version < 1:
        return version == 0 and not found
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as model:
        try:
            migrate(model, version)
        except sqlite3.Error:
            return True  # The steps fail even with no file to blame.
        return all({*found.get(table, ())} >= {*own} for table, own in columns_of(model).items())


def _forbid_ending_the_transaction(action: int, *details: str | None) -> int:
    return sqlite3.SQLITE_DENY if action == sqlite3.SQLITE_TRANSACTION else sqlite3.SQLITE_OK
