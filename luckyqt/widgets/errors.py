"""Errors that no window is there to report, and errors that nobody expected."""

import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from types import TracebackType
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QWidget

from luckyqt import __version__
from luckyqt.language import printable, tr
from luckyqt.storage.files import data_folder

if TYPE_CHECKING:
    from PySide6.QtWidgets import QDialog

Claim = Callable[[BaseException], bool]
"""Deals with an error and says so, or leaves it to be reported."""

_LARGEST_LOG_BYTES = 1_000_000


def show_and_wait(text: str) -> None:
    _error_box(None, text).exec()


def _error_box(parent: QWidget | None, text: str) -> "QDialog":
    from PySide6.QtWidgets import QMessageBox

    from luckyqt.widgets.dialogs import message_box

    return message_box(parent, text, QMessageBox.Icon.Critical)


def log_error(error: BaseException) -> str:
    """Write the traceback to the log and to standard error. Returns what to tell the user."""
    report = "".join(traceback.format_exception(error))
    if sys.stderr:
        sys.stderr.write(printable(report))
    text = tr("Something went wrong: {cause}", cause=f"{type(error).__name__}: {error}"[:300])
    text += "\n\n" + tr("Your credits are safe.")
    with suppress(OSError):
        path = _append_to_log(
            f"{time.strftime('%Y-%m-%d %H:%M:%S')} LuckyQt {__version__}\n{report}\n"
        )
        text += " " + tr("The details are in {path}", path=path)
    return text


def _append_to_log(text: str) -> Path:
    path = data_folder() / "logs" / "luckyqt.log"
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.exists() and path.stat().st_size > _LARGEST_LOG_BYTES:
        path.replace(path.with_suffix(".old.log"))
    with path.open("a", encoding="utf-8", errors="replace") as log:
        log.write(text)
    return path


class ErrorReporter(QObject):
    """Once installed, an unexpected error on any thread is logged and shown."""

    _happened = Signal(str)

    def __init__(self, window: QWidget, claim: Claim | None = None) -> None:
        super().__init__(window)
        self._window, self._claim = window, claim
        self._is_showing = False
        # Queued, as the error may come from another thread or from the middle of a paint.
        self._happened.connect(self._show, Qt.ConnectionType.QueuedConnection)

    def install(self) -> None:
        sys.excepthook = self._report
        threading.excepthook = lambda failure: self._report(*failure[:3])

    def _report(
        self, kind: type[BaseException], error: BaseException | None, trace: TracebackType | None
    ) -> None:
        error = kind() if error is None else error
        if not (self._claim and self._claim(error)):
            self._happened.emit(log_error(error))

    def _show(self, text: str) -> None:
        """One dialog at a time, as an error in painting comes again with every frame."""
        if not self._is_showing:
            self._is_showing = True
            box = _error_box(self._window, text)
            box.finished.connect(self._dismissed)
            box.open()

    def _dismissed(self) -> None:
        self._is_showing = False
