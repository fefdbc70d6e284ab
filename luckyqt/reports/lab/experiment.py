"""What the lab's experiments have in common."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from time import perf_counter
from typing import Any, NamedTuple, Protocol

from luckyqt import workers
from luckyqt.engine.paytable import Paytable
from luckyqt.language import tr
from luckyqt.odds.budget import Budget
from luckyqt.reports.lab.forecast import Forecast
from luckyqt.reports.plot import Plot

Work = Callable[[Paytable, Budget], Iterable[object]]
_SECONDS_BETWEEN_NEWS = 0.1


class Subject(NamedTuple):
    """A machine in an experiment, and what is known of it so far."""

    name: str
    paytable: Paytable
    forecast: Forecast | None
    outcome: Any
    """The latest that `Experiment.play` has yielded."""


class Experiment(Protocol):
    """One with all its settings. It is shown only once it has all that it needs."""

    @property
    def marks(self) -> Sequence[int]:
        """The rounds at which it has points. With none, nothing is played."""

    @property
    def needs_forecast(self) -> bool: ...

    def play(self, paytable: Paytable, time: Budget) -> Iterator[Any]:
        """Each outcome says how many rounds have been `played`."""

    def plot(self, subjects: Sequence[Subject], shown: int, view: int) -> Plot:
        """As far as so many of the marks."""

    def findings(self, subjects: Sequence[Subject], shown: int) -> list[list[str]]:
        """One row with some sentences for each machine, or a table with its header."""


def streamed(work: Work, paytable: Paytable, time: Budget) -> object:
    """Tells some of what `work` yields as news, the first always, and answers with the last."""
    latest, due = None, 0.0
    for latest in work(paytable, time):
        if perf_counter() >= due:
            workers.tell(latest)
            due = perf_counter() + _SECONDS_BETWEEN_NEWS
    return latest


def names(subjects: Sequence[Subject]) -> str:
    first, *others = (subject.name for subject in subjects)
    return tr("{first} and {second}", first=first, second=others[0]) if others else first
