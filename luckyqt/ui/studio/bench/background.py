"""Work on files in another thread, one piece after another, whose results come in the window's."""

import sys
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Signal

from luckyqt.engine.errors import LuckyQtError
from luckyqt.widgets.clock import Clock

T = TypeVar("T")
_Then = Callable[[T], object] | None
_SECONDS_AT_A_TURN = 0.000_05
"""Painting a grid calls into Python for each cell, and would wait 5 ms for the thread each time."""


class Background(QObject):
    failed = Signal(str)
    """For work that was given nothing to do `otherwise`."""

    def __init__(self, clock: Clock, parent: QObject) -> None:
        super().__init__(parent)
        sys.setswitchinterval(_SECONDS_AT_A_TURN)
        self._clock, self._thread = clock, ThreadPoolExecutor(1)
        self._waiting: deque[tuple[Future[Any], _Then[Any], _Then[LuckyQtError]]] = deque()
        self._is_closed = False

    @property
    def is_idle(self) -> bool:
        return not self._waiting

    def run(
        self, work: Callable[[], T], then: _Then[T] = None, otherwise: _Then[LuckyQtError] = None
    ) -> None:
        if self._is_closed:  # Timers and file watches go on until their window is deleted.
            return
        self._waiting.append((self._thread.submit(work), then, otherwise))
        self._clock.every_frame(self, self._deliver)

    def when_idle(self, call: Callable[[], object]) -> None:
        """Once all work is over, and any more that its results have led to."""
        if self.is_idle:
            call()
        else:
            self.run(lambda: None, lambda _: self.when_idle(call))

    def close(self, finish: bool) -> None:
        """No more work is taken, and no more results are delivered."""
        self._is_closed = True
        self._waiting.clear()
        self._thread.shutdown(wait=finish, cancel_futures=not finish)

    def _tell(self, error: LuckyQtError) -> None:
        self.failed.emit(str(error))

    def _deliver(self) -> bool:
        while self._waiting and self._waiting[0][0].done():
            future, then, otherwise = self._waiting.popleft()
            try:
                result = future.result()
            except LuckyQtError as error:
                (otherwise or self._tell)(error)
            else:
                if then:
                    then(result)
        return bool(self._waiting)
