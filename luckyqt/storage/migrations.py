"""Every version of what is stored, as the steps that lead to it.

Only ever append a step: users have files at each released version. A new wallet file is made by
the same steps as an old one is upgraded by, so the two cannot differ.
"""

from collections.abc import Callable
from sqlite3 import Connection
from typing import Any


def _credits(column: str) -> str:
    # Decimal text, because SQLite's integers stop at 2^63.
    return f"{column} TEXT NOT NULL CHECK ({column} <> '' AND {column} NOT GLOB '*[^0-9]*')"


def _create_wallet_tables(connection: Connection) -> None:
    for statement in (
        f"""CREATE TABLE wallets (
            key TEXT PRIMARY KEY, game INTEGER NOT NULL, {_credits("balance")})""",
        f"""CREATE TABLE totals (
            wallet TEXT NOT NULL, game INTEGER NOT NULL, fingerprint TEXT NOT NULL,
            wins INTEGER NOT NULL, losses INTEGER NOT NULL, {_credits("staked")}, {_credits("won")},
            PRIMARY KEY (wallet, game, fingerprint))""",
        f"""CREATE TABLE rounds (
            id INTEGER PRIMARY KEY, wallet TEXT NOT NULL, game INTEGER NOT NULL,
            fingerprint TEXT NOT NULL, time TEXT NOT NULL,
            {_credits("bet")}, {_credits("stake")}, {_credits("won")}, {_credits("balance")},
            stops TEXT NOT NULL, symbols TEXT NOT NULL, revealed INTEGER NOT NULL)""",
        "CREATE INDEX rounds_of_a_game ON rounds (wallet, game)",
        "CREATE INDEX rounds_to_reveal ON rounds (wallet) WHERE NOT revealed",
    ):
        connection.execute(statement)


def _add_features(connection: Connection) -> None:
    for statement in (
        "ALTER TABLE rounds ADD COLUMN draws TEXT NOT NULL DEFAULT '[]'",
        "ALTER TABLE rounds ADD COLUMN bought INTEGER NOT NULL DEFAULT 0",
        # Of each jackpot once this round's stake had fed it.
        "ALTER TABLE rounds ADD COLUMN growths TEXT NOT NULL DEFAULT '{}'",
        f"""CREATE TABLE jackpots (
            wallet TEXT NOT NULL, name TEXT NOT NULL, game INTEGER NOT NULL, {_credits("growth")},
            PRIMARY KEY (wallet, game, name))""",
    ):
        connection.execute(statement)


WALLET_STEPS: list[Callable[[Connection], object]] = [_create_wallet_tables, _add_features]
"""The nth leads to version n. All that are due run in one transaction, which none may end: use
`execute`, and never `executescript` or `commit`."""

SETTINGS_STEPS: list[Callable[[dict[str, Any]], dict[str, Any]]] = [dict]
"""The nth gives the keys of version n. A new setting with a default needs none."""
