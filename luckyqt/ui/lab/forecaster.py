"""The odds of the machines in the lab, which are worked out once and serve every run."""

from collections.abc import Collection
from functools import partial

from PySide6.QtCore import QObject, Signal

from luckyqt.reports.lab.experiment import streamed
from luckyqt.reports.lab.forecast import Forecast, forecasts
from luckyqt.ui.job import Job
from luckyqt.ui.lab.machines import Machine, OddsKey
from luckyqt.widgets.clock import Clock


class Forecaster(QObject):
    """A rough forecast goes on being improved after the run that asked for it has ended."""

    found = Signal()
    failed = Signal(str)

    def __init__(self, clock: Clock, parent: QObject) -> None:
        super().__init__(parent)
        self._clock = clock
        self._known: dict[OddsKey, Forecast] = {}
        self._jobs: dict[OddsKey, Job] = {}

    def of(self, machine: Machine) -> Forecast | None:
        return self._known.get(machine.odds_key)

    def work_out(self, machine: Machine) -> None:
        key, known = machine.odds_key, self.of(machine)
        if key not in self._jobs:
            job = self._jobs[key] = Job(self._clock, self)
            job.progressed.connect(partial(self._take, key))
            job.done.connect(partial(self._take, key))
            job.failed.connect(self.failed)
        if (not known or known.is_rough) and not self._jobs[key].is_running:
            self._jobs[key].start(partial(streamed, forecasts), machine.paytable)

    def stop(self, but_for: Collection[Machine] = ()) -> None:
        for key in self._jobs.keys() - {machine.odds_key for machine in but_for}:
            job = self._jobs.pop(key)
            job.cancel()
            job.deleteLater()

    def _take(self, key: OddsKey, news: object) -> None:
        if isinstance(news, Forecast):
            self._known[key] = news
            self.found.emit()
