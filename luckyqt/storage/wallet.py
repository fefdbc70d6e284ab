"""A wallet in SQLite.

Every change reads the stored balance and jackpots and writes the new ones in one transaction. So
two running copies add to each other's play, and a kill leaves a round either whole or absent.

Every write names its columns and leaves the others alone, so that a migration can add some.
"""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import astuple
from datetime import UTC, datetime
from itertools import chain
from sqlite3 import Connection
from typing import NamedTuple, TypeVar

from luckyqt.engine.errors import NotEnoughCreditsError, OutcomeError, RuleError
from luckyqt.engine.jackpots import Growth, fed, paid_out
from luckyqt.engine.paytable import Paytable, earlier_fingerprints, jackpots_of
from luckyqt.engine.round import Round, replay
from luckyqt.engine.wallet import Statistics, Wallet, counting
from luckyqt.language import tr
from luckyqt.storage.damage import (
    DamageError,
    check_file,
    stored_draws,
    stored_growths,
    stored_int,
    stored_lists,
)
from luckyqt.storage.database import DamagedFileError, Database

T = TypeVar("T")
ROUND_COLUMNS = "id, fingerprint, bet, won, stops, draws, bought, growths"
"""What `StoredRound.read` takes."""


class StoredRound(NamedTuple):
    id: int
    fingerprint: str
    bet: int
    won: int
    stops: list[list[int]]
    draws: list[int]
    bought: bool
    growth: Growth

    @classmethod
    def read(cls, id: int, fingerprint: str, *columns: object) -> "StoredRound":
        bet, won, stops, draws, bought, growths = columns
        amounts = stored_int(bet), stored_int(won)
        chance = stored_lists(stops, int), stored_draws(draws)
        return cls(id, fingerprint, *amounts, *chance, bool(bought), stored_growths(growths))

    @property
    def free_spins(self) -> int:
        return len(self.stops) - (not self.bought)

    def played_again(self, paytable: Paytable) -> Round | None:
        """If the paytable has changed since, the round is still paid but cannot be drawn."""
        if self.fingerprint not in chain([paytable.fingerprint], earlier_fingerprints(paytable)):
            return None
        with suppress(RuleError, OutcomeError):
            round = replay(paytable, self.bet, self.stops, self.draws, self.bought)
            round, _ = paid_out(round, self.growth)
            if self.won == round.won:
                return round
        return None


def stored_key(key: str) -> str:
    return key.encode(errors="backslashreplace").decode()  # A path need not be UTF-8.


