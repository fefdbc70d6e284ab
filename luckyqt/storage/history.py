"""Reading a wallet's revealed rounds, for the chart and for export."""

import csv
import json
from pathlib import Path

from luckyqt.storage.damage import stored_int
from luckyqt.storage.files import replacing
from luckyqt.storage.wallet import StoredWallet

_HEADER = "round game time bet stake won net balance free_spins window fingerprint"


def balances(wallet: StoredWallet) -> list[int]:
    """The credits before the first round of the current game, and after each."""
    found: list[int] = []
    with wallet.database.transaction(write=False) as connection:
        for stake, won, balance in connection.execute(
            "SELECT stake, won, balance FROM rounds "
            "WHERE wallet = ? AND game = ? AND revealed ORDER BY id",
            (wallet.key, wallet.game),
        ):
            if not found:
                found.append(stored_int(balance) - stored_int(won) + stored_int(stake))
            found.append(stored_int(balance))
    return found


def export_csv(wallet: StoredWallet, path: Path) -> None:
    """Write the rounds of every game of this wallet."""
    with wallet.database.transaction(write=False) as connection:
        rounds = connection.execute(
            "SELECT game, time, bet, stake, won, balance, stops, symbols, fingerprint "
            "FROM rounds WHERE wallet = ? AND revealed ORDER BY id",
            (wallet.key,),
        ).fetchall()
    # The byte-order mark makes Excel read the file as UTF-8.
    with replacing(path) as scratch, scratch.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(_HEADER.split())
        for number, row in enumerate(rounds, 1):
            game, time, bet, stake, won, balance, stops, symbols, fingerprint = row
            window = " / ".join(" ".join(line) for line in json.loads(symbols))
            amounts = [bet, stake, won, int(won) - int(stake), balance]
            free_spins = len(json.loads(stops)) - 1
            writer.writerow(
                [number, game, time, *amounts, free_spins, _as_text(window), f"#{fingerprint}"]
            )


def _as_text(cell: str) -> str:
    """Keep a spreadsheet from running a symbol's name as a formula."""
    return f"'{cell}" if cell.lstrip().startswith(("=", "+", "-", "@")) else cell
