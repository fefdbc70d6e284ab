"""One step, ready to be shown."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from luckyqt.engine.round import Step
from luckyqt.engine.window import Cell, Window


class Cue(NamedTuple):
    """A step, with what its scene needs to know of those before it."""

    step: Step
    before: Window
    bet: int
    held: Mapping[Cell, str]
    """The sticky symbols so far."""
    coins: Mapping[Cell, str] | None
    """Those that hold, while respins have the window."""
    respins: Sequence[int]
    """How many were left after each of those so far."""
