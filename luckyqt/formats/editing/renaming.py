"""A key that takes the place of another is that one renamed, and keeps its line."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import Any

from tomlkit.container import Container
from tomlkit.items import AbstractTable, AoT, Array, Key, SingleKey

from luckyqt.formats.editing.matching import matched


def rename_keys(tree: Container, old: Any, new: Any) -> Any:
    """Returns `old` with the new names. After that, `tree` is fit only to be written out."""
    return _renamed([tree], old, new)


def _renamed(pieces: list[Any], old: Any, new: Any) -> Any:
    """One table may be written in several `pieces`, as by dotted keys."""
    if isinstance(old, list) and isinstance(new, list) and any(isinstance(o, dict) for o in old):
        entries = [entry for piece in pieces if isinstance(piece, AoT | Array) for entry in piece]
        old = [*old]
        for place, origin in matched(old, new).items() if len(entries) == len(old) else ():
            old[origin] = _renamed([entries[origin]], old[origin], new[place])
    if not (isinstance(old, dict) and isinstance(new, dict)):
        return old
    bodies = [(p.value if isinstance(p, AbstractTable) else p).body for p in pieces]
    names, result = dict(_new_names(old, new)), {}
    for name, value in old.items():
        own = [item for body in bodies for key, item in body if key and key.key == name]
        name = names.get(name, name)
        result[name] = _renamed(own, value, new.get(name))
    for body in bodies:
        for place, (key, item) in enumerate(body):
            if key and key.key in names:
                body[place] = _named(key, names[key.key]), item
                _forget_headings(item)
    return result


def _new_names(old: dict[str, Any], new: dict[str, Any]) -> Iterator[tuple[str, str]]:
    before, after = [*old], [*new]
    for tag, old_start, old_end, start, end in SequenceMatcher(None, before, after).get_opcodes():
        if tag == "replace":
            gone = (name for name in before[old_start:old_end] if name not in new)
            come = (name for name in after[start:end] if name not in old)
            pairs = zip(gone, come, strict=False)
            yield from ((was, now) for was, now in pairs if type(old[was]) is type(new[now]))


def _named(key: Key, name: str) -> SingleKey:
    written = key.as_string()
    spaced = written.replace(written.strip(), SingleKey(name).as_string())
    renamed = SingleKey(name, sep=key.sep, original=spaced)
    renamed._dotted = key.is_dotted()  # tomlkit has no public way to rename a key.
    return renamed


def _forget_headings(item: Any) -> None:
    """So that they are written from the keys again."""
    if hasattr(item, "invalidate_display_name"):
        item.invalidate_display_name()
