"""Keeping a cabinet that fails in painting from taking the test run down with it."""

import traceback
from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QWidget


def guard_painting(cabinet: QWidget, on_error: Callable[[BaseException], object]) -> None:
    """An error that gets back to Qt keeps the widget's painter open, and that crashes Qt."""

    def guarded(paint: Callable[[QPaintEvent], None], event: QPaintEvent) -> None:
        try:
            paint(event)
        except (Exception, SystemExit) as error:
            traceback.clear_frames(error.__traceback__)
            on_error(error)

    for widget in (cabinet, *cabinet.findChildren(QWidget)):
        widget.paintEvent = partial(guarded, widget.paintEvent)  # type: ignore[method-assign]
