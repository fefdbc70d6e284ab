"""The keys of a paytable that name other files. The paytable need not be sound."""

from luckyqt.engine.errors import KeyPath
from luckyqt.formats.keys import Keys, table_at, value_at


def pictures_named(keys: Keys) -> dict[KeyPath, str]:
    symbols = (("symbols", name, "image") for name in table_at(keys, ("symbols",)))
    return _names_at(keys, [*symbols, ("theme", "backdrop")])


def tables_named(keys: Keys) -> dict[KeyPath, str]:
    strips = (
        (*table, key, *inner)
        for table in ((), ("free_spins",))
        for key in ("reels", "weights")
        for inner in ((), ("file",))
    )
    return _names_at(keys, [*strips, ("result_patterns",)])


def _names_at(keys: Keys, paths: list[KeyPath]) -> dict[KeyPath, str]:
    return {path: name for path in paths if isinstance(name := value_at(keys, path), str)}
