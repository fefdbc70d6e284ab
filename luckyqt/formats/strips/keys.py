"""The keys that say where a table is, and how messages show them."""

import json
from dataclasses import asdict, dataclass, replace

from luckyqt.engine.errors import PaytableError, Problem


@dataclass(frozen=True)
class TableKeys:
    file: str
    sheet: str | None = None
    range: str | None = None
    encoding: str | None = None


def key_error(key: str, cause: str) -> PaytableError:
    return PaytableError(Problem((key,), cause))


def example(keys: TableKeys, **changes: str) -> str:
    """The keys as TOML, ready to paste."""
    pairs = (
        f"{key} = {json.dumps(value, ensure_ascii=False)}"
        for key, value in asdict(replace(keys, **changes)).items()
        if value is not None
    )
    return f"{{ {', '.join(pairs)} }}"


def with_advice(error: PaytableError, advice: str) -> PaytableError:
    return PaytableError(*(replace(p, cause=f"{p.cause} {advice}") for p in error.problems))
