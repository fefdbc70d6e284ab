"""One table as it is written, which may be in pieces: under headings, and by dotted keys.

This works on the lines of tomlkit's tree. Its mapping methods cannot rename a key, and lose track
of a table that is in pieces. Afterwards the tree is fit only to be written out.
"""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from tomlkit import TOMLDocument
from tomlkit.items import AoT, InlineTable, Null, SingleKey, Table

from luckyqt.formats.editing.layout import are_tables, lines_of

_Line = tuple[Any, Any]
"""A key and its item. A comment or a blank line has no key."""


class _Piece(NamedTuple):
    lines: list[_Line]
    has_a_heading: bool
    """Or needs none, as the top of the file does."""
    is_dotted: bool


class WrittenTable:
    def __init__(self, places: list[_Line]) -> None:
        self._is_the_file = isinstance(places[0][1], TOMLDocument)
        self._is_inline = isinstance(places[0][1], InlineTable)
        self._pieces = [
            _Piece(
                item.body if self._is_the_file else item.value.body,
                not (isinstance(item, Table) and item.is_super_table()),
                bool(key and key.is_dotted()),
            )
            for key, item in places
        ]

    @property
    def has_a_heading(self) -> bool:
        return any(piece.has_a_heading for piece in self._pieces)

    def places_of(self, name: str) -> list[_Line]:
        return [lines[at] for lines, at in self._find(name)]

    def rename(self, old: str, new: str) -> None:
        for lines, at in self._find(old):
            key, item = lines[at]
            spaced = key.as_string().replace(key.as_string().strip(), SingleKey(new).as_string())
            lines[at] = SingleKey(new, sep=key.sep, original=spaced), item
            lines[at][0]._dotted = key.is_dotted()
            if isinstance(item, Table | AoT):
                item.invalidate_display_name()

    def remove(self, name: str) -> None:
        for lines, at in self._find(name):
            lines[at] = None, Null()

    def put(self, name: str, value: object, replacement: Callable[..., Any]) -> None:
        """A value keeps its line and its comment. `replacement` is given the old item."""
        match self._find(name):
            case [(lines, at)] if not isinstance(lines[at][1], Table | AoT):
                key, old = lines[at]
                new = replacement(old, depth=None if self._is_inline else 0)
                vars(new.trivia).update(vars(old.trivia))
                lines[at] = key, new
            case _:
                self.remove(name)
                self._add(name, value)

    def _add(self, name: str, value: object) -> None:
        takers = [piece for piece in self._pieces if piece.has_a_heading or piece.is_dotted]
        is_a_table = isinstance(value, Mapping) or are_tables(value)
        if is_a_table and (self._is_the_file or not takers):
            self._pieces[-1].lines.extend(lines_of(name, value, with_a_heading=True))
            return
        lines = (takers or self._pieces)[-1 if takers else 0].lines
        headed = (at for at, line in enumerate(lines) if _is_under_a_heading(*line))
        end = next(headed, len(lines))
        keyed = [at for at, (key, _) in enumerate(lines[:end]) if key]
        at = keyed[-1] + 1 if keyed else end if self._is_the_file else 0
        if keyed and self._is_the_file and name == "format":
            at = keyed[0]
        lines[at:at] = lines_of(name, value, with_a_heading=False)

    def _find(self, name: str) -> list[tuple[list[_Line], int]]:
        return [
            (piece.lines, at)
            for piece in self._pieces
            for at, (key, _) in enumerate(piece.lines)
            if key and key.key == name
        ]


def _is_under_a_heading(key: Any, item: object) -> bool:
    return isinstance(item, Table | AoT) and not key.is_dotted()
