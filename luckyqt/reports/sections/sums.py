"""Arithmetic on figures. An interval takes in the worst case, and so holds at least 95%."""

import math
from collections.abc import Iterable

from luckyqt.odds.figures import Figure
from luckyqt.reports.entries import NOTHING, Entry, percent


def total(figures: Iterable[Figure]) -> Figure:
    listed = [*figures]
    value = sum(figure.value for figure in listed)
    if not any(figure.interval for figure in listed):
        return Figure(value)
    lows, highs = zip(*map(_ends, listed), strict=True)
    return Figure(value, (sum(lows), sum(highs)))


def product(one: Figure, other: Figure) -> Figure:
    if not (one.interval or other.interval):
        return Figure(one.value * other.value)
    ends = [a * b for a in _ends(one) for b in _ends(other) if not math.isnan(a * b)]
    return Figure(one.value * other.value, (min(ends), max(ends)))


def share(part: Figure, whole: Figure) -> Entry:
    if not whole.value:
        return NOTHING
    if part == whole:
        return percent(Figure(1), 2)
    low, high = _ends(whole)
    ends = (1 / high, 1 / low if low else math.inf) if whole.interval else None
    own = product(part, Figure(1 / whole.value, ends))
    return percent(own, 4 if 0 < abs(float(own)) < 1e-4 else 2)


def _ends(figure: Figure) -> tuple[float, float]:
    return figure.interval or (float(figure), float(figure))
