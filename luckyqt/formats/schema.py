"""The keys of paytable format 1, and turning a mistake in them into a plain message."""

import json
from dataclasses import dataclass, field, is_dataclass
from functools import cache
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError
from pydantic_core import ErrorDetails

from luckyqt.engine.errors import PaytableError, did_you_mean
from luckyqt.engine.paytable import Theme
from luckyqt.language import tr

FORMAT = 1
T = TypeVar("T")
Strips = list[list[str | int]] | str


@dataclass
class SymbolKeys:
    label: str = ""
    image: str | None = None


@dataclass
class FreeSpinKeys:
    symbol: str
    awards: dict[int, int]
    multiplier: int = 1
    retrigger: bool = True
    reels: Strips | None = None
    weights: list[list[int]] | None = None


@dataclass
class PaytableKeys:
    reels: Strips
    rules: list[dict[str, Any]]
    format: int = FORMAT
    id: str | None = None
    name: str = ""
    description: str = ""
    cabinet: str = "reels"
    weights: list[list[int]] | None = None
    rows: int = 1
    paylines: list[list[int]] | None = None
    cost: int | None = None
    max_bet: int = 3
    starting_credits: int | None = None
    result_patterns: list[list[int]] | str | None = None
    symbols: dict[str, SymbolKeys] = field(default_factory=dict)
    free_spins: FreeSpinKeys | None = None
    theme: Theme | None = None


@dataclass
class PatternFileKeys:
    patterns: list[list[int]]


def build(cls: type[T], keys: object) -> T:
    """An instance of the dataclass `cls`, or a `PaytableError` that starts with the wrong key."""
    if not is_dataclass(cls):
        if isinstance(keys, dict) and keys:
            raise PaytableError(tr("{key}: unknown key.", key=next(iter(keys))))
        return cls()
    adapter = _adapter(cls)
    try:
        # As JSON, strict mode takes `3 = 10` as a count but never "10" or true as a pay.
        built: T = adapter.validate_json(json.dumps(keys, default=str), strict=True, extra="forbid")
    except ValidationError as error:
        raise PaytableError(_explain(error.errors(), keys, adapter)) from None
    return built


@cache
def _adapter(cls: type) -> TypeAdapter[Any]:
    return TypeAdapter(cls)


def _explain(errors: list[ErrorDetails], keys: object, adapter: TypeAdapter[Any]) -> str:
    # A misspelt key also leaves one missing, and a union fails once for each of its branches.
    error = max(errors, key=lambda e: (_is_unknown_key(e), len(_path(e, keys))))
    path = "".join(f"[{p}]" if isinstance(p, int) else f".{p}" for p in _path(error, keys))
    kind, value = error["type"], repr(error["input"])[:60]
    expected = {
        "int": tr("a whole number"),
        "string": tr("text in quotes"),
        "bool": tr("true or false"),
        "list": tr("a list"),
        "tuple": tr("a list"),
        "dict": tr("a table"),
        "dataclass": tr("a table"),
    }.get(kind.partition("_")[0])
    if _is_unknown_key(error):
        cause = tr("unknown key.") + did_you_mean(str(error["loc"][-1]), _key_names(adapter))
    elif kind == "missing":
        path, cause = f"{path}.{error['loc'][-1]}", tr("is required.")
    elif expected and kind.endswith(("_type", "_parsing")):
        cause = tr("must be {expected}, not {value}.", expected=expected, value=value)
    else:
        cause = f"{error['msg']}."
    return f"{path.lstrip('.')}: {cause}" if path else cause


def _is_unknown_key(error: ErrorDetails) -> bool:
    return error["type"] in ("extra_forbidden", "unexpected_keyword_argument")


def _path(error: ErrorDetails, keys: Any) -> list[str | int]:
    """The error's place in the file, without the names that pydantic adds for a union."""
    path = []
    for part in error["loc"]:
        if (isinstance(keys, dict) and part in keys) or (
            isinstance(keys, list) and isinstance(part, int) and part < len(keys)
        ):
            path.append(part)
            keys = keys[part]  # type: ignore[index]
    return path


def _key_names(adapter: TypeAdapter[Any]) -> set[str]:
    schema = adapter.json_schema()
    tables = [schema, *schema.get("$defs", {}).values()]
    return {name for table in tables for name in table.get("properties", ())}
