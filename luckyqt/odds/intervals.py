"""The 95% intervals of estimates."""

import math
from fractions import Fraction
from typing import Any, TypeAlias

import numpy as np

from luckyqt.odds.figures import Figure

Value: TypeAlias = Any
"""An exact number, or an estimate: an array with the figure of a whole sample, and then that of
each of its equal batches. Arithmetic on any mix of them carries the batches along."""

Z_95 = 1.959964


def wilson_interval(hits: float, trials: float) -> tuple[float, float]:
    centre = (hits + Z_95**2 / 2) / (trials + Z_95**2)
    spread = max(0.0, hits * (trials - hits) / trials)
    half = Z_95 * math.sqrt(spread + Z_95**2 / 4) / (trials + Z_95**2)
    return max(0.0, centre - half), min(1.0, centre + half)


def is_estimate(value: Value) -> bool:
    return isinstance(value, np.ndarray)


def figure_of(value: Value) -> Figure:
    if not is_estimate(value):
        return Figure(Fraction(value) if isinstance(value, int) else value)
    whole, batches = float(value[0]), value[1:].astype(float)
    half = _student_95(len(batches) - 1) * float(batches.std(ddof=1)) / math.sqrt(len(batches))
    # A batch cannot pass 0, so an interval that does is cut off there.
    low, high = whole - half, whole + half
    return Figure(whole, (max(0.0, low), high) if whole >= 0 else (low, min(0.0, high)))


def ratio(top: Value, bottom: Value) -> Value:
    """0 if `bottom` is. The batches follow it to first order, as one may have no divisor."""
    whole_top, whole_bottom = (v[0] if is_estimate(v) else v for v in (top, bottom))
    if not whole_bottom:
        return top * 0 + bottom * 0
    if not is_estimate(bottom):
        if is_estimate(top):  # By a fraction, it would become an array of slow objects.
            return top / float(bottom)
        return top / (Fraction(bottom) if isinstance(bottom, int) else bottom)
    mean = float(whole_top) / whole_bottom
    return mean + (top - mean * bottom) / whole_bottom


def square_root(variance: Figure) -> Figure:
    root = math.sqrt(max(0, variance.value))
    if variance.interval is None:
        return Figure(root)
    low, high = (math.sqrt(max(0, end)) for end in variance.interval)
    return Figure(root, (low, high))


def _student_95(freedom: int) -> float:
    """The start of the series for Student's quantile. It is within 1% from 4 degrees on."""
    z = Z_95
    return z + (z**3 + z) / (4 * freedom) + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * freedom**2)
