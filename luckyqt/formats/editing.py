"""Changing one value in tomlkit's tree, and as little of the text as it can."""

from collections.abc import Mapping
from typing import Any

import tomlkit
from tomlkit import TOMLDocument
from tomlkit.items import AbstractTable, AoT, InlineTable

from luckyqt.engine.errors import KeyPath


def change(tree: Any, path: KeyPath, value: object) -> None:
    """None removes the key. Tables on the way are made as they are needed."""
    step, rest = path[0], path[1:]
    exists = step < len(tree) if isinstance(step, int) else step in tree
    if not exists:
        if value is not None:
            _add(tree, step, _nested(rest, value))
    elif rest:
        change(tree[step], rest, value)
    elif value is None:
        del tree[step]
    elif (parts := _changed_parts(tree[step], value)) is None:
        tree[step] = _laid_out(value, _holds_inline(tree) or isinstance(tree[step], InlineTable))
    else:
        for part, new in parts.items():
            change(tree, (step, part), new)


def _changed_parts(old: Any, new: Any) -> dict[Any, object] | None:
    """The entries to change one by one, so that the comments between them stay. None for all."""
    plain = old.unwrap() if hasattr(old, "unwrap") else old
    # By their texts, as Python holds 1, 1.0 and True equal.
    if repr(plain) == repr(new):
        return {}
    if isinstance(plain, dict) and isinstance(new, dict) and plain.keys() & new.keys():
        return {**new, **dict.fromkeys(plain.keys() - new.keys())}
    if isinstance(old, AoT) and not (isinstance(new, list) and _are_tables(new)):
        return None
    if isinstance(plain, list) and isinstance(new, list) and len(plain) == len(new):
        return {i: item for i, item in enumerate(new) if repr(item) != repr(plain[i])}
    return None


def _are_tables(items: list[object]) -> bool:
    return bool(items) and all(isinstance(item, Mapping) for item in items)


def _nested(path: KeyPath, value: object) -> object:
    for step in reversed(path):
        value = [value] if isinstance(step, int) else {step: value}
    return value


def _add(parent: Any, step: str | int, value: object) -> None:
    item = _laid_out(value, _holds_inline(parent))
    if isinstance(step, int):
        parent.append(item)
    else:
        parent[step] = item


def _holds_inline(parent: object) -> bool:
    """A new `[heading]` inside a table would take in the keys that follow it."""
    return not isinstance(parent, TOMLDocument | AoT)


def _laid_out(value: Any, inline: bool) -> Any:
    """`value` as a person would write it: a list of lists has one on each line."""
    if isinstance(value, Mapping):
        table: AbstractTable | dict[str, Any] = tomlkit.inline_table() if inline else {}
        table.update({key: _laid_out(item, inline) for key, item in value.items()})
        return table
    if not isinstance(value, list):
        return value
    if not inline and _are_tables(value):
        return [_laid_out(item, inline) for item in value]
    array = tomlkit.array()
    array.extend(_laid_out(item, inline=True) for item in value)
    return array.multiline(bool(value) and not inline and isinstance(value[0], list))
