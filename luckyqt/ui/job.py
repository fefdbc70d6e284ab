"""Work in another process, whose answer comes as a signal."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QDialog

from luckyqt.budgeted import within
from luckyqt.engine.errors import LuckyQtError
from luckyqt.engine.limits import USUAL_SECONDS
from luckyqt.engine.paytable import Paytable
from luckyqt.odds.checks.rules import after_trying_rules
from luckyqt.registry.discovery import may_loop, strangers_rules
from luckyqt.ui.worker_holder import WorkerHolder
from luckyqt.widgets.clock import Clock
from luckyqt.workers import listening


class Job(QObject):
    """Does one piece of work at a time, and never outlives its owner, or a dialog's closing."""

    done = Signal(object)
    failed = Signal(str)
    progressed = Signal(object)
    """With a `Progress`, or any other news that the work tells."""

    def __init__(self, clock: Clock, owner: QObject) -> None:
        super().__init__(owner)
        self._clock = clock
        self._held = WorkerHolder(self)
        if isinstance(owner, QDialog):
            owner.finished.connect(self.cancel)

    @property
    def is_running(self) -> bool:
        return self._held.has_one

    def start(
        self,
        function: Callable[..., object],
        paytable: Paytable,
        *arguments: object,
        seconds: float = USUAL_SECONDS,
    ) -> None:
        """Replaces any work that is under way. `function` takes its budget as `time`."""
        self.cancel()
        function = partial(within, seconds, function)
        if may_loop(paytable):
            function = partial(after_trying_rules, strangers_rules(paytable), function)
        try:
            self._held.start(function, paytable, *arguments)
            self._held.worker.ask()
        except (LuckyQtError, OSError) as error:
            self.cancel()
            self.failed.emit(str(error))
        else:
            self._clock.every_frame(self, self._poll)

    def cancel(self) -> None:
        self._clock.cancel(self._poll)
        self._held.end()

    def _poll(self) -> bool:
        with listening(self.progressed.emit):
            if not self._held.worker.has_answer():
                return True
        try:
            answer = self._held.worker.answer()
        except LuckyQtError as error:
            self.cancel()
            self.failed.emit(str(error))
        else:
            self.cancel()
            self.done.emit(answer)
        return False
