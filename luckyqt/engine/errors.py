"""Every error that LuckyQt raises on purpose. Each message is fit to show to a user."""

from collections.abc import Iterable

from luckyqt.language import tr


class LuckyQtError(Exception):
    """The base of all of LuckyQt's errors."""


class PaytableError(LuckyQtError):
    """A paytable is missing or breaks a rule of the format."""


class RuleError(LuckyQtError):
    """A pay rule raised an error, or returned something that is not a pay."""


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


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """A sentence to append to a message, or nothing if no choice is close to `word`."""
    from difflib import get_close_matches

    by_folded = {choice.casefold(): choice for choice in choices if choice != word}
    close = get_close_matches(word.casefold(), by_folded, n=1)
    return " " + tr("Did you mean “{word}”?", word=by_folded[close[0]]) if close else ""


def describe_exception(error: BaseException) -> str:
    """One line on an error from a plugin's code."""
    return str(error) if isinstance(error, LuckyQtError) else f"{type(error).__name__}: {error}"
