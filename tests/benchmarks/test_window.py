import gc
import statistics
import sys
import time

import pytest
from PySide6.QtWidgets import QApplication

from helpers.gui import start_app
from luckyqt.testing import open_window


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
