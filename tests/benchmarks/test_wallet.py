import subprocess
import sys

import pytest

from helpers import play_text
from luckyqt.storage.database import Database

MEASURE = """
import sys, time
from pathlib import Path
from luckyqt import load_paytable
from luckyqt.storage.database import Database
from luckyqt.storage.history import export_csv
from luckyqt.storage.wallet import StoredWallet

def megabytes():
    return int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) / 1000

paytable = load_paytable()
before, started = megabytes(), time.perf_counter()
wallet = StoredWallet(Database.of_user(), "lucky-sevens", paytable)
if sys.argv[1:]:
    export_csv(wallet, Path(sys.argv[1]))
print(time.perf_counter() - started, megabytes() - before, wallet.notice)
"""


def measure(*arguments):
    output = subprocess.check_output([sys.executable, "-c", MEASURE, *arguments], text=True)
    seconds, megabytes, notice = output.split(" ", 2)
    return float(seconds), float(megabytes), notice


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_a_million_rounds(home, tmp_path):
    play_text(["bet", "spin", "stop 1", "stop 2", "stop 3"])
    with Database.of_user().transaction(write=True) as connection:
        row = connection.execute("SELECT * FROM rounds").fetchone()[1:]
        insert = f"INSERT INTO rounds VALUES (NULL{', ?' * len(row)})"
        connection.executemany(insert, (row for _ in range(999_999)))
    seconds, exporting, _ = measure(tmp_path / "history.csv")
    print(f"\nexport: {seconds:.1f} s, {exporting:.1f} MB more")
    with (tmp_path / "history.csv").open("rb") as file:
        assert sum(1 for _ in file) == 1_000_001
    with (home / "wallets.sqlite3").open("r+b") as file:
        file.write(bytes(4096))
    seconds, healing, notice = measure()
    print(f"healing: {seconds:.1f} s, {healing:.1f} MB more")
    assert "all 1,000,000 rounds" in notice
    assert max(exporting, healing) < 20
