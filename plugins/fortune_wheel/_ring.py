"""One ring: where it is and what it shows, as functions of time. Positions count sectors."""

import math
from dataclasses import dataclass

from luckyqt import Reel
from luckyqt.cabinet import Tape

from . import _durations as durations

SECTORS = 16
FULL_SPEED = 20.0
# A strip of another length cannot close into a circle. Its ends meet opposite the light.
SEAM = -7.5


@dataclass(frozen=True)
class _Landing:
    begins: float
    seconds: float
    origin: float
    target: int

    def position(self, now: float) -> float:
        """A cubic that leaves at full speed and arrives at none.

        The distance is within a sector of what even braking would cover, so it never speeds up
        or turns back.
        """
        time, distance = min(1.0, (now - self.begins) / self.seconds), self.origin - self.target
        slope = FULL_SPEED * self.seconds / distance
        covered = slope * time + (3 - 2 * slope) * time**2 + (slope - 2) * time**3
        return self.origin - distance * covered


class Ring:
    def __init__(self, reel: Reel, stop: int) -> None:
        self._goal, self._tape = (reel, stop), Tape(reel, stop)
        self._started: float | None = None
        self._landing: _Landing | None = None

    @property
    def is_turning(self) -> bool:
        return self._started is not None

    @property
    def is_landing(self) -> bool:
        return self._landing is not None

    def start(self, reel: Reel, stop: int, at: float) -> None:
        self._goal, self._started = (reel, stop), at

    def land(self, now: float, seconds: float) -> None:
        """Precondition: it is at full speed."""
        origin = self.position(now)
        target = math.floor(origin - FULL_SPEED * seconds / 2)
        self._landing = _Landing(now, seconds, origin, target)
        self._tape.splice(math.floor(origin + SEAM) + 1, *self._goal, target)

    def has_landed(self, now: float) -> bool:
        return self._landing is not None and now >= self._landing.begins + self._landing.seconds

    def rested(self) -> "Ring":
        return Ring(*self._goal)

    def position(self, now: float) -> float:
        if self._landing and now >= self._landing.begins:
            return self._landing.position(now)
        time = 0.0 if self._started is None else max(0.0, now - self._started)
        ramp = min(time, durations.SPEEDING_UP)
        return -FULL_SPEED * (ramp * ramp / (2 * durations.SPEEDING_UP) + time - ramp)

    def speed(self, now: float) -> float:
        """As a share of full speed."""
        return (self.position(now) - self.position(now + 0.001)) / 0.001 / FULL_SPEED

    def items(self, position: float) -> list[tuple[float, str]]:
        """Each symbol in sight, with how many sectors below the light's middle row it is."""
        first = math.floor(position + SEAM) + 1
        return [(place - position, self._tape[place]) for place in range(first, first + SECTORS)]
