"""How much exact work is done before an estimate takes its place."""

import time

from luckyqt.engine.errors import OutcomeError

EXACT_SECONDS = 30.0
SAMPLING_SECONDS = 4.0
MAX_SAMPLES = 4_000_000
MAX_PATHS = 200_000
"""Rounds that are played to try every stop and draw."""
SAMPLED_STEPS, SECONDS_PLAYING = 400_000, 20.0
"""Rounds with features are sampled until they have had so many steps, or the time is up."""
MAX_PYTHON_CALLS = 2_000_000
"""Lines or windows on which a rule in plain Python is tried."""
MAX_STEPS = 12_000_000
"""Transitions of one rule's automaton."""
MAX_CELLS = 8_000_000
"""Entries of one table in memory. With the next, this keeps the whole under 1 GB."""
MAX_STATES = 40_000_000
"""States of a combined automaton on one reel, times the automata in it."""


class OverBudgetError(OutcomeError):
    """The exact route would take too much time or memory.

    It may be raised in a draw, where any other error would be blamed on the feature.
    """


class Deadline:
    def __init__(self, seconds: float) -> None:
        self._ends = time.perf_counter() + seconds

    @property
    def has_passed(self) -> bool:
        return time.perf_counter() > self._ends

    def check(self) -> None:
        if self.has_passed:
            raise OverBudgetError


def require(size: int, maximum: int) -> None:
    if size > maximum:
        raise OverBudgetError
