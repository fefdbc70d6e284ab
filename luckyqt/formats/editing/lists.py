"""A list with entries put in and taken out, around its comments and in its own layout.

This works on its text, as tomlkit's own insertion and deletion can leave a value in a comment.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tomlkit.items import Array

_GAP = re.compile(r"(?:[\s,]|#.*)*+")
_COMMA_OR_COMMENT = re.compile(r",|(#.*)")
_WIDTH = 98


class _Place(NamedTuple):
    lead: str
    """If it starts a line, the line break and any comments that stand above it."""
    comment: str
    """The one after it on its line."""


class ListLayout:
    def __init__(self, items: Array) -> None:
        written = [items.item(place).as_string() for place in range(len(items))]
        comments, leads = zip(*map(_split, _gaps(items.as_string(), written)), strict=True)
        self._opening_comment, self._closing = comments[0], leads[-1]
        self._places = [*map(_Place, leads, comments[1:])]
        self._breaks = [lead[lead.rindex("\n") :] for lead in leads[:-1] if lead]
        self._new_line = [*self._breaks, "\n" + self._closing.rpartition("\n")[2] + "  "][0]

    def around(self, entries: list[tuple[int | None, str]]) -> str:
        """Each entry is a text, with the place that it had, if any."""
        parts, width, comment = ["[", self._opening_comment], 0, self._opening_comment
        has_one_a_line = len(self._breaks) == len(self._places)
        for at, (origin, text) in enumerate(entries):
            is_full = self._breaks and (has_one_a_line or not at or width + len(text) > _WIDTH)
            usual = self._new_line if comment or is_full else " " * bool(at)
            lead, comment = _Place("", "") if origin is None else self._places[origin]
            has_comma = bool(at + 1 < len(entries) or self._closing or comment)
            parts.append(part := (lead or usual) + text + "," * has_comma + comment)
            width = len(part.rpartition("\n")[2]) + width * ("\n" not in part)
        return "".join([*parts, self._closing or (comment and self._new_line), "]"])


def _gaps(text: str, entries: list[str]) -> Iterator[str]:
    """Before each entry and after the last, without their commas."""
    at = 1
    for entry in [*entries, ""]:
        gap = _GAP.match(text, at)
        assert gap
        yield _COMMA_OR_COMMENT.sub(lambda found: found[1] or "", gap[0])
        at = gap.end() + len(entry)


def _split(gap: str) -> tuple[str, str]:
    """Into the comment that ends one line, and what leads to the next entry."""
    end, line_break, rest = gap.partition("\n")
    return end if "#" in end else "", line_break + rest
