"""What a chart shows, apart from how it is drawn."""

from collections.abc import Sequence
from dataclasses import dataclass

Point = tuple[float, float]
Tick = tuple[float, str]


@dataclass(frozen=True, kw_only=True)
class Plot:
    """Shapes whose coordinates run from 0 to 1, rightwards and upwards."""

    title: str
    x_ticks: Sequence[Tick] = ()
    y_ticks: Sequence[Tick] = ()
    area: Sequence[Point] = ()
    line: Sequence[Point] = ()
    bars: Sequence[Point] = ()
    dot: Point | None = None


def round_steps(top: int) -> range:
    """About five round numbers, from 0 to at least `top`."""
    magnitude = 10 ** max(0, len(str(top)) - 2)
    step = next(size for n in (1, 2, 5, 10, 20) if (size := n * magnitude) * 5 >= top)
    return range(0, max(top, 1) + step, step)
