"""Running rules and features that are not bundled, for the commands that work out odds."""

from collections.abc import Callable
from typing import TypeVar

from luckyqt.engine.paytable import Paytable
from luckyqt.registry.discovery import may_loop, strangers_rules

T = TypeVar("T")


def without_hanging(work: Callable[..., T], paytable: Paytable, *arguments: object) -> T:
    """Run `work` here or, if it calls a stranger's code, in a process that can be ended."""
    if not may_loop(paytable):
        return work(paytable, *arguments)
    from luckyqt.workers import run_in_subprocess

    return run_in_subprocess(work, paytable, *arguments)


def require_sound_rules(paytable: Paytable) -> None:
    """Raises `RuleError` for a part that crashes, or does not always give the same answer."""
    if may_loop(paytable):
        from luckyqt.odds.checks.rules import require_same_answers, try_rules

        answers = without_hanging(try_rules, paytable, strangers_rules(paytable))
        without_hanging(require_same_answers, paytable, answers)
