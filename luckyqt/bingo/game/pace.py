"""The time until a game's next step, which stands still while the host holds the game up."""

from collections.abc import Callable


class Pace:
    def __init__(self, now: Callable[[], float], held: bool) -> None:
        self._now, self._held = now, held
        self._set_at = self.deadline = 0.0

    @property
    def seconds_left(self) -> float:
        return max(0.0, self.deadline - (self._set_at if self._held else self._now()))

    def wait(self, seconds: float) -> None:
        self._set_at = self._now()
        self.deadline = self._set_at + seconds

    def wait_at_least(self, seconds: float) -> None:
        self.wait(max(self.seconds_left, seconds))

    def hold(self, held: bool) -> None:
        self.wait(self.seconds_left)
        self._held = held
