"""For benchmarks: how long the window is kept from its user."""

import time
from itertools import pairwise

from PySide6.QtCore import QEventLoop, Qt, QTimer

LONGEST_PAUSE, _PATIENCE = 0.05, 60


def watch(is_over, act=lambda: None):
    """The seconds from `act` until it is over, and the longest for which the window was busy."""
    ticks, loop = [time.perf_counter()], QEventLoop()

    def tick():
        ticks.append(time.perf_counter())
        # The second tick comes after any painting.
        if ticks[2:] and (is_over() or ticks[-1] > ticks[0] + _PATIENCE):
            loop.quit()

    timer = QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(tick)
    act()
    timer.start()
    loop.exec()
    timer.stop()
    assert is_over()
    return ticks[-1] - ticks[0], max(b - a for a, b in pairwise(ticks))
