"""Starting another of LuckyQt's programs, which lives on after this one ends."""

import sys

from luckyqt.engine.errors import LuckyQtError
from luckyqt.language import tr


def launch(*arguments: str) -> None:
    from PySide6.QtCore import QProcess

    # In a frozen app the executable is LuckyQt itself, not Python.
    before = [] if getattr(sys, "frozen", False) else ["-m", "luckyqt"]
    process = QProcess()
    process.setProgram(sys.executable)
    process.setArguments([*before, *arguments, "--errors-in-a-dialog"])
    if not process.startDetached():
        raise LuckyQtError(tr("Could not start {program}.", program=sys.executable))
