"""The keys that decide a paytable's odds, as plain data with the names that its file has."""

import math
import reprlib
from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from typing import Any

from luckyqt.engine.paytable import Paytable, during_of, parts_of
from luckyqt.engine.rules import keys_of

Keys = dict[str, Any]
_DEEPEST = 12


def top_keys(paytable: Paytable) -> Keys:
    return {key: getattr(paytable, key) for key in ("rows", "cost", "max_bet", "max_win")}


def part_keys(paytable: Paytable, part: int) -> Keys:
    keys: Keys = _plain({**keys_of(parts_of(paytable)[part]), "during": during_of(paytable, part)})
    return keys


def free_spin_keys(paytable: Paytable) -> Keys | None:
    if not (free := paytable.free_spins):
        return None
    keys = ("awards", "multiplier", "retrigger", "retrigger_awards", "on_reels", "count", "buy")
    symbol = [free.symbol, *free.other_symbols] if free.other_symbols else free.symbol
    return {"symbol": symbol} | {key: _plain(getattr(free, key)) for key in keys}


def _plain(value: object, depth: int = 0) -> Any:
    """A plugin's keys may hold anything, even themselves."""
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, float) and math.isfinite(value):
        return value
    if is_dataclass(value) and not isinstance(value, type):
        value = {key.name: getattr(value, key.name) for key in fields(value) if key.init}
    if isinstance(value, set | frozenset):
        value = sorted(value, key=str)
    if depth < _DEEPEST and isinstance(value, Mapping):
        return {str(k): _plain(item, depth + 1) for k, item in value.items() if item is not None}
    if depth < _DEEPEST and isinstance(value, list | tuple):
        return [_plain(item, depth + 1) for item in value]
    return reprlib.repr(value)
