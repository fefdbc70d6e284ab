"""A look into a wallet that makes, upgrades and heals nothing, and keeps nobody waiting."""

import sqlite3
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager
from sqlite3 import Connection
from typing import NamedTuple, TypeVar

from luckyqt.engine.jackpots import meters
from luckyqt.engine.paytable import Paytable
from luckyqt.language import tr
from luckyqt.storage import schema
from luckyqt.storage.damage import DamageError, error_code, stored_int
from luckyqt.storage.database import Database
from luckyqt.storage.files import StorageError, stamp
from luckyqt.storage.wallet import stored_key

T = TypeVar("T")
ROUNDS_AT_A_STEP = 5_000
_FIRST_VERSION_WITH_JACKPOTS = 2


class Standing(NamedTuple):
    balance: int
    jackpots: dict[str, int]
    best_win: int | None
    """Of one round since New Game. None while the rounds are being read."""


def standings(database: Database, key: str, paytable: Paytable) -> Iterator[Standing | None]:
    """In steps of a few milliseconds, with no lock held between them. The last one is whole.

    A step that has no news gives None. Raises `StorageError` if the wallet cannot be read.
    """
    key = stored_key(key)
    found = None
    if not database.path or stamp(database.path):
        found = yield from _read(database, lambda connection: _wallet(connection, key))
    if not found:
        yield Standing(paytable.starting_credits, meters(paytable, {}), 0)
        return
    game, balance, growth = found
    yield (standing := Standing(balance, meters(paytable, growth), None))
    best = last = 0
    while step := (yield from _read(database, _best_after, key, game, last)):
        last, best = step[0], max(best, step[1])
        yield None
    yield standing._replace(best_win=best)


def _wallet(connection: Connection, key: str) -> tuple[int, int, dict[str, int]] | None:
    """Its game, its balance and the growth of its jackpots."""
    if (version := schema.version_of(connection)) == 0:
        return None
    if version > schema.newest_version():
        raise StorageError(tr("Its credits were saved by a newer LuckyQt."))
    row = connection.execute("SELECT game, balance FROM wallets WHERE key = ?", (key,)).fetchone()
    if not row:
        if connection.execute("SELECT 1 FROM rounds WHERE wallet = ?", (key,)).fetchone():
            raise DamageError("there are rounds with no balance")
        return None
    game, growth = stored_int(row[0]), {}
    if version >= _FIRST_VERSION_WITH_JACKPOTS:
        query = "SELECT name, growth FROM jackpots WHERE wallet = ? AND game = ?"
        growth = {name: stored_int(own) for name, own in connection.execute(query, (key, game))}
    return game, stored_int(row[1]), growth


def _best_after(connection: Connection, key: str, game: int, id: int) -> tuple[int, int] | None:
    """The last id of the next few rounds, and their best win."""
    later = "FROM rounds WHERE wallet = ? AND game = ? AND id > ?"
    (last,) = connection.execute(
        f"SELECT max(id) FROM (SELECT id {later} ORDER BY id LIMIT ?)",
        (key, game, id, ROUNDS_AT_A_STEP),
    ).fetchone()
    if last is None:
        return None
    # Credits are stored as text, so the longest is the most.
    row = connection.execute(
        f"SELECT won {later} AND id <= ? ORDER BY length(won) DESC, won DESC LIMIT 1",
        (key, game, id, last),
    ).fetchone()
    if not row or stored_int(last) <= id:
        raise DamageError("the index of the rounds is garbled")
    return last, stored_int(row[0])


def _read(
    database: Database, query: Callable[..., T], *arguments: object
) -> Generator[None, None, T]:
    """While another copy writes, each step is one more try."""
    while True:
        try:
            with _looking(database) as connection:
                return query(connection, *arguments)
        except (sqlite3.Error, ValueError) as error:
            if not (isinstance(error, sqlite3.Error) and error_code(error) == sqlite3.SQLITE_BUSY):
                raise StorageError(tr("Its credits cannot be read.")) from error
        yield None


@contextmanager
def _looking(database: Database) -> Iterator[Connection]:
    if not database.path:
        with database.transaction(write=False) as connection:
            yield connection
        return
    address = f"{database.path.absolute().as_uri()}?mode=ro"
    with closing(sqlite3.connect(address, uri=True, timeout=0, isolation_level=None)) as connection:
        connection.execute("BEGIN")
        yield connection
