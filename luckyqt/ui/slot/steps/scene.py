"""What a scene is."""

from typing import Any

from luckyqt.engine.prizes import shown_name
from luckyqt.language import number
from luckyqt.ui.slot.steps.canvas import Canvas
from luckyqt.ui.slot.steps.cue import Cue


class Scene:
    """As it stands, a moment's look at the step's window."""

    seconds = 0.2
    reveals_at = 0.0
    """When what the step gives can be told, with nothing spoilt."""
    at_rest = 0.7
    """With reduced motion, the last frame is shown for this long."""

    def __init__(self, cue: Cue, canvas: Canvas) -> None:
        self.cue, self.step, self.canvas = cue, cue.step, canvas
        self.effect: Any = cue.step.effect

    @property
    def effect_name(self) -> str:
        return shown_name(self.canvas.context.paytable, self.effect.name)

    def paint(self, time: float) -> None:
        self.canvas.symbols(self.step.window)

    def credits(self, pay: int) -> str:
        """With no bet, what a bet of one would have won."""
        return number(pay * max(1, self.cue.bet))
