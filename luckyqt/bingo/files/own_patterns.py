"""The patterns that a host has drawn, in one file of the data folder."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from luckyqt.bingo.cards.patterns import Pattern
from luckyqt.bingo.cards.variants import Variant
from luckyqt.bingo.errors import BingoError
from luckyqt.bingo.files.folder import bingo_folder
from luckyqt.bingo.game.plans import Plan, plan_of


def _path() -> Path:
    return bingo_folder() / "patterns.toml"


def own_patterns() -> dict[str, Pattern]:
    """Raises `BingoError` if the file has been spoilt."""
    if not _path().is_file():
        return {}
    from luckyqt.bingo.files.toml_files import PatternsFile, at, patterns_from, read_keys

    with at(_path()):
        return patterns_from(read_keys(_path(), PatternsFile).patterns)


def own_patterns_or_none() -> dict[str, Pattern]:
    """The editor of patterns is where a spoilt file is reported."""
    with suppress(BingoError):
        return own_patterns()
    return {}


def save_own_patterns(patterns: Mapping[str, Pattern]) -> None:
    from luckyqt.bingo.files.toml_files import keys_of_patterns, write_keys

    write_keys(_path(), {"patterns": keys_of_patterns(patterns)})


def plan_named(names: str, variant: Variant, skip_unused: bool = False) -> Plan:
    """Of bundled patterns and the host's own. A spoilt file of those stops only who needs it."""
    try:
        own = own_patterns()
    except BingoError as spoilt:
        try:
            return plan_of(names, variant, {}, skip_unused)
        except BingoError:
            raise spoilt from None
    return plan_of(names, variant, own, skip_unused)
