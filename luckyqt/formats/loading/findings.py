"""What turns up while a paytable file is read. A problem is noted, and the reading goes on."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import fields, replace
from pathlib import Path
from typing import TypeVar

from luckyqt.engine.errors import KeyPath, PaytableError, Problem, under
from luckyqt.formats.binding import bind
from luckyqt.formats.files import path_inside
from luckyqt.formats.schema import PaytableKeys
from luckyqt.language import tr

T = TypeVar("T")
_TOP_KEYS = {field.name for field in fields(PaytableKeys)}


class Findings:
    def __init__(self, file: Path) -> None:
        self.paths = [file]
        """The file itself, then those it draws on."""
        self.problems: list[Problem] = []
        self.warnings: list[Problem] = []
        self.lost: set[KeyPath] = set()
        """Keys that do not have the values that their author meant."""
        self.named: set[str] = set()
        """The symbols that the keys mention, whose spelling wins over that of the strips."""

    def bind(
        self, cls: type[T], keys: object, path: KeyPath, also: Collection[str] = ()
    ) -> T | None:
        bound = bind(cls, keys, also)
        self.problems += map(_with_its_place, under(path, bound.problems))
        self.lost |= {path + key for key in bound.lost}
        return bound.value

    def note(self, path: KeyPath, cause: str) -> None:
        self.problems.append(Problem(path, cause))
        self.lost.add(path)

    def warn(self, path: KeyPath, file: str, cause: str) -> None:
        self.warnings.append(Problem(path, f"{file}: {cause}"))

    @contextmanager
    def noting(self, path: KeyPath, file: str = "") -> Iterator[None]:
        """Ends the block at a `PaytableError`, whose problems are noted at `path`."""
        try:
            yield
        except PaytableError as error:
            for problem in error.problems:
                self.note(path, str(replace(problem, file=file)))

    def other_file(self, name: str) -> Path:
        self.paths.append(path_inside(self.paths[0].parent, name))
        return self.paths[-1]


def _with_its_place(problem: Problem) -> Problem:
    """For the two ways in which TOML's headings catch people out."""
    path, hint = problem.path, ""
    if path in (("rules",), ("features",)):
        hint = tr("Start each with a line [[{key}]].", key=path[0])
    elif path[1:] and path[-1] in _TOP_KEYS and problem.cause.startswith(tr("unknown key.")):
        hint = tr("It belongs at the top of the file, above every [heading].")
    return replace(problem, cause=f"{problem.cause} {hint}".strip())
