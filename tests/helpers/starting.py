"""The real start of the window, in a new Python, up to the first picture of the machine."""

# It joins in as the window is about to show, so the command imports all in its own way.
_START = """
import os, signal, sys

def painted(stage):
    exec({then!r}, {{"stage": stage, "sys": sys}})
    sys.stdout.flush()
    os._exit(0)

def watch_the_stage(*handler):
    from luckyqt.ui.slot.stage import Stage
    from PySide6.QtCore import QTimer

    def paintEvent(stage, event, paint=Stage.paintEvent):
        paint(stage, event)
        QTimer.singleShot(0, stage, lambda: painted(stage))  # Its children are painted first.

    Stage.paintEvent = paintEvent

signal.signal = watch_the_stage
from luckyqt.cli import main
main()
"""


def start_code(then="pass"):
    """`then` is code to run once the machine has been painted. It can use `stage`."""
    return _START.format(then=then)
