"""A paytable's keys as plain data. They are never changed in place, so old versions stay whole.

They need not be sound, so each reader here gives nothing for a value of the wrong type.
"""

import json
from collections.abc import Mapping
from typing import Any, TypeVar

from luckyqt.engine.errors import KeyPath

T = TypeVar("T")
Keys = Mapping[str, Any]


def value_at(keys: Any, path: KeyPath) -> Any:
    for step in path:
        if isinstance(step, int):
            keys = keys[step] if isinstance(keys, list) and step < len(keys) else None
        else:
            keys = keys.get(step) if isinstance(keys, dict) else None
    return keys


def list_at(keys: Any, path: KeyPath) -> list[Any]:
    return value if isinstance(value := value_at(keys, path), list) else []


def table_at(keys: Any, path: KeyPath) -> dict[str, Any]:
    return value if isinstance(value := value_at(keys, path), dict) else {}


def with_value(keys: T, path: KeyPath, value: object) -> T:
    """None removes the key. One past a list's end appends, and tables on the way are made."""
    changed: T = _with_value(keys, path, value)
    return changed


def _with_value(keys: Any, path: KeyPath, value: object) -> Any:
    if not path:
        return value
    step, old = path[0], value_at(keys, path[:1])
    if value is None and value_at(keys, path) is None:
        return keys
    new = _with_value(old, path[1:], value)
    if isinstance(step, int):
        items = list_at(keys, ())
        return [*items[:step], *([] if new is None else [new]), *items[step + 1 :]]
    return {
        key: item for key, item in (table_at(keys, ()) | {step: new}).items() if item is not None
    }


def spelling_of(value: object) -> str:
    """The same for equal values. Python's own `==` holds 1, 1.0 and True equal."""
    return json.dumps(value, sort_keys=True, default=str)


def are_same(one: object, other: object) -> bool:
    return one is other or spelling_of(one) == spelling_of(other)


def has_changed(old: object, new: object) -> bool:
    """Quick for two versions of the same keys, as they share most of their parts."""
    return old != new or not are_same(old, new)
