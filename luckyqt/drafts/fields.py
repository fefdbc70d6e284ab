"""What sort of value each key of a dataclass takes, from which forms are made."""

from collections.abc import Mapping, Sequence
from dataclasses import MISSING, dataclass, fields, is_dataclass
from enum import Enum, auto
from functools import reduce
from operator import or_
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

from luckyqt.engine.features import FeatureKinds
from luckyqt.engine.rules import RuleKinds


class Sort(Enum):
    WHOLE = auto()
    NUMBER = auto()
    NUMBERS = auto()
    SWITCH = auto()
    CHOICE = auto()
    TEXT = auto()
    SYMBOL = auto()
    SYMBOLS = auto()
    """One, or a list."""
    SYMBOL_LIST = auto()
    MATCH = auto()
    """`SYMBOLS` for each reel."""
    REELS = auto()
    BY_COUNT = auto()
    BY_SYMBOL = auto()
    WHOLE_OR_BY_SYMBOL = auto()
    PAYS = auto()
    """By symbol, and then by count."""
    RECORD = auto()
    RECORDS = auto()
    OTHER = auto()
    """Typed as TOML."""


@dataclass(frozen=True)
class Field:
    name: str
    sort: Sort
    default: object = None
    is_required: bool = False
    choices: tuple[object, ...] = ()
    fields: tuple["Field", ...] = ()
    """Of a record."""


@dataclass(frozen=True)
class Kinds:
    """What the plugins offer to a paytable file."""

    rules: RuleKinds
    features: FeatureKinds
    cabinets: tuple[str, ...]

    def under(self, heading: str) -> RuleKinds | FeatureKinds:
        return self.rules if heading == "rules" else self.features


_SORTS: dict[object, Sort] = {
    int: Sort.WHOLE,
    float: Sort.NUMBER,
    int | float: Sort.NUMBER,
    list[int]: Sort.NUMBERS,
    bool: Sort.SWITCH,
    str: Sort.SYMBOL,
    str | list[str]: Sort.SYMBOLS,
    list[str]: Sort.SYMBOL_LIST,
    list[str | list[str]]: Sort.MATCH,
    dict[int, int]: Sort.BY_COUNT,
    dict[str, int]: Sort.BY_SYMBOL,
    int | dict[str, int]: Sort.WHOLE_OR_BY_SYMBOL,
    dict[str, dict[int, int]]: Sort.PAYS,
}
_NOT_SYMBOLS = {"name", "title", "label", "text", "description", "message"}


def fields_of(cls: type) -> tuple[Field, ...]:
    """In the order in which they are declared. None, if it is no dataclass."""
    if not is_dataclass(cls):
        return ()
    try:
        hints = get_type_hints(cls)
    except Exception:  # A plugin's annotations may name anything.
        hints = {}
    found = []
    for key in filter(lambda key: key.init, fields(cls)):
        default = key.default if key.default_factory is MISSING else key.default_factory()
        is_required = default is MISSING
        hint = _plain(hints.get(key.name))
        found.append(_field(key.name, hint, None if is_required else default, is_required))
    return tuple(found)


def fields_in(table: Mapping[str, Any], declared: Sequence[Field]) -> list[Field]:
    """With those that `table` has but should not, so that they can be cleared."""
    known = {field.name for field in declared}
    return [*declared, *(Field(name, Sort.OTHER) for name in table if name not in known)]


def _field(name: str, hint: Any, default: object, is_required: bool) -> Field:
    sort, choices, record = _SORTS.get(hint, Sort.OTHER), (), None
    if get_origin(hint) is Literal:
        sort, choices = Sort.CHOICE, get_args(hint)
    elif isinstance(hint, type) and issubclass(hint, Enum):
        sort, choices = Sort.CHOICE, tuple(member.value for member in hint)
        default = default.value if isinstance(default, Enum) else default
    elif isinstance(hint, type) and _is_flat_record(hint):
        sort, record = Sort.RECORD, hint
    elif get_origin(hint) is list and _is_flat_record(get_args(hint)[0]):
        sort, record = Sort.RECORDS, get_args(hint)[0]
    elif sort is Sort.SYMBOL and name in _NOT_SYMBOLS:
        sort = Sort.TEXT
    elif sort is Sort.NUMBERS and name == "on_reels":
        sort = Sort.REELS
    return Field(name, sort, default, is_required, choices, fields_of(record) if record else ())


def _is_flat_record(hint: type) -> bool:
    """One that holds records of its own kind would make a form with no end."""
    return is_dataclass(hint) and not any(hint.__name__ in str(key.type) for key in fields(hint))


def _plain(hint: Any) -> Any:
    """With no None, and with lists and dicts for whatever a file writes as those."""
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Annotated:
        return _plain(arguments[0])
    if origin in (Union, UnionType):
        return reduce(or_, [_plain(part) for part in arguments if part is not NoneType])
    if origin in (dict, Mapping) and arguments:
        return dict[tuple(map(_plain, arguments))]  # type: ignore[misc]
    if (origin in (list, Sequence, set, frozenset) and arguments) or arguments[1:] == (...,):
        return list[_plain(arguments[0])]  # type: ignore[misc]
    return hint
