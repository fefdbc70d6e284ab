"""From a file's keys to a dataclass, with a plain message for every key that does not fit."""

import json
import re
from collections.abc import Collection, Iterator
from copy import deepcopy
from dataclasses import dataclass, is_dataclass
from functools import cache
from typing import Any, Generic, TypeVar

from pydantic import TypeAdapter, ValidationError
from pydantic.json_schema import GenerateJsonSchema
from pydantic_core import ErrorDetails

from luckyqt.engine.errors import MAX_PROBLEMS, KeyPath, Problem, closest, did_you_mean
from luckyqt.language import tr

T = TypeVar("T")


@dataclass(frozen=True)
class Bound(Generic[T]):
    value: T | None
    """Made from the keys that fit, so that checking can go on. None if it cannot do without one."""
    problems: list[Problem]
    lost: set[KeyPath]
    """The keys that were left out, or misspelt, and so have their defaults in `value`."""


def bind(cls: type[T], keys: Any, also: Collection[str] = ()) -> Bound[T]:
    """`also` are keys that may stand beside those of `cls`, to suggest for a misspelt one."""
    if not is_dataclass(cls):
        unknown = [Problem((key,), tr("unknown key.") + did_you_mean(key, also)) for key in keys]
        return Bound(cls(), unknown, set())
    adapter = _adapter(cls)
    value, errors = _validate(adapter, keys, 4 * MAX_PROBLEMS)
    meant = {
        path: _path(error, keys) for error in errors if (path := _meant_path(error, keys, adapter))
    }
    problems = list(_problems(errors, keys, meant, adapter, also))
    keys, lost = deepcopy(keys) if errors else keys, set(meant)
    for error in [error for error in errors if error["type"] == "missing"]:
        # A required key that is only misspelt can still serve.
        if (path := error["loc"]) in meant:
            table = _holder(keys, path)
            table[path[-1]] = table[meant[path][-1]]
            errors.remove(error)
    while errors:
        misfits = {_innermost_key(_path(error, keys)) for error in errors} - {()}
        if not misfits:
            break
        for path in sorted(misfits, key=len, reverse=True):
            del _holder(keys, path)[path[-1]]
        lost |= misfits
        try:
            value, errors = _validate(adapter, keys)
        except Exception:  # The class's own checks have met a default that nobody wrote.
            break
    return Bound(value, problems, lost)


@cache
def _adapter(cls: type) -> TypeAdapter[Any]:
    return TypeAdapter(cls)


def _validate(
    adapter: TypeAdapter[Any], keys: object, max_errors: int | None = None
) -> tuple[Any, list[ErrorDetails]]:
    try:
        # As JSON, strict mode takes `3 = 10` as a count but never "10" or true as a pay.
        return adapter.validate_json(json.dumps(keys, default=str), strict=True, extra="forbid"), []
    except ValidationError as error:
        return None, _most_exact(error.errors(include_url=False)[:max_errors], keys)


def _most_exact(errors: list[ErrorDetails], keys: object) -> list[ErrorDetails]:
    """A union fails once for each of its branches. The branch that got furthest tells the most."""
    paths = [_path(error, keys) for error in errors]
    passed = {path[:length] for path in paths for length in range(len(path))}
    passed |= {
        path for path, error in zip(paths, errors, strict=True) if error["type"] == "missing"
    }
    kept: dict[KeyPath, ErrorDetails] = {}
    for path, error in zip(paths, errors, strict=True):
        if error["type"] == "missing":
            kept[*path, error["loc"][-1]] = error
        elif path not in passed or error["loc"][-1] == "[key]":
            kept.setdefault(path, error)
    return list(kept.values())


def _problems(
    errors: list[ErrorDetails],
    keys: object,
    meant: Collection[KeyPath],
    adapter: TypeAdapter[Any],
    also: Collection[str],
) -> Iterator[Problem]:
    for error in errors:
        path = _path(error, keys)
        if _is_unknown_key(error):
            choices = _keys_beside(path, keys, adapter).union(() if path[1:] else also)
            suggestion = did_you_mean(str(path[-1]), choices)
            yield Problem(path, tr("unknown key.") + suggestion)
        elif error["type"] != "missing":
            yield Problem(path, _cause(error))
        elif (*path, error["loc"][-1]) not in meant:
            yield Problem((*path, error["loc"][-1]), tr("is required."))


def _cause(error: ErrorDetails) -> str:
    expected, _, fault = error["type"].partition("_")
    value = repr(error["input"])[:60]
    if fault not in ("type", "parsing"):
        expected = error["type"]
    match expected:
        case "int":
            return tr("must be a whole number, not {value}.", value=value)
        case "string":
            return tr("must be text in quotes, not {value}.", value=value)
        case "bool":
            return tr("must be true or false, not {value}.", value=value)
        case "list" | "tuple":
            return tr("must be a list, not {value}.", value=value)
        case "dict" | "dataclass":
            return tr("must be a table, not {value}.", value=value)
        case "float":
            return tr("must be a number, not {value}.", value=value)
        case "literal_error":
            choices = re.findall("'([^']*)'", listed := str(error["ctx"]["expected"]))
            cause = tr("must be {choices}, not {value}.", choices=listed, value=value)
            return cause + did_you_mean(str(error["input"]), choices)
        case "value_error":
            return str(error["ctx"]["error"])
    return f"{error['msg']}."


def _is_unknown_key(error: ErrorDetails) -> bool:
    return error["type"] in ("extra_forbidden", "unexpected_keyword_argument")


def _meant_path(error: ErrorDetails, keys: Any, adapter: TypeAdapter[Any]) -> KeyPath | None:
    path = _path(error, keys)
    meant = _is_unknown_key(error) and closest(str(path[-1]), _keys_beside(path, keys, adapter))
    return (*path[:-1], meant) if meant else None


def _path(error: ErrorDetails, keys: Any) -> KeyPath:
    """The error's place in the file, without the names that pydantic adds for a union."""
    path = []
    for part in error["loc"]:
        if (isinstance(keys, dict) and part in keys) or (
            isinstance(keys, list) and isinstance(part, int) and part < len(keys)
        ):
            path.append(part)
            keys = keys[part]  # type: ignore[index]
    return tuple(path)


def _innermost_key(path: KeyPath) -> KeyPath:
    """A list goes whole, as taking an item out would move the others."""
    return _innermost_key(path[:-1]) if path and isinstance(path[-1], int) else path


def _holder(keys: Any, path: KeyPath) -> Any:
    for step in path[:-1]:
        keys = keys[step]
    return keys


def _keys_beside(path: KeyPath, keys: Any, adapter: TypeAdapter[Any]) -> set[str]:
    """Those that may stand where `path` does: of the kind of table that its neighbours fit best."""
    tables, neighbours = _tables(adapter), _holder(keys, path).keys()
    best = max(len(table & neighbours) for table in tables)
    return {name for table in tables if len(table & neighbours) == best for name in table}


@cache
def _tables(adapter: TypeAdapter[Any]) -> list[set[str]]:
    schema = adapter.json_schema(schema_generator=_AnyType)
    return [{*table.get("properties", ())} for table in (schema, *schema.get("$defs", {}).values())]


class _AnyType(GenerateJsonSchema):
    """Only the keys' names are wanted, so a key of a type that JSON lacks does no harm."""

    ignored_warning_kinds = {"skipped-choice", "non-serializable-default"}  # noqa: RUF012

    def handle_invalid_for_json_schema(self, schema: object, error_info: str) -> dict[str, Any]:
        return {}
