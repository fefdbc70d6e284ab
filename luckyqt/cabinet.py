"""The public API for plugins that draw a machine their own way. Importing it imports Qt."""

from luckyqt.ui.slot.cabinets.cabinet import Cabinet, CabinetContext
from luckyqt.ui.slot.cabinets.sprites import Sprites
from luckyqt.ui.slot.cabinets.tape import Tape, strips_showing
from luckyqt.ui.slot.cabinets.win_trace import WinTrace
from luckyqt.widgets.clock import Clock

__all__ = ["Cabinet", "CabinetContext", "Clock", "Sprites", "Tape", "WinTrace", "strips_showing"]
