"""The Studio sees all strips as lists of names, however the file has them.

What has not been changed is put back as it was written, which may be the name of a workbook.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from luckyqt.drafts.fields import Kinds
from luckyqt.drafts.parts import HEADINGS
from luckyqt.engine.errors import KeyPath
from luckyqt.engine.limits import is_whole
from luckyqt.formats.keys import Keys, are_same, list_at, table_at, value_at, with_value
from luckyqt.formats.loading.findings import Findings
from luckyqt.formats.loading.part_tables import read_part
from luckyqt.formats.loading.reel_keys import strips_of, weights_of
from luckyqt.formats.loading.versions import format_needed
from luckyqt.formats.schema import FIRST_FORMAT, PaytableKeys
from luckyqt.formats.strips import respell


class _Spelling(NamedTuple):
    path: KeyPath
    written: object
    plain: object


class SpeltOut:
    def __init__(self, file: Path, written: Keys, kinds: Kinds) -> None:
        self._kinds, self._found = kinds, Findings(file)
        self._spellings = [
            _Spelling(path, value_at(written, path), plain)
            for path, plain in _plain_values(self._found, written, kinds)
            if plain is not None
        ]
        self.keys = written
        for path, _, plain in self._spellings:
            self.keys = with_value(self.keys, path, plain)

    def as_written(self, keys: Keys) -> Keys:
        for path, written, plain in self._spellings:
            if are_same(value_at(keys, path), plain):
                keys = with_value(keys, path, written)
        return in_the_format_it_needs(keys, self._kinds)

    def warnings(self, keys: Keys) -> list[str]:
        """About how tables were read, while they are still as they were."""
        return [own.cause for own in self._found.warnings if self.table_behind(keys, own.path)]

    def table_behind(self, keys: Keys, path: KeyPath) -> str:
        """The file that these strips or weights still come from, if any."""
        for own, written, plain in self._spellings:
            if own == path and not isinstance(written, list) and value_at(keys, path) == plain:
                return str(value_at(written, ("file",)) or written)
        return ""


def in_the_format_it_needs(keys: Keys, kinds: Kinds) -> Keys:
    stated, needed = keys.get("format", FIRST_FORMAT), format_needed(keys, kinds.rules)
    return with_value(keys, ("format",), needed) if is_whole(stated) and stated < needed else keys


def _plain_values(found: Findings, written: Keys, kinds: Kinds) -> Iterator[tuple[KeyPath, Any]]:
    """As the loader reads them. What it cannot read stays as it is, for it to complain of."""
    keys = found.bind(PaytableKeys, written, ()) or PaytableKeys()
    for heading in HEADINGS:
        for index, table in enumerate(list_at(written, (heading,))):
            read_part(found, (heading, index), table, kinds.under(heading), ())
    found.named.update(keys.free_spins.symbols if keys.free_spins else ())
    if entries := table_at(written, ("symbols",)):
        with found.noting(("symbols",)):
            names = [respell([[name]], found.named)[0][0] for name in entries]
            found.named.update(names)
            yield ("symbols",), dict(zip(names, entries.values(), strict=True))
    known = {*found.named}
    for table, own in {(): keys, ("free_spins",): keys.free_spins}.items():
        if own:
            strips = strips_of(found, table, own.reels, known)
            known.update(*strips)
            yield (*table, "reels"), strips or _as_names(value_at(written, (*table, "reels")))
            yield (*table, "weights"), weights_of(found, table, own.weights)


def _as_names(reels: object) -> list[list[str]] | None:
    if not isinstance(reels, list):
        return None
    return [[*map(str, list_at(reels, (reel,)))] for reel in range(len(reels))]
