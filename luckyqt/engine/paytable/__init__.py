"""A machine's whole definition: its strips, its rules and its look."""

from luckyqt.engine.paytable.appearance import SymbolArt, Theme
from luckyqt.engine.paytable.definition import Paytable, earlier_fingerprints
from luckyqt.engine.paytable.free_spins import FreeSpins

__all__ = ["FreeSpins", "Paytable", "SymbolArt", "Theme", "earlier_fingerprints"]
