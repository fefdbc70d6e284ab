import gc
import statistics
import subprocess
import sys
import time

import pytest
from PySide6.QtWidgets import QApplication

from helpers import play_text
from helpers.gui import start_app
from luckyqt.storage.database import Database
from luckyqt.testing import open_window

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


@pytest.mark.parametrize(
    ("paytable", "max_ms"), [("lucky-sevens", 4), ("sunken-gold", 4), ("fortune-wheel", 8)]
)
def test_frame_time(qtbot, paytable, max_ms):
    player = open_window(qtbot, paytable)
    player.window.resize(1280, 800)
    player.advance(5)
    player.press("Space")
    player.cabinet.context.clock.cancel(getattr(player.cabinet, "_stop_by_itself", None))
    player.advance(3)
    frames = []
    for _ in range(400):
        started = time.perf_counter()
        player.window.session.clock.advance(0.016, step=0.016)
        QApplication.processEvents()
        frames.append((time.perf_counter() - started) * 1000)
    assert player.cabinet.can_stop()
    print(f"\n{paytable}: median frame {statistics.median(frames):.2f} ms")
    assert statistics.median(frames) <= max_ms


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


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_memory_over_10_000_rounds(qtbot):
    player = start_app(qtbot)
    player.machine.add_credits(10_000)

    def megabytes_after(rounds):
        for _ in range(rounds):
            player.press("B", "Space", "1", "2", "3")
            player.window.session.clock.advance(2, step=2)
            QApplication.processEvents()
        gc.collect()
        with open("/proc/self/statm") as statm:  # noqa: PTH123
            return int(statm.read().split()[1]) * 4096 / 1e6

    warm, after = megabytes_after(500), megabytes_after(10_000)
    assert player.machine.statistics.games == 10_500
    print(f"\nresident memory {warm:.1f} MB, and {after:.1f} MB 10,000 rounds later")
    assert after - warm < 5
