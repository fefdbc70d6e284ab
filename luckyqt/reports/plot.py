"""What a chart shows, apart from how it is drawn: a table of numbers, and its axes."""

import math
from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from decimal import Decimal
from enum import IntEnum
from functools import cached_property
from pathlib import Path
from typing import Literal

import numpy as np

from luckyqt.language import number, tr
from luckyqt.odds.arrays import Array
from luckyqt.storage.files import write_csv
from luckyqt.storage.history import as_text

Point = tuple[float, float]
"""Within the frame, each runs from 0 to 1: rightwards, and upwards."""
Tick = tuple[float, str]
Look = Literal["line", "dashes", "thread", "band", "bars"]
"""A thread is one thin line among many."""

_LONG_NUMBER = 10**9
_FINEST_STEP = 1e-6


class Hue(IntEnum):
    BLUE = 0
    ORANGE = 1
    INK = 2
    GREY = 3


def whole_text(value: float) -> str:
    whole = round(value)
    return number(whole) if whole < _LONG_NUMBER**2 else number(Decimal(whole), ".3g")


@dataclass(frozen=True)
class Axis:
    title: str = ""
    low: float = 0
    high: float = 1
    ticks: Sequence[Tick] = ()
    write: Callable[[float], str] = whole_text
    _: KW_ONLY
    is_log: bool = False
    is_named: bool = False
    """Whether its numbers only stand for what `write` calls them."""

    def share(self, value: float) -> float:
        return float(self.shares([value])[0])

    def shares(self, values: Sequence[float]) -> Array:
        """How far along it each is: 0 at `low`, and 1 at `high`."""
        places = np.array([self.low, self.high, *values], float)
        if self.is_log:
            places = np.log(places)
        along: Array = (places[2:] - places[0]) / (places[1] - places[0])
        return along


@dataclass(frozen=True)
class Series:
    name: str
    values: Sequence[float]
    """One for each of the plot's `xs`, or for as many of the first as are known."""
    look: Look = "line"
    hue: Hue = Hue.BLUE
    _: KW_ONLY
    lows: Sequence[float] = ()
    """The lower edge of a band."""
    panel: int = 0
    key: str | None = None
    """What the legend calls it and others like it, if not its name. If empty, nothing."""
    ending: str = ""
    """Why it stops short. Its end is then marked with a cross."""


@dataclass(frozen=True, kw_only=True)
class Plot:
    """One with no series shows only its title."""

    title: str
    note: str = ""
    x: Axis = Axis()
    y: Axis = Axis()
    xs: Sequence[float] = ()
    series: Sequence[Series] = ()
    panels: Sequence[str] = ("",)
    """The captions of frames that stand side by side, on the same axes."""

    @cached_property
    def across(self) -> Array:
        return self.x.shares(self.xs)

    def shape(self, series: Series) -> Array:
        """A `Point` in each row. A band runs out along its top, and back along its bottom."""
        across = self.across[: len(series.values)]
        if series.look == "band":
            across = np.concatenate([across, across[::-1]])
        return np.column_stack([across, self.y.shares([*series.values, *series.lows[::-1]])])

    def reading(self, series: Series, place: int) -> str:
        """Its value at `xs[place]` in words, or nothing if it has none."""
        if place >= len(series.values) - bool(series.ending):
            return series.ending
        value = self.y.write(series.values[place])
        if series.look == "band":
            return tr("{low} to {high}", low=self.y.write(series.lows[place]), high=value)
        return value

    def full_name(self, series: Series) -> str:
        caption = self.panels[series.panel]
        return (
            tr("{machine}: {name}", machine=caption, name=series.name) if caption else series.name
        )


def export_plot(plot: Plot, path: Path) -> None:
    columns: list[tuple[str, Sequence[float]]] = []
    for series in plot.series:
        name = plot.full_name(series)
        if series.look == "band":
            columns.append((tr("{name}, from", name=name), series.lows))
            name = tr("{name}, to", name=name)
        columns.append((name, series.values))

    def row(place: int, x: float) -> list[object]:
        cells = [values[place] if place < len(values) else "" for _, values in columns]
        return [as_text(plot.x.write(x)) if plot.x.is_named else x, *cells]

    header = map(as_text, [plot.x.title, *(name for name, _ in columns)])
    write_csv(path, header, (row(*both) for both in enumerate(plot.xs)))


def whole_axis(title: str, top: int, ends_at_top: bool = False) -> Axis:
    """From 0, with about five round numbers."""
    magnitude = 10 ** max(0, len(str(top)) - 2)
    step = next(size for n in (1, 2, 5, 10, 20) if (size := n * magnitude) * 5 >= top)
    steps = range(0, max(top, 1) + (1 if ends_at_top else step), step)
    ticks = [(n, number(n) if n < _LONG_NUMBER else number(Decimal(n), ".2g")) for n in steps]
    return Axis(title, 0, max(top, steps[-1]), ticks)


def percent_axis(title: str, low: float, high: float) -> Axis:
    """Between round percentages that take in `low` and `high`."""
    least = max((high - low) / 6, _FINEST_STEP * high) if high > low else max(high / 10, 0.01)
    magnitude = 10.0 ** math.floor(math.log10(least))
    step = next(n * magnitude for n in (1, 2, 5, 10) if n * magnitude >= least)
    first = math.floor(low / step)
    steps = [n * step for n in range(first, max(first + 1, math.ceil(high / step)) + 1)]
    places = max(0, -math.floor(math.log10(step) + 2.01))
    ticks = [(value, number(value, f",.{places}%")) for value in steps]
    return Axis(title, steps[0], steps[-1], ticks, lambda value: number(value, ",.2%"))


def rounds_axis(fewest: int, most: int) -> Axis:
    """Each power of ten is as far from the last. Both ends are such powers."""
    powers = range(round(math.log10(fewest)), round(math.log10(most)) + 1)
    ticks = [(10**power, _power_of_ten(power)) for power in powers]
    return Axis(tr("Rounds played"), fewest, most, ticks, is_log=True)


def _power_of_ten(power: int) -> str:
    thousands, zeros = divmod(power, 3)
    short = [str(10**zeros), tr("{n}k", n=10**zeros), tr("{n}M", n=10**zeros)]
    return short[thousands] if thousands < len(short) else f"1e{power}"
