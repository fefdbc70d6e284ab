"""Standing between Qt and a cabinet's event handlers.

An error that gets back to Qt crashes it if a painter is open, and `sys.exit` ends the program.
"""

import traceback
from collections.abc import Callable
from functools import cache, partial
from inspect import isfunction
from typing import cast

from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

Runner = Callable[[Callable[[], object]], object]
"""Makes a call on a cabinet's behalf, and returns its result."""


def guard_events(cabinet: QWidget, run: Runner) -> None:
    """Call it again whenever the cabinet may have made more widgets."""

    def guarded(handle: Callable[..., object], *arguments: object) -> bool:
        return bool(run(partial(handle, *arguments)))

    for widget in (cabinet, *cabinet.findChildren(QWidget)):
        for name in _handlers(cast(type, type(widget))):
            if name not in vars(widget):
                setattr(widget, name, partial(guarded, getattr(widget, name)))


def release_painters(error: BaseException) -> None:
    """End those that the error left open: in a local variable, or in an attribute of a widget."""
    for frame, _ in traceback.walk_tb(error.__traceback__):
        names = frame.f_locals
        own = vars(names["self"]) if isinstance(names.get("self"), QWidget) else {}
        for value in (*names.values(), *own.values()):
            if isinstance(value, QPainter) and value.isActive():
                value.end()
    traceback.clear_frames(error.__traceback__)


@cache
def _handlers(kind: type) -> list[str]:
    """Those that are written in Python."""
    names = (name for name in dir(kind) if name.endswith("Event") or name.startswith("event"))
    return [name for name in names if hasattr(QWidget, name) and isfunction(getattr(kind, name))]
