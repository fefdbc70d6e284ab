"""Every error that LuckyQt raises on purpose. Each message is fit to show to a user."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import islice

from luckyqt.engine.blame import place_of_error
from luckyqt.language import tr, tr_count

KeyPath = tuple[str | int, ...]

MAX_PROBLEMS = 1_000
_MAX_PROBLEMS_IN_A_MESSAGE = 10
_LONGEST_TYPO = 200


@dataclass(frozen=True)
class Problem:
    """One mistake in a paytable."""

    path: KeyPath
    """The keys and list positions that lead to it, such as `("pays", "bell", "3")`."""
    cause: str
    file: str = ""

    def __str__(self) -> str:
        steps = (f"[{step}]" if isinstance(step, int) else f".{step}" for step in self.path)
        return ": ".join(filter(None, [self.file, "".join(steps).removeprefix("."), self.cause]))


class LuckyQtError(Exception):
    """The base of all of LuckyQt's errors."""


class PaytableError(LuckyQtError):
    """A paytable is missing or breaks a rule of the format. Give it `Problem`s, or a message."""

    problems: tuple[Problem, ...] = ()
    """All that were found. The message has the first few."""

    def __init__(self, *problems: object) -> None:
        self.problems = tuple(
            p if isinstance(p, Problem) else Problem((), str(p)) for p in problems
        )
        lines = [str(problem) for problem in self.problems[:_MAX_PROBLEMS_IN_A_MESSAGE]]
        if more := len(problems) - len(lines):
            lines.append(
                tr_count(
                    "There is {count} more problem, which “luckyqt check” lists.",
                    "There are {count} more problems, which “luckyqt check” lists.",
                    more,
                )
            )
        super().__init__("\n".join(lines))


class RuleError(LuckyQtError):
    """A rule or a feature raised an error, or returned something that it may not."""


class OutcomeError(LuckyQtError):
    """A stop is off its strip, or a source of outcomes gave one that cannot be played."""


class MoveError(LuckyQtError):
    """A precondition of a `SlotMachine` move is broken. Nothing has changed."""


class SpinningError(MoveError):
    """The move has to wait until the reels have stopped."""


class NotSpinningError(MoveError):
    """The reel to stop is not turning."""


class NoSuchReelError(MoveError):
    """The machine has no such reel."""


class NotEnoughCreditsError(MoveError):
    """The credits left do not cover the bet."""


class InvalidAmountError(MoveError):
    """An amount of credits is not a whole number in range."""


def problems_of(error: PaytableError) -> list[Problem]:
    """Never none, even from a plugin's bare `raise`, or its subclass with an `__init__`."""
    listed = error.problems if isinstance(error.problems, tuple) else ()
    problems = [problem for problem in listed if isinstance(problem, Problem)]
    return problems or [Problem((), str(error) or type(error).__name__)]


def refuse(problems: Iterable[Problem]) -> None:
    """Raise a `PaytableError` with `problems`, if there are any."""
    if found := list(islice(problems, MAX_PROBLEMS)):
        raise PaytableError(*found)


def under(path: KeyPath, problems: Iterable[Problem]) -> Iterator[Problem]:
    """The `problems` of a part, as those of the whole in which the part is at `path`."""
    return (replace(problem, path=path + tuple(problem.path)) for problem in problems)


def closest(word: str, choices: Iterable[str]) -> str | None:
    from difflib import get_close_matches

    if len(word) > _LONGEST_TYPO:  # Comparing takes the square of the length.
        return None
    by_folded = {choice.casefold(): choice for choice in choices if choice != word}
    return next(map(by_folded.get, get_close_matches(word.casefold(), by_folded, n=1)), None)


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """A sentence to append to a message, or nothing if no choice is close to `word`."""
    meant = closest(word, choices)
    return "" if meant is None else " " + tr("Did you mean “{word}”?", word=meant)


def describe_exception(error: BaseException) -> str:
    """One line on an error from a plugin's code, with its place there."""
    if isinstance(error, LuckyQtError):
        return str(error)
    return f"{type(error).__name__}: {error}{place_of_error(error)}"


@contextmanager
def blaming_file(name: object) -> Iterator[None]:
    """All problems are put down to that file or machine, whatever was being read."""
    try:
        yield
    except PaytableError as error:
        raise PaytableError(*(replace(p, file=str(name)) for p in error.problems)) from error
