import statistics
import subprocess
import sys
import time

from helpers import play_text
from luckyqt.storage.database import Database

EMPTY_WINDOW = """
import os
from PySide6.QtWidgets import QApplication, QMainWindow
class Window(QMainWindow):
    def paintEvent(self, event): os._exit(0)
app = QApplication([]); window = Window(); window.resize(1120, 800); window.show(); app.exec()
"""
# Ends when the window has been drawn and starts to load the machine.
OUR_WINDOW = """
import gc, os; gc.set_threshold(50_000)
from luckyqt.ui.session import Session
Session.begin = lambda self: os._exit(0)
from luckyqt.cli import main; main()
"""
# Ends when the whole machine has been drawn.
OUR_MACHINE = """
import gc, os; gc.set_threshold(50_000)
from PySide6.QtCore import QTimer
from luckyqt.ui.slot.stage import Stage
paint = Stage.paintEvent
Stage.paintEvent = lambda *both: paint(*both) or QTimer.singleShot(0, lambda: os._exit(0))
from luckyqt.cli import main; main()
"""


def seconds_to_run(code):
    started = time.perf_counter()
    subprocess.run([sys.executable, "-c", code], check=True, capture_output=True)
    return time.perf_counter() - started


def test_start_up_with_100_000_rounds():
    play_text(["bet", "spin", "stop 1", "stop 2", "stop 3"])
    with Database.of_user().transaction(write=True) as connection:
        row = connection.execute("SELECT * FROM rounds").fetchone()[1:]
        insert = f"INSERT INTO rounds VALUES (NULL{', ?' * len(row)})"
        connection.executemany(insert, [row] * 99_999)
    runs = [[*map(seconds_to_run, (EMPTY_WINDOW, OUR_WINDOW, OUR_MACHINE))] for _ in range(15)]
    empty, ours, drawn = map(statistics.median, zip(*runs, strict=True))
    print(f"\nempty window {empty:.3f} s, ours {ours / empty:.2f} ×, machine {drawn / empty:.2f} ×")
    assert ours <= 2 * empty
