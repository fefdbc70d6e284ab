"""A digest of all that decides a paytable's odds. Wallets keep their statistics under it.

What release 1.0 gave, this has to give for ever, in every process.
"""

import hashlib
import json
import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import MISSING, fields, is_dataclass
from enum import Enum
from functools import partial
from itertools import combinations, islice
from types import CellType, FunctionType, ModuleType
from typing import Any

from luckyqt.engine.rules import Part, keys_of, kind_of

PartFacts = list[tuple[str, dict[str, Any]]]

_ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+(?=>)")
_MAX_EARLIER_FORMS = 255


def digest(facts: object) -> str:
    return hashlib.sha256(_as_json(facts).encode()).hexdigest()[:16]


def part_facts(parts: Iterable[Part]) -> PartFacts:
    return [(kind_of(part), _counted_keys(part)) for part in parts]


def earlier_part_facts(parts: Sequence[Part]) -> Iterator[PartFacts]:
    """What `part_facts` may have given before a plugin added keys, or named its `original_keys`."""
    if any(map(_newer_keys_at_default, parts)):
        yield [(kind_of(part), keys_of(part)) for part in parts]
    # Any key at its default may be a new one. The last keys, and the fewest, are the likeliest.
    suspects = {
        (type(part), key): None
        for part in parts
        for key in reversed(keys_of(part))
        if part.original_keys is None and key in _keys_at_default(part)
    }
    choices = (some for n in range(len(suspects)) for some in combinations(suspects, n + 1))
    for added in islice(choices, _MAX_EARLIER_FORMS):
        yield [(kind_of(part), _counted_keys(part, added)) for part in parts]


def _counted_keys(part: Part, added: Collection[tuple[type, str]] = ()) -> dict[str, Any]:
    left_out = _newer_keys_at_default(part)
    if added:
        left_out |= {key for key in _keys_at_default(part) if (type(part), key) in added}
    return {name: value for name, value in keys_of(part).items() if name not in left_out}


def _newer_keys_at_default(table: object) -> set[str]:
    """Of a part, or of a dataclass among its keys."""
    original = getattr(table, "original_keys", None)
    return set() if original is None else _keys_at_default(table) - {*original}


def _keys_at_default(table: Any) -> set[str]:
    keys = set()
    for field in fields(table) if is_dataclass(type(table)) else ():
        default = field.default if field.default_factory is MISSING else field.default_factory()
        if default is not MISSING and _as_json(default) == _as_json(getattr(table, field.name)):
            keys.add(field.name)
    return keys


def _as_json(value: object) -> str:
    return json.dumps(_canonical(value, ()))


def _canonical(value: object, holders: tuple[int, ...]) -> object:
    """`value` as plain data, whatever the order of its keys. `holders` are the ids around it."""
    if value is None or isinstance(value, str | int | float):
        return value
    if id(value) in holders:
        return "itself"
    inner = partial(_canonical, holders=(*holders, id(value)))
    if isinstance(value, Enum):
        return [type(value).__name__, value.name, inner(value.value)]
    if isinstance(value, type | ModuleType):
        return value.__name__
    if isinstance(value, Mapping):
        return inner(value.items())
    if isinstance(value, Sequence):
        return [*map(inner, value)]
    if isinstance(value, Iterable) and not isinstance(value, Iterator):
        return sorted(map(inner, value), key=json.dumps)
    if state := getattr(value, "__dict__", None):
        left_out = _newer_keys_at_default(value)
        return inner({name: item for name, item in state.items() if name not in left_out})
    text, addresses = _ADDRESS.subn("", str(value))
    return [text, inner(_hidden_state(value))] if addresses else text


def _hidden_state(value: object) -> object:
    """What tells apart two objects whose texts differ only in their addresses."""
    if isinstance(value, FunctionType):
        captured = [cell.cell_contents for cell in value.__closure__ or () if cell != CellType()]
        return [value.__defaults__, captured]
    if isinstance(value, partial):
        return [value.func, value.args, value.keywords]
    slots = [name for cls in type(value).__mro__ for name in vars(cls).get("__slots__", ())]
    return [getattr(value, name, None) for name in ("__self__", *slots)]
