"""The one timer behind every animation and delay."""

import time
from collections.abc import Callable

from PySide6.QtCore import QObject, Qt, QTimer
from shiboken6 import isValid

FRAME_SECONDS = 0.016


class Clock(QObject):
    """Asks for frames while anything moves or waits, and is still otherwise.

    Work out positions from `now()`, never by counting frames, which come late under load. Each
    request has an owner, and ends when that is deleted.
    """

    def __init__(self, now: Callable[[], float] = time.perf_counter) -> None:
        super().__init__()
        self._now = now
        self._requests: dict[Callable[[], object], tuple[QObject, float | None]] = {}
        self._runners: list[tuple[QObject, Callable[[Callable[[], object]], object]]] = []
        self._timer = QTimer(self, interval=round(FRAME_SECONDS * 1000))
        self._timer.setTimerType(Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)

    def now(self) -> float:
        """Seconds since some fixed moment."""
        return self._now()

    def every_frame(self, owner: QObject, step: Callable[[], bool]) -> None:
        """Call `step` on each frame, for as long as it returns True."""
        self._request(step, owner, None)

    def after(self, owner: QObject, seconds: float, call: Callable[[], object]) -> None:
        """Call `call` once. Asking for the same call again replaces the earlier request."""
        self._request(call, owner, self.now() + seconds)

    def cancel(self, call: Callable[[], object]) -> None:
        """Withdraw a request, if it stands."""
        self._requests.pop(call, None)

    def _run_through(self, owner: QObject, run: Callable[[Callable[[], object]], object]) -> None:
        """The app's own: the calls of `owner` and of its children are made by `run`."""
        self._runners = [pair for pair in self._runners if isValid(pair[0])] + [(owner, run)]

    def _call(self, call: Callable[[], object], owner: QObject | None) -> object:
        while self._runners and owner is not None:
            for guarded, run in self._runners:
                if guarded is owner:
                    return run(call)
            owner = QObject.parent(owner)
        return call()

    def _request(self, call: Callable[[], object], owner: QObject, due: float | None) -> None:
        self._requests[call] = (owner, due)
        self._keep_ticking()

    def _keep_ticking(self) -> None:
        if not self._timer.isActive():
            self._timer.start()

    def _tick(self) -> None:
        for call, request in list(self._requests.items()):
            owner, due = request
            if self._requests.get(call) is not request or (due is not None and self.now() < due):
                continue
            # Removed first, so that a call that raises does so once and not on every frame.
            del self._requests[call]
            if isValid(owner) and self._call(call, owner) and due is None:
                self._requests.setdefault(call, request)
        if not self._requests:
            self._timer.stop()


class PacedClock(Clock):
    """Takes its frames from another clock, and can run faster than that."""

    def __init__(self, source: Clock) -> None:
        super().__init__(lambda: self._start + (source.now() - self._source_start) * self._pace)
        self._source, self._pace = source, 1.0
        self._start = self._source_start = source.now()

    def set_pace(self, pace: float) -> None:
        self._start, self._source_start, self._pace = self.now(), self._source.now(), pace

    def _keep_ticking(self) -> None:
        self._source.every_frame(self, self._follow)

    def _follow(self) -> bool:
        self._keep_ticking()  # First, so that a call that raises does not end the others.
        self._tick()
        if not self._requests:
            self._source.cancel(self._follow)
        return False


class ManualClock(Clock):
    """A clock that moves only when it is told to, for tests."""

    def __init__(self) -> None:
        super().__init__(lambda: self.time)
        self.time = 100.0

    @property
    def is_ticking(self) -> bool:
        return self._timer.isActive()

    def advance(self, seconds: float, step: float = 0.05) -> None:
        """In frames of about `step` seconds."""
        frames = max(1, round(seconds / step))
        for _ in range(frames):
            self.time += seconds / frames
            self._tick()
