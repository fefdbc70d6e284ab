"""Giving a TOML text other values, and changing as little of it as can be."""

from typing import Any

import tomlkit
from tomlkit import TOMLDocument
from tomlkit.items import AoT, Array, InlineTable, Table

from luckyqt.formats.editing.headings import with_comments_above, with_comments_beside
from luckyqt.formats.editing.layout import are_tables, laid_out
from luckyqt.formats.editing.matching import matched
from luckyqt.formats.editing.renaming import rename_keys
from luckyqt.formats.keys import Keys, are_same


def rewrite(text: str, old: Keys, new: Keys) -> str:
    """Precondition: `old` are the values of `text`, whose lines end in LF."""
    tree = tomlkit.parse(with_comments_beside(text if text.endswith("\n") else text + "\n"))
    renamed = rename_keys(tree, old, new)
    if not are_same(renamed, old):
        tree = tomlkit.parse(tomlkit.dumps(tree))
    _change_table(tree, renamed, new, depth=0)
    return with_comments_above(tomlkit.dumps(tree)).lstrip("\n")


def _change_table(table: Any, old: Keys, new: Keys, depth: int) -> None:
    for key, value in new.items():
        if key in old:
            _change(table, key, old[key], value, depth)
        else:
            table[key] = laid_out(value, _takes_headings(table, key), depth)
    for key in old.keys() - new.keys():
        del table[key]


def _change_list(items: Any, old: list[Any], new: list[Any], depth: int) -> None:
    pairs = matched(old, new)
    for place in sorted({*range(len(old))} - {*pairs.values()}, reverse=True):
        del items[place]
    for place, value in enumerate(new):
        if place in pairs:
            _change(items, place, old[pairs[place]], value, depth)
        else:
            items.insert(place, laid_out(value, isinstance(items, AoT), depth))


def _change(parent: Any, step: str | int, old: object, new: object, depth: int) -> None:
    if are_same(old, new):
        return
    item = parent[step]
    if isinstance(old, dict) and isinstance(new, dict) and _keeps_its_table(item, old, new):
        _change_table(item, old, new, depth + 1)
    elif isinstance(old, list) and isinstance(new, list) and _keeps_its_list(item, old, new):
        _change_list(item, old, new, depth + 1)
    elif isinstance(item, AoT | dict) and not isinstance(item, InlineTable):
        # What stood under a heading, or in dotted keys, cannot simply give way to a value.
        del parent[step]
        parent[step] = laid_out(new, _takes_headings(parent, step), depth)
    else:
        parent[step] = laid_out(new, False, depth)


def _keeps_its_table(item: Any, old: Keys, new: Keys) -> bool:
    if isinstance(item, InlineTable):
        return [*old] == [*new] or (bool(new) and "\n" in item.as_string())
    # A table that is written only as the start of its keys would go with the last of them.
    return bool(new) or (isinstance(item, Table) and not item.is_super_table())


def _keeps_its_list(item: Any, old: list[Any], new: list[Any]) -> bool:
    if not isinstance(item, Array):
        return are_tables(new)
    is_nested = any(isinstance(entry, list | dict) for entry in old)
    return len(old) == len(new) or "#" in item.as_string() or (is_nested and bool(new))


def _takes_headings(parent: object, step: str | int) -> bool:
    """A new `[heading]` inside a table would take in the keys that follow it."""
    return isinstance(parent, TOMLDocument | AoT)
