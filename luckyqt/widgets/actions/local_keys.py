"""Keys that act only while the keyboard is in one part of a window."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget


def on_enter(widget: QWidget, act: Callable[[], object]) -> None:
    _bind(widget, [QKeySequence("Return"), QKeySequence("Enter")], act)


def on_delete(widget: QWidget, act: Callable[[], object]) -> None:
    _bind(widget, QKeySequence.keyBindings(QKeySequence.StandardKey.Delete), act)


def _bind(widget: QWidget, keys: list[QKeySequence], act: Callable[[], object]) -> None:
    shortcut = QShortcut(widget)
    shortcut.setKeys(keys)
    # PySide accepts a `context` argument beside a function, and ignores it.
    shortcut.setContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
    shortcut.activated.connect(act)
