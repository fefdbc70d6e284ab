"""Adding a symbol, and renaming or removing one wherever it is named."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain, count
from typing import Any

from luckyqt.drafts.fields import Field, Kinds, Sort, fields_in
from luckyqt.drafts.parts import ANY_SYMBOL, part_tables
from luckyqt.drafts.strips import (
    Strip,
    refuse_too_many_symbols,
    strips_in,
    table_of,
    with_count,
    with_strips,
)
from luckyqt.drafts.typing_in import symbol_named
from luckyqt.engine.errors import PaytableError
from luckyqt.formats.keys import Keys, list_at, table_at, value_at, with_value
from luckyqt.formats.strips.spelling import fold, tidy
from luckyqt.language import tr

_Rename = Callable[[str], str | None]
"""None takes the name out."""
_NAMING = {Sort.SYMBOL, Sort.SYMBOLS, Sort.SYMBOL_LIST, Sort.OTHER}
_BY_SYMBOL = {Sort.BY_SYMBOL, Sort.WHOLE_OR_BY_SYMBOL, Sort.PAYS}


def symbols_in(keys: Keys) -> list[str]:
    """Those under `[symbols]` in their order, and then the others on the strips."""
    names = dict.fromkeys(table_at(keys, ("symbols",)))
    for free in (False, True):
        for strip in _written_strips(keys, free):
            names.update(dict.fromkeys(strip))
    return [*names]


def with_symbol(keys: Keys, name: str) -> Keys:
    """With one stop on each reel, as a rule may name only what is on one."""
    symbols, name = symbols_in(keys), tidy(name)
    _refuse_the_name(name, symbols)
    refuse_too_many_symbols(len(symbols) + 1)
    strips = [with_count(strip, name, 1, reel) for reel, strip in enumerate(strips_in(keys))]
    return with_strips(with_value(keys, ("symbols", name), {}), strips)


def free_name(wanted: str, symbols: Sequence[str]) -> str:
    names, taken = (f"{wanted} {n}" for n in count(2)), {*map(fold, symbols)}
    return next(name for name in chain([wanted], names) if fold(name) not in taken)


def with_picture(keys: Keys, name: str, image: str) -> Keys:
    """The symbol is added if there is none of that name."""
    name = symbol_named(name, symbols := symbols_in(keys))
    keys = keys if name in symbols else with_symbol(keys, name)
    return with_value(keys, ("symbols", name, "image"), image)


def renamed(keys: Keys, kinds: Kinds, old: str, new: str) -> Keys:
    new = tidy(new)
    _refuse_the_name(new, [name for name in symbols_in(keys) if name != old])
    for free in (False, True):
        if strips := [*_written_strips(keys, free)]:
            strips = [[new if name == old else name for name in strip] for strip in strips]
            keys = with_value(keys, (*table_of(free), "reels"), strips)
    return _in_tables(keys, kinds, lambda name: new if name == old else name)


def without_symbol(keys: Keys, kinds: Kinds, symbol: str) -> Keys:
    """Its stops go, its pays, and the patterns that need it."""
    for free in (False, True):
        if any(symbol in strip for strip in _written_strips(keys, free)):
            keys = with_strips(keys, [_without(s, symbol) for s in strips_in(keys, free)], free)
    return _in_tables(keys, kinds, lambda name: None if name == symbol else name)


def unused_symbols(keys: Keys, kinds: Kinds) -> list[str]:
    """Those on no strip that no feature names either, as a feature may bring one."""
    stops = set[str]().union(*_written_strips(keys, False), *_written_strips(keys, True))
    return [
        symbol
        for symbol in table_at(keys, ("symbols",))
        if symbol not in stops
        and without_symbol(keys, kinds, symbol).get("features") == keys.get("features")
    ]


def _without(strip: Strip, symbol: str) -> Strip:
    return strip.only([at for at, name in enumerate(strip.symbols) if name != symbol])


def _written_strips(keys: Keys, free: bool) -> Iterator[list[str]]:
    reels = list_at(keys, (*table_of(free), "reels"))
    return (list_at(reels, (reel,)) for reel in range(len(reels)))


def _refuse_the_name(name: str, others: Sequence[str]) -> None:
    if not name or name == ANY_SYMBOL:
        raise PaytableError(tr("A symbol needs a name, and “*” stands for any symbol."))
    if twin := next((other for other in others if fold(other) == fold(name)), None):
        raise PaytableError(tr("There is a symbol “{name}” already.", name=twin))


def _in_tables(keys: Keys, kinds: Kinds, rename: _Rename) -> Keys:
    if entries := table_at(keys, ("symbols",)):
        keys = with_value(keys, ("symbols",), _by_symbol(entries, rename))
    for path, fields in [*part_tables(keys, kinds)]:
        if isinstance(table := value_at(keys, path), dict):
            keys = with_value(keys, path, _in_record(table, fields, rename))
    return keys


def _in_record(table: dict[str, Any], fields: Sequence[Field], rename: _Rename) -> dict[str, Any]:
    by_name = {field.name: field for field in fields}
    changed = {
        key: _in_field(value, by_name[key], rename) if key in by_name else value
        for key, value in table.items()
    }
    return {key: value for key, value in changed.items() if value is not None}


def _in_field(value: Any, field: Field, rename: _Rename) -> Any:
    if field.sort in _BY_SYMBOL and isinstance(value, dict):
        return _by_symbol(value, rename)
    if field.sort is Sort.MATCH and isinstance(value, list):
        match = [_in_anything(wanted, rename) for wanted in value]
        return None if None in match else match
    if field.sort is Sort.RECORD and isinstance(value, dict):
        return _in_record(value, fields_in(value, field.fields), rename)
    if field.sort is Sort.RECORDS and isinstance(value, list):
        one = Field(field.name, Sort.RECORD, fields=field.fields)
        pairs = ((record, _in_field(record, one, rename)) for record in value)
        return [new for old, new in pairs if not isinstance(old, dict) or len(new) == len(old)]
    return _in_anything(value, rename) if field.sort in _NAMING else value


def _by_symbol(table: dict[str, Any], rename: _Rename) -> dict[str, Any]:
    return {new: value for name, value in table.items() if (new := rename(name)) is not None}


def _in_anything(value: Any, rename: _Rename) -> Any:
    """A list goes with the last of its names. A key that is a number is a count, and stays."""
    if isinstance(value, str):
        return rename(value)
    if isinstance(value, list) and value:
        return [new for item in value if (new := _in_anything(item, rename)) is not None] or None
    if isinstance(value, dict):
        named = _by_symbol(value, lambda key: key if key.isdigit() else rename(key))
        changed = {key: _in_anything(item, rename) for key, item in named.items()}
        return {key: item for key, item in changed.items() if item is not None}
    return value
