"""Running a manual clock until something has happened."""

import time
from collections.abc import Callable

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from luckyqt.ui.slot import durations
from luckyqt.widgets.clock import ManualClock

CLOCK_SECONDS = durations.UNTIL_A_CABINET_IS_STUCK
"""How long a cabinet may take over one spin."""
_REAL_SECONDS = 5
_STEP = 0.1


def run_until(
    clock: ManualClock, is_done: Callable[[], object], nudge: Callable[[], object] = lambda: None
) -> bool:
    """False if it never is. `nudge` is called before each step of the clock."""
    for _ in range(round(CLOCK_SECONDS / _STEP)):
        if is_done():
            return True
        nudge()
        clock.advance(_STEP)
        QApplication.processEvents()
    # A cabinet may have timers of its own, which only real time can move.
    deadline = time.perf_counter() + _REAL_SECONDS
    while not is_done() and time.perf_counter() < deadline:
        nudge()
        clock.advance(_STEP)
        QTest.qWait(20)
    return bool(is_done())
