"""The time, memory and cores that one job may use, and how it tells of its progress."""

import os
import time
from collections.abc import Callable, Collection, Generator, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, TypeVar

from luckyqt.engine.errors import OutcomeError
from luckyqt.engine.limits import USUAL_SECONDS
from luckyqt.odds.figures import Figure

T = TypeVar("T")
ShareOut = Callable[..., Generator[Any, None, None]]
"""As `workers.share_out`."""

MAX_PATHS = 200_000
"""Ways in which a round's stops and draws can come up, if each is to be played."""
MAX_PYTHON_CALLS = 2_000_000
"""Lines or windows on which a rule in plain Python is tried."""
MAX_STEPS = 12_000_000
"""Transitions of one rule's automaton."""
MAX_CELLS = 8_000_000
"""Entries of one table in memory."""
MAX_STATES = 40_000_000
"""States of a combined automaton on one reel, times the automata in it."""
MAX_BYTES_KEPT = 250_000_000
"""Of all the automata of a job together. With the limits above, the whole stays under 1 GB."""
_MAX_CORES = 8
"""Each takes memory of its own."""
_SECONDS_BETWEEN_NEWS = 0.2
_SECONDS_TO_TELL_THE_PACE, _BENEFIT_OF_DOUBT = 3, 1.5


class OverBudgetError(OutcomeError):
    """This route would take too much time or memory.

    It may be raised in a draw, where any other error would be blamed on the feature.
    """


class Progress(NamedTuple):
    doing: str
    done: float | None = None
    """From 0 to 1, if that can be told."""
    rtp: Figure | None = None
    """Once it is known."""


@dataclass
class _Shared:
    """Among a job's budget and all the parts of it."""

    progress: Progress = field(default=Progress(""))
    told_at: float = 0
    kept: dict[Hashable, Any] = field(default_factory=dict)
    bytes_kept: int = 0


@dataclass
class Budget:
    seconds: float = USUAL_SECONDS
    tell: Callable[[Progress], object] = lambda progress: None
    share_out: ShareOut | None = None
    """For work in Python, which threads cannot share. Without it, one core does it all."""
    _started: float = field(default_factory=time.perf_counter)
    _shared: _Shared = field(default_factory=_Shared)

    @property
    def cores(self) -> int:
        own = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else ()
        return min(_MAX_CORES, len(own) or os.cpu_count() or 1)

    @property
    def spent(self) -> float:
        return time.perf_counter() - self._started

    @property
    def left(self) -> float:
        return self.seconds - self.spent

    def part(self, seconds: float) -> "Budget":
        """So much of what is left, at most."""
        return replace(self, seconds=min(seconds, self.left), _started=time.perf_counter())

    def apart(self, seconds: float) -> "Budget":
        """A part that keeps its own things, and tells no more than that the work goes on."""
        return Budget(min(seconds, self.left), lambda progress: self.report(), self.share_out)

    def shorten(self, seconds: float) -> None:
        """Leave no more than so long from now."""
        self.seconds = min(self.seconds, self.spent + seconds)

    @contextmanager
    def stretched(self, seconds: float) -> Iterator[None]:
        """For a piece of work that gets so long even if the time is up."""
        usual, self.seconds = self.seconds, max(self.seconds, self.spent + seconds)
        try:
            yield
        finally:
            self.seconds = usual

    def check(self) -> None:
        """Call this often. It also shows whoever is waiting that the work goes on."""
        if self.left < 0:
            raise OverBudgetError
        self.report()

    def paced(self, items: Collection[T]) -> Iterator[T]:
        """Pieces of one size. It gives up as soon as their pace shows that they will not fit."""
        started = self.spent
        for done, item in enumerate(items):
            self.keep_pace(started, done / len(items))
            yield item

    def keep_pace(self, started: float, done: float) -> None:
        """For work of which that share has been done since `started` was `spent`."""
        taken = self.spent - started
        is_telling = done > 0 and taken > _SECONDS_TO_TELL_THE_PACE
        if self.left < 0 or (is_telling and taken * (1 / done - 1) > _BENEFIT_OF_DOUBT * self.left):
            raise OverBudgetError
        self.report(done=done)

    def report(self, **news: Any) -> None:
        """Takes fields of `Progress`."""
        shared, now = self._shared, time.perf_counter()
        if news:
            shared.progress = shared.progress._replace(**news)
        if "rtp" in news or now > shared.told_at + _SECONDS_BETWEEN_NEWS:
            shared.told_at = now
            self.tell(shared.progress)

    def kept(self, key: Hashable, make: Callable[[], T]) -> T:
        """What `make` gives, made only once in the whole job."""
        if key not in self._shared.kept:
            self._shared.kept[key] = make()
        made: T = self._shared.kept[key]
        return made

    def hold(self, size: int) -> None:
        """Account for so many bytes, which stay in use until the job ends."""
        require(self._shared.bytes_kept + size, MAX_BYTES_KEPT)
        self._shared.bytes_kept += size


def require(size: float, maximum: float) -> None:
    if size > maximum:
        raise OverBudgetError
