"""Keeping a cabinet that fails in an event from taking the test run down with it."""

import traceback
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QWidget

_HANDLERS = (
    "paintEvent",
    "mousePressEvent",
    "mouseReleaseEvent",
    "mouseDoubleClickEvent",
    "keyPressEvent",
    "keyReleaseEvent",
)


def guard_events(cabinet: QWidget, on_error: Callable[[BaseException], object]) -> None:
    """An error that gets back to Qt crashes it, if a painter is open or QTest sent the event."""

    def guarded(handle: Callable[[QEvent], None], event: QEvent) -> None:
        try:
            handle(event)
        except (Exception, SystemExit) as error:
            traceback.clear_frames(error.__traceback__)  # Lets go of any painter.
            on_error(error)

    for widget in (cabinet, *cabinet.findChildren(QWidget)):
        for name in _HANDLERS:
            setattr(widget, name, partial(guarded, getattr(widget, name)))
