"""A machine's whole definition: its strips, its rules and its look."""

from luckyqt.engine.paytable.appearance import SymbolArt, Theme
from luckyqt.engine.paytable.definition import (
    Paytable,
    buy_of,
    cap_of,
    during_of,
    earlier_fingerprints,
    jackpots_of,
    lineup_of,
    parts_of,
    with_reels,
)
from luckyqt.engine.paytable.free_spins import Buy, FreeSpins
from luckyqt.engine.paytable.lineup import During

__all__ = [
    "Buy",
    "During",
    "FreeSpins",
    "Paytable",
    "SymbolArt",
    "Theme",
    "buy_of",
    "cap_of",
    "during_of",
    "earlier_fingerprints",
    "jackpots_of",
    "lineup_of",
    "parts_of",
    "with_reels",
]
