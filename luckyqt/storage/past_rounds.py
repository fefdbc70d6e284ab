"""A wallet's revealed rounds, of all its games, to look through and play again."""

from collections.abc import Iterator
from datetime import datetime
from fractions import Fraction
from typing import Any, NamedTuple

from luckyqt.storage.damage import DamageError, stored_int, stored_lists
from luckyqt.storage.wallet import ROUND_COLUMNS, StoredRound, StoredWallet

_COLUMNS = f"game, time, stake, symbols, {ROUND_COLUMNS}"
_ROUNDS_IN_A_FRAME = 10_000
# Both are scaled by the stake's digits, as credits may be too large for a float.
_TIMES = "round(CAST(won || 'e-' || length(stake) AS REAL) / CAST('0.' || stake AS REAL), 9)"


class PastRound(NamedTuple):
    game: int
    time: datetime
    stake: int
    rows: list[list[str]]
    """What its first spin landed on."""
    stored: StoredRound

    @property
    def times(self) -> Fraction:
        """The win over the stake."""
        return Fraction(self.stored.won, self.stake or 1)


def recent_rounds(wallet: StoredWallet, count: int, before: PastRound | None) -> list[PastRound]:
    """The newest first."""
    older, place = (
        ("AND (game, id) < (?, ?)", (before.game, before.stored.id)) if before else ("", ())
    )
    with wallet.database.transaction(write=False) as connection:
        rows = connection.execute(
            f"SELECT {_COLUMNS} FROM rounds WHERE wallet = ? AND revealed {older} "
            "ORDER BY game DESC, id DESC LIMIT ?",  # As the index has them.
            (wallet.key, *place, count),
        )
        return [_read(*row) for row in rows.fetchall()]


def best_rounds(wallet: StoredWallet, count: int) -> Iterator[list[PastRound]]:
    """The wins of the most times their stake, then the largest, then the newest.

    It yields the best so far after each batch, so that a long history need not hold up the window.
    """
    with wallet.database.transaction(write=False) as connection:
        (newest,) = connection.execute("SELECT coalesce(max(id), 1) FROM rounds").fetchone()
    best: list[PastRound] = []
    for last in range(newest, 0, -_ROUNDS_IN_A_FRAME):
        # A little low, as SQLite's figure is rounded.
        least = float(min(best[-1].times, Fraction(10**6))) - 1e-6 if len(best) == count else 0
        with wallet.database.transaction(write=False) as connection:
            rows = connection.execute(
                f"SELECT {_COLUMNS} FROM rounds WHERE id IN (SELECT id FROM rounds NOT INDEXED "
                "WHERE id > ? AND id <= ? AND wallet = ? AND revealed AND won <> '0' "
                f"AND {_TIMES} >= ? ORDER BY {_TIMES} DESC, length(won) DESC, won DESC, id DESC "
                "LIMIT ?)",
                (last - _ROUNDS_IN_A_FRAME, last, wallet.key, least, count),
            )
            found = best + [_read(*row) for row in rows.fetchall()]
        found.sort(key=lambda past: (past.times, past.stored.won, past.stored.id), reverse=True)
        yield (best := found[:count])


def _read(game: int, time: str, stake: str, symbols: str, *stored: Any) -> PastRound:
    try:
        when = datetime.fromisoformat(time)
    except (TypeError, ValueError) as error:
        raise DamageError(error) from error
    rows = stored_lists(symbols, str)
    return PastRound(game, when, stored_int(stake), rows, StoredRound.read(*stored))
