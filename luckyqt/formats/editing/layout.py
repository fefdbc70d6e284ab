"""New values, laid out as a person would write them."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

import tomlkit

_WIDTH, _ONE_LINE, _INDENT = 100, 80, "  "


def are_tables(value: object) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(v, Mapping) for v in value)


def laid_out(value: Any, with_headings: bool, depth: int) -> Any:
    """As an item of tomlkit's. `depth` is that of the table or list which will hold it."""
    if with_headings and are_tables(value):
        tables = tomlkit.aot()
        tables.extend(laid_out(table, True, depth) for table in value)
        return tables
    if with_headings and isinstance(value, Mapping):
        table = tomlkit.table(is_super_table=False)
        for key, item in value.items():
            if _is_table_of_tables(item):  # As in: pays.bell = { 3 = 10 }
                for name, row in item.items():
                    table.append(tomlkit.key([key, name]), laid_out(row, False, 0))
            else:
                table[key] = laid_out(item, False, 0)
        return table.add(tomlkit.nl())
    is_in_a_list = depth == 1 and isinstance(value, list)
    return tomlkit.value(toml_of(value, _INDENT if is_in_a_list else ""))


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


def _is_table_of_tables(value: object) -> bool:
    return isinstance(value, Mapping) and are_tables([*value.values()])
