"""The public API for plugins that draw a machine their own way. Importing it imports Qt."""

from luckyqt.ui.cabinet import Cabinet, CabinetContext
from luckyqt.ui.clock import Clock
from luckyqt.ui.sprites import Sprites
from luckyqt.ui.tape import Tape
from luckyqt.ui.win_trace import WinTrace

__all__ = ["Cabinet", "CabinetContext", "Clock", "Sprites", "Tape", "WinTrace"]
