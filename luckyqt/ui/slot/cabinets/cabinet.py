"""What a cabinet is: a widget that reveals spins which are already decided."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from luckyqt.engine.paytable import Paytable
from luckyqt.engine.round import Spin
from luckyqt.ui.slot.cabinets.sprites import Sprites
from luckyqt.widgets.clock import Clock


@dataclass(frozen=True)
class CabinetContext:
    """What the app lends to a cabinet."""

    paytable: Paytable
    clock: Clock
    sprites: Sprites
    reduced_motion: Callable[[], bool]
    """Whether the player has, right now, asked for no movement."""
    bet: Callable[[], int] = lambda: 1
    """The units bet on the spin on show. It wins `bet() * spin.pay` credits."""


class Cabinet(QWidget):
    """Draws a machine. Override `show_spin`, `start` and `stop`."""

    reel_stopped = Signal(int)
    """Emit when a reel comes to rest, for the sound of it."""
    finished = Signal()
    """Emit once for each `start`, when the player has seen the spin."""
    changed = Signal()
    """Emit when `is_ready` or `can_stop` has a new answer."""

    step_shown = Signal(object)
    """Emit with a `Step` as it is seen, for its sound, words and win: with each if it
    `shows_steps`, and else with any `win` that it shows for a while before it has `finished`."""

    shows_steps = False
    """Whether it animates `spin.steps`. If not, it is started towards the window that lands, the
    app shows the steps over it, and `show_spin` then gives it the last window."""
    has_stop_button = False
    """Whether the deck has Play and Stop in place of Spin."""
    is_tall = False
    """Whether it wants the window's height, with the marquee and meters beside it."""

    def __init__(self, context: CabinetContext) -> None:
        super().__init__()
        self.context = context
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def show_spin(self, spin: Spin) -> None:
        """Show `spin` at rest, at once, dropping any movement. Do not emit `finished`."""
        raise NotImplementedError

    def start(self, spin: Spin, automatic: bool) -> None:
        """Set off towards `spin.stops`. If `automatic`, stop without being asked.

        The stops are on `paytable.free_reels` if `spin.free`, else on `paytable.reels`.
        """
        raise NotImplementedError

    def stop(self, reel: int | None) -> None:
        """The player asks to stop one reel or, with None, whatever comes next. Ignore a request
        that makes no sense now."""
        raise NotImplementedError

    def is_ready(self) -> bool:
        """False while a spin cannot be started, as during loading."""
        return True

    def can_stop(self) -> bool:
        """Whether the Stop button is active."""
        return False
