"""An experiment under way: its workers, and how much of its results is on show."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Signal

from luckyqt.reports.lab.experiment import Experiment, Subject, streamed
from luckyqt.ui.job import Job
from luckyqt.ui.lab.forecaster import Forecaster
from luckyqt.ui.lab.machines import Machine
from luckyqt.widgets.clock import Clock

SECONDS_TO_DRAW = 5.0
"""A million rounds can be played in a blink, which is too quick to watch."""
_SECONDS_BETWEEN_PICTURES = 0.08


class Run(QObject):
    changed = Signal()

    def __init__(
        self,
        experiment: Experiment,
        machines: Sequence[Machine],
        forecaster: Forecaster,
        clock: Clock,
        parent: QObject,
    ) -> None:
        super().__init__(parent)
        self.experiment, self.machines = experiment, [*machines]
        self.is_running, self.problem = False, ""
        self.shown = 0
        """How many of the experiment's marks."""
        self._forecaster, self._clock = forecaster, clock
        self._outcomes: list[Any] = [None] * len(machines)
        self._waiting: list[Callable[[], None]] = []
        self._jobs: list[Job] = []
        self._seconds_to_draw = 0.0
        self._drawing_since: float | None = None

    @property
    def subjects(self) -> list[Subject]:
        return [
            Subject(machine.name, machine.paytable, self._forecaster.of(machine), outcome)
            for machine, outcome in zip(self.machines, self._outcomes, strict=True)
        ]

    @property
    def lacks_odds(self) -> bool:
        return self.experiment.needs_forecast and not all(s.forecast for s in self.subjects)

    @property
    def has_results(self) -> bool:
        return not self.lacks_odds and (self.shown > 0 or not self.experiment.marks)

    @property
    def done(self) -> float:
        """From 0 to 1."""
        return min(self._played / self.experiment.marks[-1], self._drawn) if self.shown else 0

    def start(self, is_animated: bool) -> None:
        self.is_running = True
        self._seconds_to_draw = SECONDS_TO_DRAW if is_animated else 0
        for place, machine in enumerate(self.machines):
            if self.experiment.needs_forecast:
                self._waiting.append(partial(self._forecaster.work_out, machine))
            if self.experiment.marks:
                self._waiting.append(partial(self._play, place))
        self._clock.every_frame(self, self._start_next)
        self._move_on()

    def stop(self) -> None:
        """What is on show stays."""
        self.is_running = False
        self._waiting.clear()
        self._clock.cancel(self._move_on)
        for job in self._jobs:
            job.cancel()
        self.changed.emit()

    def fail(self, problem: str) -> None:
        self.problem = problem
        self.stop()

    def _play(self, place: int) -> None:
        job = Job(self._clock, self)
        self._jobs.append(job)
        job.progressed.connect(partial(self._take, place))
        job.done.connect(partial(self._take, place))
        job.failed.connect(self.fail)
        job.start(partial(streamed, self.experiment.play), self.machines[place].paytable)

    def _start_next(self) -> bool:
        """One a frame, as each process takes a moment to start."""
        if self._waiting:
            self._waiting.pop(0)()
        return bool(self._waiting)

    def _take(self, place: int, outcome: object) -> None:
        self._outcomes[place] = outcome

    @property
    def _played(self) -> int:
        """By every machine, so that their lines keep level."""
        return min(outcome.played if outcome else 0 for outcome in self._outcomes)

    @property
    def _drawn(self) -> float:
        if self._drawing_since is None or not self._seconds_to_draw:
            return 1
        return (self._clock.now() - self._drawing_since) / self._seconds_to_draw

    def _move_on(self) -> None:
        marks, before = self.experiment.marks, self.shown
        if self._played and not self.lacks_odds:
            if self._drawing_since is None:
                self._drawing_since = self._clock.now()
            self.shown = min(bisect_right(marks, self._played), 1 + int(self._drawn * len(marks)))
        self.is_running = self.lacks_odds or self.shown < len(marks)
        if self.is_running:
            self._clock.after(self, _SECONDS_BETWEEN_PICTURES, self._move_on)
        if self.shown != before or not self.is_running:
            self.changed.emit()
