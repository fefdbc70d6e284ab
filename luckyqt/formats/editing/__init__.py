"""Giving a TOML text other values, and changing as little of it as can be."""

from functools import partial
from typing import Any

import tomlkit
from tomlkit.items import AoT, Array, InlineTable, Table

from luckyqt.formats.editing.headings import (
    NEW_HEADING,
    with_comments_beside,
    with_headings_in_place,
)
from luckyqt.formats.editing.layout import are_tables, item_of, table_of, toml_of
from luckyqt.formats.editing.lists import ListLayout
from luckyqt.formats.editing.matching import matched, new_names, with_moves
from luckyqt.formats.editing.tables import WrittenTable
from luckyqt.formats.keys import Keys, are_same


def rewrite(text: str, old: Keys, new: Keys) -> str:
    """Precondition: `old` are the values of `text`, whose lines end in LF."""
    tree = tomlkit.parse(with_comments_beside(text.removesuffix("\n") + "\n"))
    _change_table(WrittenTable([(None, tree)]), old, new)
    return with_headings_in_place(tomlkit.dumps(tree)).strip("\n") + "\n"


def _changed_in_place(places: list[tuple[Any, Any]], old: Any, new: Any) -> bool:
    """False if it has to be written anew. `places` are the keys and items that make it up."""
    if are_same(old, new):
        return True
    item = places[0][1]
    if isinstance(old, dict) and isinstance(new, dict):
        table = WrittenTable(places)
        if isinstance(item, InlineTable) and any(k and k.is_dotted() for k, _ in item.value.body):
            return False
        if isinstance(item, InlineTable) and not _has_the_same_keys(old, new):
            return _changed_around_comments(item, old, new)
        if new or table.has_a_heading:  # Or else it would go with the last of its keys.
            _change_table(table, old, new)
            return True
    if isinstance(item, AoT) and len(places) == 1 and are_tables(new):
        _change_headed_tables(item.body, old, new)
        return True
    if isinstance(item, Array) and isinstance(new, list) and _has_the_same_places(old, new):
        _change_list(item, old, new)
        return True
    return False


def _change_table(table: WrittenTable, old: Keys, new: Keys) -> None:
    names = new_names(old, new)
    for was, now in names.items():
        table.rename(was, now)
    old = {names.get(name, name): value for name, value in old.items()}
    for name in old.keys() - new.keys():
        table.remove(name)
    for name, value in new.items():
        if name not in old or not _changed_in_place(table.places_of(name), old[name], value):
            table.put(name, value, partial(_replacement, old=old.get(name), new=value))


def _change_list(items: Array, old: list[Any], new: list[Any]) -> None:
    """Precondition: they have one length."""
    for place, value in enumerate(new):
        if not _changed_in_place([(None, items.item(place))], old[place], value):
            items[place] = _replacement(items.item(place), old[place], value, depth=1)


def _replacement(item: object, old: Any, new: Any, depth: int | None) -> Any:
    """A plain list of another length is filled into lines again, unless it has comments."""
    if not (isinstance(item, Array) and isinstance(new, list)):
        return item_of(new, depth)
    if "#" not in item.as_string() and not (new and any(isinstance(o, list | dict) for o in old)):
        return item_of(new, depth)
    layout = ListLayout(item)
    pairs, entries = matched(old, new), list[tuple[int | None, str]]()
    for place, value in enumerate(new):
        origin = pairs.get(place)
        if origin is None:
            entries.append((None, toml_of(value, "  ")))
            continue
        own = item.item(origin)
        if not _changed_in_place([(None, own)], old[origin], value):
            own = _replacement(own, old[origin], value, depth=1)
        entries.append((origin, own.as_string()))
    return tomlkit.value(layout.around(entries))


def _change_headed_tables(tables: list[Table], old: list[Any], new: list[Any]) -> None:
    in_order, before = matched(old, new), [*tables]
    pairs = with_moves(in_order, old, new)
    tables[:] = [before[pairs[at]] if at in pairs else table_of(new[at]) for at in range(len(new))]
    for place, origin in pairs.items():
        _changed_in_place([(None, tables[place])], old[origin], new[place])
        if pairs != in_order:
            tables[place].trivia.indent = NEW_HEADING


def _has_the_same_keys(old: Keys, new: Keys) -> bool:
    """But for their names."""
    names = new_names(old, new)
    return [names.get(name, name) for name in old] == [*new]


def _changed_around_comments(table: InlineTable, old: Keys, new: Keys) -> bool:
    if "\n" not in table.as_string():
        return False
    for name in old.keys() - new.keys():
        del table[name]
    for name, value in new.items():
        if name not in old or not _changed_in_place([(None, table.item(name))], old[name], value):
            table[name] = _replacement(table.get(name), old.get(name), value, depth=None)
    return True


def _has_the_same_places(old: list[Any], new: list[Any]) -> bool:
    return (
        len(old) == len(new) == sum(place == origin for place, origin in matched(old, new).items())
    )
