"""The 95% intervals of estimates."""

import math
import statistics
from collections.abc import Sequence
from fractions import Fraction

from luckyqt.odds.figures import Figure

Z_95 = 1.959964
BATCHES = 20
_T_95_OF_20_BATCHES = 2.093


def wilson_interval(hits: float, trials: float) -> tuple[float, float]:
    centre = (hits + Z_95**2 / 2) / (trials + Z_95**2)
    half = Z_95 * math.sqrt(hits * (trials - hits) / trials + Z_95**2 / 4) / (trials + Z_95**2)
    return max(0.0, centre - half), min(1.0, centre + half)


def figure_of(values: Sequence[Fraction | float]) -> Figure:
    """From a value, followed by the same worked out from each batch if it is an estimate."""
    value, *batches = values
    if not batches:
        return Figure(value)
    half = _T_95_OF_20_BATCHES * statistics.stdev(map(float, batches)) / math.sqrt(len(batches))
    return Figure(float(value), (max(0.0, value - half), value + half))


def square_root(variance: Figure) -> Figure:
    root = math.sqrt(max(0, variance.value))
    if variance.interval is None:
        return Figure(root)
    return Figure(root, (math.sqrt(variance.interval[0]), math.sqrt(max(0, variance.interval[1]))))
