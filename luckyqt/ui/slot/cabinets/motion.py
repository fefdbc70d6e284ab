"""Where a turning reel is, as a function of time."""

import math
from typing import NamedTuple

from luckyqt.ui.slot import durations
from luckyqt.widgets.clock import FRAME_SECONDS

_PULL_BACK = 0.4


class _Landing(NamedTuple):
    begins: float
    origin: float
    target: int
    slope: float
    seconds: float


class ReelMotion:
    """Winds up from position 0, runs at `speed` symbols a second, and lands with a bounce."""

    def __init__(self, started: float, speed: float) -> None:
        self._started, self._speed = started, speed
        self._landing: _Landing | None = None

    @property
    def is_landing(self) -> bool:
        return self._landing is not None

    def land(self, now: float, min_travel: float) -> tuple[float, int]:
        """Begin to stop, as soon as the wind-up is over. Returns from where, and to where."""
        begins = max(now, self._started + durations.WIND_UP)
        origin = self.position(begins)
        target = math.floor(origin - min_travel)
        # A slope above 3 overshoots; this one does so by about a fifth of a symbol.
        slope = 3 + 1.8 / (origin - target) ** 0.4
        seconds = slope * (origin - target) / self._speed
        self._landing = _Landing(begins, origin, target, slope, seconds)
        return origin, target

    def is_over(self, now: float) -> bool:
        return self._landing is not None and now >= self._landing.begins + self._landing.seconds

    def is_fast(self, now: float) -> bool:
        moved = self.position(now - FRAME_SECONDS) - self.position(now)
        return moved > 0.3 * self._speed * FRAME_SECONDS

    def position(self, now: float) -> float:
        if (landing := self._landing) and now >= landing.begins:
            left = max(0.0, 1 - (now - landing.begins) / landing.seconds)
            remaining = (landing.slope - 2) * left**3 - (landing.slope - 3) * left**2
            return landing.target + (landing.origin - landing.target) * remaining
        time = max(0.0, now - self._started) / durations.WIND_UP
        wound = min(time, 1.0)
        travelled = (1 + 2 * _PULL_BACK) / 3 * wound**3 - _PULL_BACK * wound**2 + (time - wound)
        return -travelled * self._speed * durations.WIND_UP
