"""More or fewer reels and rows, with the paylines and patterns that have to follow."""

from collections.abc import Iterator, Sequence
from typing import Any

from luckyqt.drafts.fields import Field, Kinds, Sort
from luckyqt.drafts.parts import ANY_SYMBOL, part_tables
from luckyqt.drafts.strips import Strip, has_own_free_strips, strips_in, with_strips
from luckyqt.engine import limits
from luckyqt.engine.errors import KeyPath
from luckyqt.engine.limits import is_whole
from luckyqt.formats.keys import Keys, list_at, value_at, with_value


def reels_in(keys: Keys) -> int:
    return min(len(list_at(keys, ("reels",))), limits.MAX_REELS)


def rows_in(keys: Keys) -> int:
    rows = keys.get("rows")
    return max(1, min(rows, limits.MAX_ROWS)) if is_whole(rows) else 1


def paylines_in(keys: Keys) -> list[list[Any]]:
    lines = list_at(keys, ("paylines",))
    if "paylines" not in keys:
        return [[rows_in(keys) // 2] * reels_in(keys)]
    return [list_at(lines, (line,)) for line in range(len(lines))]


def with_reel_count(keys: Keys, kinds: Kinds, reels: int) -> Keys:
    """A new reel is a copy of the last."""
    sets = {free: strips_in(keys, free) for free in {False, has_own_free_strips(keys)}}
    for free, strips in sets.items():
        keys = with_strips(keys, fitted(strips, reels, [Strip([], []), *strips][-1]), free)
    lines = [fitted(line, reels, [0, *line][-1]) for line in paylines_in(keys)]
    keys = _with_lines(keys, lines)
    for table, fields in [*part_tables(keys, kinds)]:
        for path, sort in _fields_under(keys, table, fields):
            if sort is Sort.MATCH and (match := list_at(keys, path)):
                keys = with_value(keys, path, fitted(match, reels, ANY_SYMBOL))
            elif sort is Sort.REELS and (counted := list_at(keys, path)):
                keys = with_value(keys, path, [r for r in counted if r in range(reels)] or None)
    return keys


def with_strips_across(keys: Keys, kinds: Kinds, strips: Sequence[Strip], free: bool) -> Keys:
    """As `with_strips`, for strips that may be more or fewer than the machine has."""
    if len(strips) != reels_in(keys):
        keys = with_reel_count(keys, kinds, len(strips))
    return with_strips(keys, strips, free)


def with_row_count(keys: Keys, rows: int) -> Keys:
    lines = [[min(r, rows - 1) if is_whole(r) else r for r in line] for line in paylines_in(keys)]
    return _with_lines(with_value(keys, ("rows",), rows), lines)


def _with_lines(keys: Keys, lines: list[list[Any]]) -> Keys:
    """Those that have become alike are one."""
    if "paylines" not in keys or lines == keys["paylines"]:
        return keys
    return with_value(keys, ("paylines",), [*{str(line): line for line in lines}.values()])


def fitted(items: Sequence[Any], length: int, filler: object) -> list[Any]:
    return [*items, *[filler] * length][:length]


def _fields_under(
    keys: Keys, table: KeyPath, fields: Sequence[Field]
) -> Iterator[tuple[KeyPath, Sort]]:
    for field in fields:
        path = (*table, field.name)
        yield path, field.sort
        if field.sort is Sort.RECORDS:
            for index in range(len(list_at(keys, path))):
                yield from _fields_under(keys, (*path, index), field.fields)
        elif value_at(keys, path) is not None:
            yield from _fields_under(keys, path, field.fields)
