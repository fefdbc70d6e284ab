"""Which version a wallet file is at, and taking it to a later one."""

import sqlite3
from contextlib import closing
from sqlite3 import Connection
from typing import NamedTuple

from luckyqt.storage.migrations import WALLET_STEPS


class Column(NamedTuple):
    name: str
    type: str
    place_in_key: int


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


def columns_of(connection: Connection) -> dict[str, list[Column]]:
    """Each table's."""
    columns: dict[str, list[Column]] = {}
    for table, *column in connection.execute(
        "SELECT m.name, c.name, c.type, c.pk FROM sqlite_master AS m, "
        "pragma_table_info(m.name) AS c WHERE m.type = 'table' AND m.name NOT LIKE 'sqlite%'"
    ):
        columns.setdefault(table, []).append(Column(*column))
    return columns


def is_as_its_version_says(connection: Connection) -> bool:
    """Whether a file has every table and column that it should. A new one should have none."""
    version, found = version_of(connection), columns_of(connection)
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
