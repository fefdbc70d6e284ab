"""Long reading that goes on between the events of an open dialog."""

from collections.abc import Callable, Iterator

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QDialog

from luckyqt.widgets.dialogs import reporting


def read_on(dialog: QDialog, steps: Iterator[object], done: Callable[[], object]) -> None:
    """Take all of `steps`, one at a time. A failure is shown, and ends it as closing does."""
    timer, end = QTimer(dialog, singleShot=True), object()

    def step() -> None:
        with reporting(dialog):
            if next(steps, end) is end:
                done()
            else:
                timer.start()

    timer.timeout.connect(step)
    dialog.finished.connect(timer.stop)
    timer.start()
