"""Giving work on the odds its budget, in whichever process it runs."""

from collections.abc import Callable
from typing import TypeVar

from luckyqt import workers
from luckyqt.engine.paytable import Paytable
from luckyqt.odds.budget import Budget

T = TypeVar("T")


def within(seconds: float, work: Callable[..., T], paytable: Paytable, *arguments: object) -> T:
    """`work` takes a `Budget` as `time`. Its progress goes to whoever is `workers.listening`."""
    return work(paytable, *arguments, time=Budget(seconds, workers.tell, workers.share_out))
