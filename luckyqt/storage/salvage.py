"""Making a sound wallet file from all that a damaged one still holds."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from dataclasses import astuple
from pathlib import Path
from sqlite3 import Connection
from types import NoneType

from luckyqt.engine.wallet import Statistics, counting
from luckyqt.language import tr, tr_count
from luckyqt.storage import schema
from luckyqt.storage.damage import DamageError, stored_draws, stored_growths, stored_lists
from luckyqt.storage.pages import Pages, Value

_TYPES: dict[str, type] = {"INTEGER": int, "TEXT": str}


def salvage(damaged: Path, sound: Path) -> str:
    """Returns what the player should be told was kept and lost.

    The copy is at the damaged file's own version, so its rows then migrate like any others.
    """
    with (
        damaged.open("rb") as file,
        closing(sqlite3.connect(sound, isolation_level=None)) as connection,
        connection,
    ):
        pages, newest = Pages(file), schema.newest_version()
        connection.execute("BEGIN")
        schema.migrate(connection, min(max(1, pages.user_version or newest), newest))
        _copy(pages.rows(), connection)
        if not connection.total_changes:
            return tr("Nothing could be read from it, so its credits and history are lost.")
        statistics = [*_rebuild_totals(connection)]
        credits = [*_rebuild_balances(connection), *_lost_jackpots(connection)]
        return " ".join([*credits, _history(connection), *statistics])


class _Table:
    """A page does not say which table it is of. The types of a row's values do."""

    def __init__(self, connection: Connection, name: str, columns: list[schema.Column]) -> None:
        self._connection, self._name = connection, name
        self._types = {column.name: _TYPES.get(column.type, object) for column in columns}

    def take(self, row_id: int, values: list[Value]) -> bool:
        """False for a row of another table, or a garbled one. An older row has fewer values."""
        row = dict(zip(self._types, values, strict=False))
        if len(row) < len(values) or not row or not self._fits(row):
            return False
        if "id" in row:
            row["id"] = row_id
        # The schema's own checks pass over a row with a missing value, or garbled credits.
        cursor = self._connection.execute(
            f"INSERT OR IGNORE INTO {self._name} ({', '.join(row)}) "
            f"VALUES ({', '.join('?' * len(row))})",
            [*row.values()],
        )
        return cursor.rowcount > 0

    def _fits(self, row: dict[str, Value]) -> bool:
        for column, value in row.items():
            if not isinstance(value, (self._types[column], NoneType)):
                return False
            # SQLite's own checks read a text only as far as a null character.
            if (isinstance(value, int) and value < 0) or (isinstance(value, str) and "\0" in value):
                return False
        with suppress(DamageError):
            for column, kind in (("stops", int), ("symbols", str)):
                if column in row:
                    stored_lists(row[column], kind)
            stored_draws(row.get("draws", "[]"))
            stored_growths(row.get("growths", "{}"))
            return row.get("key", "") is not None
        return False


def _copy(rows: Iterable[tuple[int, list[Value]]], connection: Connection) -> None:
    tables = [_Table(connection, *table) for table in schema.columns_of(connection).items()]
    for row in rows:
        any(table.take(*row) for table in tables)


def _rebuild_balances(connection: Connection) -> Iterator[str]:
    """A stored balance stands, as it also has the credits added since the last round."""
    if kept := connection.execute("SELECT key FROM wallets").fetchall():
        yield tr("The credits of {machines} are as they were.", machines=_named(kept))
    rebuilt = connection.execute(
        "SELECT wallet, game, balance, max(id) FROM rounds "
        "WHERE wallet NOT IN (SELECT key FROM wallets) GROUP BY wallet"
    ).fetchall()
    connection.executemany(
        "INSERT INTO wallets (key, game, balance) VALUES (?, ?, ?)", [row[:3] for row in rebuilt]
    )
    lost = connection.execute(
        "SELECT DISTINCT wallet FROM totals WHERE wallet NOT IN (SELECT key FROM wallets)"
    ).fetchall()
    if rebuilt:
        yield tr(
            "The credits of {machines} are those after the last round that could be read. Any "
            "that were added since are lost.",
            machines=_named(rebuilt),
        )
    if lost:
        yield tr("The credits of {machines} are lost.", machines=_named(lost))
    # One that only ever had credits added leaves no other trace.
    yield tr("Any other machine is back at its starting credits.")


def _lost_jackpots(connection: Connection) -> Iterator[str]:
    if "jackpots" in schema.columns_of(connection) and (
        lost := connection.execute(
            "SELECT DISTINCT wallet FROM rounds JOIN wallets ON key = wallet "
            "WHERE rounds.game = wallets.game AND growths <> '{}' "
            "AND (wallet, rounds.game) NOT IN (SELECT wallet, game FROM jackpots)"
        ).fetchall()
    ):
        yield tr("The jackpots of {machines} are back at their start.", machines=_named(lost))


def _rebuild_totals(connection: Connection) -> Iterator[str]:
    """Stored totals stand unless the rounds count more, as they also have the lost rounds."""
    counted: dict[tuple[str, int, str], Statistics] = {}
    for wallet, game, fingerprint, stake, won in connection.execute(
        "SELECT wallet, game, fingerprint, stake, won FROM rounds WHERE revealed"
    ):
        key = (wallet, game, fingerprint)
        counted[key] = counting(counted.get(key, Statistics()), int(stake), int(won))
    cursor = connection.executemany(
        "INSERT INTO totals (wallet, game, fingerprint, wins, losses, staked, won) "
        "VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (wallet, game, fingerprint) DO "
        "UPDATE SET (wins, losses, staked, won) = "
        "(excluded.wins, excluded.losses, excluded.staked, excluded.won) "
        "WHERE wins + losses < excluded.wins + excluded.losses",
        [(*key, *map(str, astuple(totals))) for key, totals in counted.items()],
    )
    if cursor.rowcount > 0:
        yield tr("The statistics were counted again from those rounds.")


def _history(connection: Connection) -> str:
    # No round is ever deleted, so both their ids and the totals tell how many there were.
    kept, last_id, unrevealed = connection.execute(
        "SELECT count(*), coalesce(max(id), 0), total(NOT revealed) FROM rounds"
    ).fetchone()
    (counted,) = connection.execute("SELECT total(wins + losses) FROM totals").fetchone()
    played = max(last_id, int(counted + unrevealed))
    if kept >= played:
        return tr_count(
            "The history has its {count} round.", "The history has all {count} rounds.", kept
        )
    return tr_count(
        "The history has {kept:,} of {played:,} rounds, and {count} is lost.",
        "The history has {kept:,} of {played:,} rounds, and {count} are lost.",
        played - kept,
        kept=kept,
        played=played,
    )


def _named(rows: list[tuple[str, ...]]) -> str:
    return ", ".join(f"“{row[0]}”" for row in rows)
