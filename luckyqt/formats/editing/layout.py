"""New values, laid out as a person would write them."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

import tomlkit
from tomlkit.items import AoT, Table, Trivia

from luckyqt.formats.editing.headings import NEW_HEADING

_WIDTH, _ONE_LINE, _INDENT = 100, 80, "  "


def are_tables(value: object) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(v, Mapping) for v in value)


def item_of(value: object, depth: int | None = None) -> Any:
    """`depth` counts the lists around it. With none, it is kept to one line."""
    return tomlkit.value(toml_of(value, None if depth is None else depth * _INDENT))


def lines_of(name: str, value: Any, with_a_heading: bool) -> list[Any]:
    """For the body of a table in tomlkit's tree."""
    if not with_a_heading:
        return tomlkit.parse(_key_and_value(name, value)).body
    if isinstance(value, Mapping):
        return [(tomlkit.key(name), table_of(value))]
    return [(tomlkit.key(name), AoT([*map(table_of, value)], parsed=True))]


def table_of(keys: Mapping[str, Any]) -> Table:
    text = "".join(_key_and_value(name, value) for name, value in keys.items())
    return Table(tomlkit.parse(text + "\n"), Trivia(NEW_HEADING), False, False)


def _key_and_value(name: str, value: object) -> str:
    key = tomlkit.key(name).as_string()
    if name == "pays" and isinstance(value, Mapping) and are_tables([*value.values()]):
        return "".join(f"{key}.{_key_and_value(*row)}" for row in value.items())
    return f"{key} = {toml_of(value, '')}\n"


def toml_of(value: object, indent: str | None = None) -> str:
    """A long list has several lines, unless there is no `indent`."""
    if isinstance(value, Mapping):
        pairs = (f"{tomlkit.key(key).as_string()} = {toml_of(v)}" for key, v in value.items())
        return f"{{ {', '.join(pairs)} }}" if value else "{}"
    if not isinstance(value, list):
        return _plain_value(value)
    inner = None if indent is None else indent + _INDENT
    texts = [toml_of(item, inner) for item in value]
    if inner is None or sum(len(text) + 2 for text in texts) <= _ONE_LINE:
        return f"[{', '.join(texts)}]"
    is_nested = isinstance(value[0], list | Mapping)
    lines = texts if is_nested else _filled(texts, _WIDTH - len(inner))
    return "[\n" + "".join(f"{inner}{line},\n" for line in lines) + f"{indent}]"


@lru_cache(typed=True)
def _plain_value(value: object) -> str:
    return tomlkit.item(value).as_string()


def _filled(texts: list[str], width: int) -> Iterator[str]:
    line = texts[0]
    for text in texts[1:]:
        if len(line) + len(text) + len(", ,") > width:
            yield line
            line = text
        else:
            line += f", {text}"
    yield line
