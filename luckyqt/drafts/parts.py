"""The tables of a draft's rules, features and free spins."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from luckyqt.drafts.fields import Field, Kinds, Sort, fields_in, fields_of
from luckyqt.engine.errors import KeyPath
from luckyqt.engine.rules import LineRule
from luckyqt.formats.keys import Keys, list_at, table_at
from luckyqt.formats.loading.part_tables import has_own_during
from luckyqt.formats.schema import FreeSpinKeys

HEADINGS = ("rules", "features")
FREE_SPINS = ("free_spins",)
ANY_SYMBOL = "*"
_DURING = Field("during", Sort.CHOICE, choices=(None, "paid", "free"))
_NOT_IN_FORMS = {"kind", "reels", "weights"}
_USUAL_KEYS: dict[str, dict[str, object]] = {
    "multiplier": {"draw": {"1": 8, "2": 3, "5": 1}},
    "bonus": {"draw": {"5": 6, "20": 3, "100": 1}, "symbol": None, "awards": None},
    "jackpot": {"credits": 1_000},
}
"""Better starts for some standard kinds. None stands for what any required key would get."""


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


def new_part(keys: Keys, kinds: Kinds, heading: str, kind: str, symbols: list[str]) -> Keys:
    """With something in each key that it needs, to be changed from there."""
    usual, wilds_first = _USUAL_KEYS.get(kind, {}), kind in ("sticky", "expand")
    declared = fields_of(kinds.under(heading)[kind])
    needed = [field for field in declared if field.is_required or field.name in usual]
    special = _special(keys, kinds)
    symbols = sorted(symbols, key=lambda name: (name in special) != wilds_first)
    record = new_record(needed, symbols, len(list_at(keys, ("reels",))))
    return {"kind": kind} | {key: usual.get(key) or value for key, value in record.items()}


def new_free_spins(keys: Keys, kinds: Kinds, symbols: list[str]) -> Keys:
    """Without retriggers, which may never end if the symbol is a common one."""
    symbol = min(symbols, key=_special(keys, kinds).__contains__, default="")
    awards = {str(min(3, len(list_at(keys, ("reels",))))): 8}
    return {"symbol": symbol, "awards": awards, "retrigger": False}


def _special(keys: Keys, kinds: Kinds) -> list[object]:
    """The symbols that have a job already, as wilds and scatters do."""
    named = (
        table_at(keys, path).get(field.name)
        for path, fields in part_tables(keys, kinds)
        for field in fields
        if field.sort in (Sort.SYMBOL, Sort.SYMBOLS)
    )
    return [name for own in named for name in (own if isinstance(own, list) else [own])]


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
