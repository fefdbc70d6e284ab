import statistics
import subprocess
import sys
import time

import pytest

from helpers import play_text
from helpers.starting import start_code
from luckyqt.storage.database import Database

EMPTY_WINDOW = """
import os
from PySide6.QtWidgets import QApplication, QMainWindow
class Window(QMainWindow):
    def paintEvent(self, event): os._exit(0)
app = QApplication([]); window = Window(); window.resize(1120, 800); window.show(); app.exec()
"""


def seconds_to_run(*arguments):
    started = time.perf_counter()
    subprocess.run([sys.executable, "-c", *arguments], check=True, capture_output=True)
    return time.perf_counter() - started


@pytest.fixture
def wallet_of_100_000_rounds(home, monkeypatch):
    if sys.platform == "linux":  # So that the start has to find its folder, as a player's does.
        monkeypatch.setenv("XDG_DATA_HOME", str(home))
        monkeypatch.delenv("LUCKYQT_HOME")
    play_text(["bet", "spin", "stop 1", "stop 2", "stop 3"])
    with Database.of_user().transaction(write=True) as connection:
        row = connection.execute("SELECT * FROM rounds").fetchone()[1:]
        insert = f"INSERT INTO rounds VALUES (NULL{', ?' * len(row)})"
        connection.executemany(insert, [row] * 99_999)


@pytest.mark.usefixtures("wallet_of_100_000_rounds")
@pytest.mark.parametrize("words", [[], ["play"]], ids=["luckyqt", "luckyqt play"])
def test_lucky_sevens_is_fully_drawn_within_twice_the_time_of_an_empty_window(words):
    """`tests/ui/test_start_up.py` checks that the picture is whole when the clock stops."""
    runs = [(seconds_to_run(EMPTY_WINDOW), seconds_to_run(start_code(), *words)) for _ in range(31)]
    empty, drawn = map(statistics.median, zip(*runs, strict=True))
    print(f"\nempty window {empty:.3f} s, Lucky Sevens {drawn:.3f} s: {drawn / empty:.2f} ×")
    assert drawn <= 2 * empty
