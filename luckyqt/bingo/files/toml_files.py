"""What the files of programmes and of patterns share: their version, their patterns, their I/O."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from luckyqt.bingo.cards.patterns import Pattern, drawn, picture
from luckyqt.bingo.errors import BingoError
from luckyqt.bingo.files.folder import bingo_folder
from luckyqt.bingo.game.plans import LONGEST_TEXT
from luckyqt.bingo.game.seats import plain_text
from luckyqt.engine.errors import KeyPath, PaytableError, Problem
from luckyqt.formats.binding import bind
from luckyqt.formats.document import Document
from luckyqt.formats.files import read_bytes
from luckyqt.language import tr
from luckyqt.storage.files import copy_aside

FORMAT = 1
MAX_PATTERNS = 200
_MAX_PROBLEMS = 5
_PATTERN_NAME = re.compile(r"[\w-]{1,80}")
_PICTURE_ROW = re.compile(r"[Xx.]{5}")
T = TypeVar("T")


@dataclass(frozen=True)
class PatternKeys:
    ways: list[list[str]]
    title: str = ""
    need: int = 1


@dataclass(frozen=True)
class PatternsFile:
    format: int = FORMAT
    patterns: dict[str, PatternKeys] = field(default_factory=dict)


class _MistakeError(BingoError):
    def __init__(self, problem: Problem) -> None:
        super().__init__(str(problem))
        self.problem = problem


@contextmanager
def at(place: KeyPath | Path) -> Iterator[None]:
    """Names the file or the key in the message of any mistake."""
    try:
        yield
    except (BingoError, PaytableError) as error:
        if isinstance(place, Path):
            raise BingoError(f"{place}: {error}") from error
        inner = error.problem if isinstance(error, _MistakeError) else Problem((), str(error))
        raise _MistakeError(Problem((*place, *inner.path), inner.cause)) from error


def read_keys(path: Path, shape: type[T]) -> T:
    keys = Document(path, read_bytes(path, max_megabytes=1)).values
    if isinstance(version := keys.get("format"), int) and version != FORMAT:
        raise BingoError(
            tr("it has format {found}, and this LuckyQt reads {n}.", found=version, n=FORMAT)
        )
    bound = bind(shape, keys)
    if bound.problems or bound.value is None:
        raise BingoError("\n".join(map(str, bound.problems[:_MAX_PROBLEMS])))
    return bound.value


def write_keys(path: Path, keys: dict[str, Any]) -> None:
    """Comments stay. A file that cannot take the changes is kept beside the new one."""
    keys = {"format": FORMAT} | without_defaults(keys)
    if path.parent == bingo_folder():
        with suppress(OSError):  # Writing will name the cause.
            path.parent.mkdir(parents=True, exist_ok=True)
    if path.is_file():
        with suppress(PaytableError):
            _write(Document.read(path), keys)
            return
        copy_aside(path, "before")
    _write(Document(path), keys)


def _write(document: Document, keys: dict[str, Any]) -> None:
    document.values = keys
    document.save()


def without_defaults(keys: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in keys.items() if value}


def short_text(text: str, key: str) -> str:
    if len(text) > LONGEST_TEXT:
        with at((key,)):
            raise BingoError(tr("it is over the limit of {limit} characters.", limit=LONGEST_TEXT))
    return plain_text(text, LONGEST_TEXT)


def patterns_from(tables: Mapping[str, PatternKeys]) -> dict[str, Pattern]:
    if len(tables) > MAX_PATTERNS:
        raise BingoError(tr("it is over the limit of {limit} patterns.", limit=MAX_PATTERNS))
    return {name: _pattern_from(name, keys) for name, keys in tables.items()}


def _pattern_from(name: str, keys: PatternKeys) -> Pattern:
    with at(("patterns", name[:LONGEST_TEXT])):
        if not _PATTERN_NAME.fullmatch(name):
            raise BingoError(tr("a pattern’s name is made of letters, digits and hyphens."))
        for index, rows in enumerate(keys.ways):
            with at(("ways", index)):
                if len(rows) != 5 or not all(map(_PICTURE_ROW.fullmatch, rows)):
                    raise BingoError(
                        tr("a way is five rows of five marks, each X or a dot, such as “X...X”.")
                    )
        ways = tuple(dict.fromkeys(map(drawn, keys.ways)))
        return Pattern(name, short_text(keys.title, "title") or name, 75, ways, keys.need)


def keys_of_patterns(patterns: Mapping[str, Pattern]) -> dict[str, Any]:
    return {
        name: {"title": pattern.title, "ways": [picture(way) for way in pattern.ways]}
        | ({"need": pattern.need} if pattern.need > 1 else {})
        for name, pattern in patterns.items()
    }