class StoredWallet(Wallet):
    def __init__(self, database: Database, key: str, paytable: Paytable) -> None:
        self.database = database
        self.key = stored_key(key)
        self.paytable = paytable
        self.game = 1
        self.balance = paytable.starting_credits
        self.statistics = Statistics()
        self.growth = {}
        self.notice = ""
        """What the player should be told about the opening of this wallet."""
        self._to_reveal: list[int] = []
        self._healing(self._open)

    def refresh(self) -> None:
        with self.database.transaction(write=False) as connection:
            self.game, self.balance = self._read(connection)
            self.statistics = self._totals(connection, self.game, self.paytable.fingerprint)
            self.growth = self._growth(connection, self.game)

    def add(self, credits: int) -> None:
        with self._changing() as connection:
            game, balance = self._read(connection)
            self._write(connection, game, balance + credits)

    def restart(self, credits: int) -> None:
        with self._changing() as connection:
            game, _ = self._read(connection)
            self._write(connection, game + 1, credits)

    def record(self, round: Round) -> tuple[Round, Growth]:
        with self._changing() as connection:
            game, balance = self._read(connection)
            if balance < round.stake:
                raise NotEnoughCreditsError(tr("Not enough credits for that bet."))
            growth = fed(self.paytable, self._growth(connection, game), round.stake)
            round, left = paid_out(round, growth)
            connection.executemany(
                "INSERT INTO jackpots (wallet, game, name, growth) VALUES (?, ?, ?, ?) "
                "ON CONFLICT (wallet, game, name) DO UPDATE SET growth = excluded.growth",
                [(self.key, game, name, str(amount)) for name, amount in left.items()],
            )
            balance += round.won - round.stake
            self._write(connection, game, balance)
            cursor = connection.execute(
                "INSERT INTO rounds (wallet, game, fingerprint, time, bet, stake, won, balance, "
                "stops, symbols, draws, bought, growths, revealed) "
                "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 0)",
                (
                    self.key,
                    game,
                    self.paytable.fingerprint,
                    datetime.now(UTC).isoformat(timespec="seconds"),
                    *map(str, (round.bet, round.stake, round.won, balance)),
                    json.dumps([spin.stops for spin in round.spins]),
                    json.dumps(round.spins[0].window.rows),
                    json.dumps(round.draws),
                    round.bought,
                    json.dumps(growth),
                ),
            )
        self._to_reveal.append(cursor.lastrowid or 0)
        return round, growth

    def reveal(self, round: Round) -> None:
        self._count_recorded_rounds()

    def recover(self) -> Round | None:
        return self._healing(self._recover)

    def _healing(self, opening: Callable[[], T]) -> T:
        """Damage that is found on opening is only a notice, as the file is then sound."""
        try:
            return opening()
        except DamagedFileError as error:
            self.notice = str(error)
            self.refresh()
            return opening()

    def _open(self) -> None:
        with self.database.transaction(write=False) as connection:
            check_file(connection)
        self.refresh()
        if not self.statistics.games:
            self._inherit_statistics()

    def _recover(self) -> Round | None:
        with self.database.transaction(write=False) as connection:
            unseen = [
                StoredRound.read(*row)
                for row in connection.execute(
                    f"SELECT {ROUND_COLUMNS} FROM rounds WHERE wallet = ? AND NOT revealed",
                    (self.key,),
                )
            ]
        if not unseen:
            return None
        self._to_reveal = [stored.id for stored in unseen]
        self._count_recorded_rounds()
        return max(unseen).played_again(self.paytable)

    def _inherit_statistics(self) -> None:
        """Those from before a plugin gave its rule another key are still this paytable's."""
        with self.database.transaction(write=False) as connection:
            stored = connection.execute(
                "SELECT fingerprint FROM totals WHERE wallet = ? AND game = ?",
                (self.key, self.game),
            ).fetchall()
        candidates = earlier_fingerprints(self.paytable) if stored else ()
        if earlier := next((found for found in candidates if (found,) in stored), None):
            with self._changing() as connection:
                for table in ("totals", "rounds"):
                    connection.execute(
                        f"UPDATE OR IGNORE {table} SET fingerprint = ? "
                        "WHERE wallet = ? AND game = ? AND fingerprint = ?",
                        (self.paytable.fingerprint, self.key, self.game, earlier),
                    )

    def _count_recorded_rounds(self) -> None:
        with self._changing() as connection:
            for round_id in self._to_reveal:
                # No row comes back if another copy has revealed the round already.
                for game, fingerprint, stake, won in connection.execute(
                    "SELECT game, fingerprint, stake, won FROM rounds "
                    "WHERE id = ? AND wallet = ? AND NOT revealed",
                    (round_id, self.key),
                ).fetchall():
                    connection.execute("UPDATE rounds SET revealed = 1 WHERE id = ?", (round_id,))
                    before = self._totals(connection, game, fingerprint)
                    after = astuple(counting(before, stored_int(stake), stored_int(won)))
                    connection.execute(
                        "INSERT INTO totals (wallet, game, fingerprint, wins, losses, staked, won) "
                        "VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (wallet, game, fingerprint) DO "
                        "UPDATE SET (wins, losses, staked, won) = "
                        "(excluded.wins, excluded.losses, excluded.staked, excluded.won)",
                        (self.key, game, fingerprint, *map(str, after)),
                    )
        self._to_reveal.clear()

    @contextmanager
    def _changing(self) -> Iterator[Connection]:
        """A write, whose result this object takes on only once it is on the disk."""
        with self.database.transaction(write=True) as connection:
            yield connection
            game, balance = self._read(connection)
            statistics = self._totals(connection, game, self.paytable.fingerprint)
            growth = self._growth(connection, game)
        self.game, self.balance, self.statistics, self.growth = game, balance, statistics, growth

    def _read(self, connection: Connection) -> tuple[int, int]:
        row = connection.execute(
            "SELECT game, balance FROM wallets WHERE key = ?", (self.key,)
        ).fetchone()
        if row:
            return stored_int(row[0]), stored_int(row[1])
        if connection.execute("SELECT 1 FROM rounds WHERE wallet = ?", (self.key,)).fetchone():
            raise DamageError("there are rounds with no balance")
        # A new wallet, or one whose file was lost in play and whose credits we still know.
        return self.game, self.balance

    def _write(self, connection: Connection, game: int, balance: int) -> None:
        connection.execute(
            "INSERT INTO wallets (key, game, balance) VALUES (?, ?, ?) ON CONFLICT (key) "
            "DO UPDATE SET (game, balance) = (excluded.game, excluded.balance)",
            (self.key, game, str(balance)),
        )

    def _growth(self, connection: Connection, game: int) -> Growth:
        if not jackpots_of(self.paytable):
            return {}
        rows = connection.execute(
            "SELECT name, growth FROM jackpots WHERE wallet = ? AND game = ?", (self.key, game)
        )
        return {name: stored_int(growth) for name, growth in rows}

    def _totals(self, connection: Connection, game: int, fingerprint: str) -> Statistics:
        row = connection.execute(
            "SELECT wins, losses, staked, won FROM totals "
            "WHERE wallet = ? AND game = ? AND fingerprint = ?",
            (self.key, game, fingerprint),
        ).fetchone()
        return Statistics(*map(stored_int, row or ()))
