"""The tables of a draft's rules, features and free spins."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from luckyqt.drafts.fields import Field, Kinds, Sort, fields_in, fields_of
from luckyqt.engine.errors import KeyPath
from luckyqt.engine.rules import LineRule
from luckyqt.formats.keys import Keys, list_at, table_at
from luckyqt.formats.part_tables import has_own_during
from luckyqt.formats.schema import FreeSpinKeys

HEADINGS = ("rules", "features")
FREE_SPINS = ("free_spins",)
ANY_SYMBOL = "*"
_DURING = Field("during", Sort.CHOICE, choices=(None, "paid", "free"))
_NOT_IN_FORMS = {"kind", "reels", "weights"}


class PartTable(NamedTuple):
    path: KeyPath
    fields: list[Field]


def part_tables(keys: Keys, kinds: Kinds) -> Iterator[PartTable]:
    for heading in HEADINGS:
        for index in range(len(list_at(keys, (heading,)))):
            yield part_table(keys, kinds, (heading, index))
    if "free_spins" in keys:
        yield part_table(keys, kinds, FREE_SPINS)


def part_table(keys: Keys, kinds: Kinds, path: KeyPath) -> PartTable:
    table = table_at(keys, path)
    if path == FREE_SPINS:
        found = fields_in(table, fields_of(FreeSpinKeys))
        return PartTable(path, [field for field in found if field.name not in _NOT_IN_FORMS])
    kind = kinds.under(str(path[0])).get(str(table.get("kind")))
    declared = [*fields_of(kind)] if kind else []
    if not (kind and has_own_during(kind)):
        declared.append(_DURING)
    return PartTable(path, [f for f in fields_in(table, declared) if f.name != "kind"])


def reads_paylines(keys: Keys, kinds: Kinds) -> bool:
    for path, fields in part_tables(keys, kinds):
        rule = kinds.rules.get(str(table_at(keys, path).get("kind")))
        if (rule and issubclass(rule, LineRule)) or any(f.sort is Sort.MATCH for f in fields):
            return True
    return False


def new_part(kind: type[Any], symbols: list[str], reels: int) -> dict[str, Any]:
    """With something in each key that it needs, to be changed from there."""
    declared = fields_of(kind)
    wanted = _ONE_OF_THESE_IS_NEEDED.get(kind.kind, ())
    needed = [field for field in declared if field.is_required or field.name in wanted]
    return {"kind": kind.kind} | new_record(needed, symbols, reels)


_ONE_OF_THESE_IS_NEEDED = {"multiplier": ("draw",), "bonus": ("symbol", "awards")}


def new_free_spins(symbols: list[str], reels: int) -> dict[str, Any]:
    """Without retriggers, which may never end if the symbol is a common one."""
    awards = {str(min(3, reels)): 8}
    return {"symbol": [*symbols, ""][0], "awards": awards, "retrigger": False}


def new_record(fields: list[Field], symbols: list[str], reels: int) -> dict[str, Any]:
    first, second, *_ = [*symbols, "", ""]
    three = min(3, max(1, reels))
    values: dict[Sort, object] = {
        Sort.WHOLE: three,
        Sort.NUMBER: 1,
        Sort.NUMBERS: [1],
        Sort.SWITCH: False,
        Sort.SYMBOL: first,
        Sort.SYMBOLS: first,
        Sort.SYMBOL_LIST: [first],
        Sort.MATCH: [first] * reels,
        Sort.REELS: [0],
        Sort.BY_COUNT: {str(three): 2},
        Sort.BY_SYMBOL: {second: 1},
        Sort.WHOLE_OR_BY_SYMBOL: 1,
        Sort.PAYS: {first: {str(three): 5}},
    }
    record = {}
    for field in fields:
        value = values.get(field.sort)
        if field.sort is Sort.TEXT:
            value = first.capitalize()
        elif field.sort is Sort.CHOICE:
            value = field.choices[0]
        elif field.sort in (Sort.RECORD, Sort.RECORDS):
            inner = new_record([own for own in field.fields if own.is_required], symbols, reels)
            value = inner if field.sort is Sort.RECORD else [inner]
        if value is not None:
            record[field.name] = value
    return record
