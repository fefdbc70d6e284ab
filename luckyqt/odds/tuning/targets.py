"""What a tuned paytable has to reach, and how far a design is from that.

A design's *figures* are the logarithms of its return, hit frequency, chance of free spins and
standard deviation. So the effects of changes add up, and figures of any size can be compared.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from luckyqt.odds.arrays import Array

Range = tuple[float, float]

RETURN, HITS, TRIGGER, DEVIATION = range(4)
TOLERANCE = 0.00009
"""Of the return: under 0.01 points, however it is rounded."""
_TINY = 1e-12
_INSET, _LARGEST_INSET = 0.2, 0.03
"""The aim is inside a range, so that the last small changes do not leave it."""


def figures_from(*values: float) -> Array:
    return np.log(np.maximum(values, _TINY))


@dataclass(frozen=True)
class Targets:
    rtp: float
    hits: Range | None = None
    bonus_every: Range | None = None
    """Paid spins for each start of the free spins."""
    std_dev: Range | None = None

    @property
    def aimed_at(self) -> Array:
        """Whether each figure matters."""
        return np.array([True, *map(bool, (self.hits, self.bonus_every, self.std_dev))])

    def miss(self, figures: Array) -> Array:
        """How far the return is over its target. This and the next two take rows of figures too."""
        over: Array = np.exp(figures[..., RETURN]) - self.rtp
        return over

    def outside(self, figures: Array) -> Array:
        """How far the others are from their ranges."""
        return _distance(figures[..., HITS:], *self._ranges[:, HITS:])

    def distance(self, figures: Array) -> Array:
        return _distance(figures, *self._aims)

    def are_met(self, figures: Array, tolerance: float = TOLERANCE) -> bool:
        return bool(abs(self.miss(figures)) <= tolerance and not self.outside(figures))

    @cached_property
    def _ranges(self) -> Array:
        """The low ends, and the high ones."""
        rtp, every = max(self.rtp, TOLERANCE / 2), self.bonus_every
        ranges = (rtp, rtp), self.hits, every and (1 / every[1], 1 / every[0]), self.std_dev
        return np.array([figures_from(*own) if own else (-np.inf, np.inf) for own in ranges]).T

    @cached_property
    def _aims(self) -> tuple[Array, Array]:
        low, high = self._ranges
        inset = np.minimum(_INSET * (high - low), _LARGEST_INSET)
        return low + inset, high - inset


def _distance(figures: Array, low: Array, high: Array) -> Array:
    distance: Array = np.linalg.norm(figures - figures.clip(low, high), axis=-1)
    return distance
