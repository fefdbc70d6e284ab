"""Looks for goals and rounds in another process, which stays warm between searches."""

from collections import deque
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Signal, SignalInstance

from luckyqt.budgeted import within
from luckyqt.engine.errors import LuckyQtError
from luckyqt.engine.paytable import Paytable
from luckyqt.odds.budget import Budget
from luckyqt.odds.forcing import Goal, NotFoundError, all_goals, force
from luckyqt.ui.worker_holder import WorkerHolder
from luckyqt.widgets.clock import Clock

SECONDS_TO_SEARCH = 4.0


class Finder(QObject):
    """Answers in the order in which it was asked."""

    listed = Signal(object)
    found = Signal(object)
    """With a `ForcedRound`."""
    missed = Signal(str)
    """Why there is no such round."""
    failed = Signal(str)

    def __init__(self, clock: Clock, parent: QObject) -> None:
        super().__init__(parent)
        self._clock = clock
        self._awaited: deque[SignalInstance] = deque()
        self._held = WorkerHolder(self)

    @property
    def is_working(self) -> bool:
        return bool(self._awaited)

    def list_goals(self, paytable: Paytable) -> None:
        """Call this first for each paytable. It drops any work on the last one."""
        self.stop()
        self._ask(self.listed, all_goals, paytable)

    def find(self, paytable: Paytable, goal: Goal, bet: int) -> None:
        self._ask(self.found, force, paytable, goal, bet)

    def stop(self) -> None:
        self._clock.cancel(self._poll)
        self._awaited.clear()
        self._held.end()

    def _ask(
        self, answer: SignalInstance, work: Callable[..., object], paytable: Paytable, *more: object
    ) -> None:
        try:
            if not self._held.has_one:
                self._held.start(partial(within, SECONDS_TO_SEARCH, _do), paytable)
            self._held.worker.ask(work, *more)
        except (LuckyQtError, OSError) as error:
            self.stop()
            self.failed.emit(str(error))
        else:
            self._awaited.append(answer)
            self._clock.every_frame(self, self._poll)

    def _poll(self) -> bool:
        if self._held.worker.has_answer():
            signal = self._awaited.popleft()
            try:
                answer = self._held.worker.answer()
            except NotFoundError as error:
                self.missed.emit(str(error))
            except LuckyQtError as error:
                self.stop()  # It may have crashed or be stuck. The next search starts another.
                self.failed.emit(str(error))
            else:
                signal.emit(answer)
        return self.is_working


def _do(paytable: Paytable, work: Callable[..., object], *more: object, time: Budget) -> object:
    return work(paytable, *more, time=time)
