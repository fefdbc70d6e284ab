"""One thing that a user can do in a window. A list of these is the window's table of actions."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtGui import QKeySequence

Text = str | Callable[[], str]
"""A function is asked again whenever the window's actions are refreshed."""
Condition = Callable[[], bool]

_MAX_KEYS_LISTED = 4
_MENU_MARKS = re.compile(r"\(&.\)|&|…$")


def always() -> bool:
    return True


class Button(NamedTuple):
    colour: str
    text: Text = ""
    """The action's title, if left out."""
    hint: str = ""
    """The small line under the text. The action's plain key, if left out."""
    width: int = 1
    """Its share of a row of buttons."""
    enabled: Condition = always
    """Besides the action's own. The key still works, and so can tell the user why not."""
    visible: Condition = always
    lit: Condition | None = None
    """Makes it a switch, with a lamp."""


class Action(NamedTuple):
    id: str
    title: Text
    """With `&` before its letter in a menu."""
    run: Callable[[], object] | None
    """None for a key that a widget handles itself, and that only the help needs to know."""
    keys: Sequence[str] = ()
    """Such as `B` and `Ctrl+G`. Actions that share a key are never enabled together."""
    enabled: Condition = always
    menu: Sequence[str] = ()
    """The titles of its menu and any submenu."""
    starts_group: bool = False
    """Whether a line stands above it in its menu."""
    button: Button | None = None
    help: str = ""
    """Its line in the list of keys. The title, if left out."""


def text_of(text: Text) -> str:
    return text if isinstance(text, str) else text()


def key_name(key: str) -> str:
    """As the user's system and language write it."""
    return QKeySequence(key).toString(QKeySequence.SequenceFormat.NativeText)


def list_of_keys(actions: Sequence[Action]) -> list[tuple[str, str]]:
    """Keys, and what they do. Actions with the same help share a line."""
    keys_by_use: dict[str, list[str]] = {}
    for action in actions:
        use = action.help or _MENU_MARKS.sub("", text_of(action.title))
        keys = keys_by_use.setdefault(use, [])
        keys += [name for name in map(key_name, action.keys) if name not in keys]
    return [
        (", ".join(keys if len(keys) <= _MAX_KEYS_LISTED else [*keys[:2], "…", *keys[-2:]]), use)
        for use, keys in keys_by_use.items()
        if keys
    ]
