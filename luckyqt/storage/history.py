"""Reading a wallet's revealed rounds, for the charts and for export."""

from collections.abc import Container, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from luckyqt.language import printable
from luckyqt.storage.damage import stored_int, stored_lists
from luckyqt.storage.files import write_csv
from luckyqt.storage.wallet import StoredWallet

_HEADER = "round game time bet stake won net balance free_spins window fingerprint"
_ROUNDS_IN_A_BATCH = 2_000
_ROUNDS_IN_A_FRAME = 4_000


class Returns(NamedTuple):
    rounds: int
    after: dict[int, float]
    """All that was won over all that was staked, after some numbers of rounds."""


@dataclass
class Tally:
    """Of the current game."""

    balances: list[int] = field(default_factory=list)
    """The credits before its first round, and after each."""
    small_wins: int = 0
    """Those below their stake. Like `best_win`, of the rounds that the statistics count."""
    best_win: int = 0


def tally(wallet: StoredWallet) -> Iterator[Tally]:
    """Yields one tally, fuller after each batch. Rounds revealed meanwhile are left out."""
    found, uncounted = Tally(), wallet.statistics.games
    for batch in _batches_of_game(wallet):
        for stake, won, balance, counts in batch:
            if not found.balances:
                found.balances.append(balance - won + stake)
            found.balances.append(balance)
            if counts and uncounted:
                uncounted -= 1
                found.small_wins += 0 < won < stake
                found.best_win = max(found.best_win, won)
        yield found


def returns(wallet: StoredWallet, marks: Container[int], most: int) -> Iterator[Returns]:
    """Over the first rounds that the statistics count: those of this game, at the present odds.

    It yields all so far after each batch, so that a long history need not hold up the window.
    """
    rounds = staked = won = 0
    after: dict[int, float] = {}
    for batch in _batches_of_game(wallet):
        for stake, win, _, counts in batch:
            if counts and rounds < most:
                rounds += 1
                staked, won = staked + stake, won + win
                if rounds in marks and staked:
                    after[rounds] = won / staked
        yield Returns(rounds, {**after})
        if rounds == most:
            return


def _batches_of_game(wallet: StoredWallet) -> Iterator[list[tuple[int, int, int, bool]]]:
    """Each round's stake, win and balance, and whether it was at the present odds."""
    whose, last_id = (wallet.paytable.fingerprint, wallet.key, wallet.game), 0
    while True:
        with wallet.database.transaction(write=False) as connection:
            rows = connection.execute(
                "SELECT id, stake, won, balance, fingerprint = ? FROM rounds "
                "WHERE wallet = ? AND game = ? AND id > ? AND revealed ORDER BY id LIMIT ?",
                (*whose, last_id, _ROUNDS_IN_A_FRAME),
            ).fetchall()
            batch = [
                (stored_int(stake), stored_int(won), stored_int(balance), counts)
                for _, stake, won, balance, counts in rows
            ]
        yield batch
        if len(rows) < _ROUNDS_IN_A_FRAME:
            return
        last_id = rows[-1][0]


def export_csv(wallet: StoredWallet, path: Path) -> None:
    """Write the rounds of every game of this wallet."""
    rows = ([number, *row] for number, row in enumerate(_exported_rounds(wallet), 1))
    write_csv(path, _HEADER.split(), rows)


def _exported_rounds(wallet: StoredWallet) -> Iterator[list[object]]:
    """A batch at a time, so that memory stays flat and another copy can go on playing."""
    last_id = 0
    while True:
        with wallet.database.transaction(write=False) as connection:
            batch = connection.execute(
                "SELECT id, game, time, bet, stake, won, balance, stops, symbols, fingerprint, "
                "bought FROM rounds NOT INDEXED WHERE id > ? AND wallet = ? AND revealed "
                "ORDER BY id LIMIT ?",
                (last_id, wallet.key, _ROUNDS_IN_A_BATCH),
            ).fetchall()
            rows = [_exported(*row[1:]) for row in batch]
        if not batch:
            return
        yield from rows
        last_id = batch[-1][0]


def _exported(game: int, time: str, *columns: str) -> list[object]:
    *amounts, stops, symbols, fingerprint, bought = columns
    bet, stake, won, balance = map(stored_int, amounts)
    free_spins = len(stored_lists(stops, int)) - (not bought)
    window = " / ".join(" ".join(line) for line in stored_lists(symbols, str))
    figures = [bet, stake, won, won - stake, balance, free_spins]
    return [game, time, *figures, as_text(window), f"#{fingerprint}"]


def as_text(cell: str) -> str:
    """Keep a spreadsheet from running a name as a formula."""
    return printable(f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell)
