"""Which format a file has to state, so that an older LuckyQt can say that it is too old for it."""

from collections.abc import Iterator, Mapping
from typing import Any

from luckyqt.engine.errors import KeyPath, Problem, refuse
from luckyqt.engine.limits import is_whole
from luckyqt.engine.rules import RuleKinds
from luckyqt.formats.loading.part_tables import has_own_during
from luckyqt.formats.schema import FIRST_FORMAT, NEWEST_FORMAT
from luckyqt.language import tr

_Newer = dict[str, type | tuple[type, ...]]
_ANY = object
_COUNTING: _Newer = {"symbol": list, "on_reels": _ANY, "count": _ANY}
_TABLES: _Newer = {"reels": dict, "weights": (dict, str)}

# The keys of format 2, each with the types of value that format 1 did not have.
_AT_THE_TOP: _Newer = {"features": _ANY, "max_win": _ANY, **_TABLES}
_IN_TABLES: dict[str, _Newer] = {
    "free_spins": {"retrigger_awards": _ANY, "buy": _ANY, **_COUNTING, **_TABLES},
    "theme": {"backdrop": _ANY},
}
_IN_STANDARD_RULES: dict[str, _Newer] = {
    "lines": {"wild": list, "wild_multiplier": dict, "combine": _ANY},
    "ways": {"wild": list, "wild_multiplier": _ANY},
    "scatter": {"times_cost": _ANY, **_COUNTING},
    "anywhere": {"kind": _ANY},
    "clusters": {"kind": _ANY},
}
_STANDARD_RULES = "luckyqt_standard_rules."


def format_needed(keys: Mapping[str, Any], kinds: RuleKinds) -> int:
    return 2 if any(_keys_of_format_2(keys, kinds)) else FIRST_FORMAT


def format_problems(keys: Mapping[str, Any], kinds: RuleKinds) -> Iterator[Problem]:
    if keys.get("format", FIRST_FORMAT) == FIRST_FORMAT:
        cause = tr("needs a newer format. Add format = 2 at the top of the file.")
        if "format" in keys:
            cause = tr("needs a newer format. Change format = 1 to format = 2.")
        yield from (Problem(path, cause) for path in _keys_of_format_2(keys, kinds))


def refuse_a_newer_format(version: object) -> None:
    """Alone, as its new keys would all look like mistakes."""
    if is_whole(version) and version > NEWEST_FORMAT:
        cause = tr(
            "{version} is newer than this LuckyQt, which reads up to format {known}. "
            "Update LuckyQt.",
            version=version,
            known=NEWEST_FORMAT,
        )
        refuse([Problem(("format",), cause)])


def _keys_of_format_2(keys: Mapping[str, Any], kinds: RuleKinds) -> Iterator[KeyPath]:
    yield from _among((), keys, _AT_THE_TOP)
    for name, newer in _IN_TABLES.items():
        yield from _among((name,), keys.get(name), newer)
    rules = keys.get("rules")
    for index, table in enumerate(rules if isinstance(rules, list) else ()):
        if isinstance(table, dict) and (kind := kinds.get(str(table.get("kind")))):
            # A user's plugin may have a kind of the same name, with keys of its own.
            if kind.__module__.startswith(_STANDARD_RULES):
                yield from _among(("rules", index), table, _IN_STANDARD_RULES.get(kind.kind, {}))
            if "during" in table and not has_own_during(kind):
                yield "rules", index, "during"


def _among(path: KeyPath, table: object, newer: _Newer) -> Iterator[KeyPath]:
    for key, value in table.items() if isinstance(table, dict) else ():
        if isinstance(value, newer.get(key, ())):
            yield (*path, key)
