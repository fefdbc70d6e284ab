"""LuckyQt's public API. `luckyqt.cabinet`, `luckyqt.testing` and, provisionally,
`luckyqt.fastforms` are public too; the rest is not.
"""

from luckyqt.engine.chance import FixedOutcomes, Outcomes
from luckyqt.engine.errors import (
    InvalidAmountError,
    LuckyQtError,
    MoveError,
    NoSuchReelError,
    NotEnoughCreditsError,
    NotSpinningError,
    OutcomeError,
    PaytableError,
    Problem,
    RuleError,
    SpinningError,
)
from luckyqt.engine.machine import SlotMachine
from luckyqt.engine.paytable import FreeSpins, Paytable, SymbolArt, Theme
from luckyqt.engine.reel import Reel
from luckyqt.engine.round import Round, Spin
from luckyqt.engine.rules import LineRule, Pay, Prize, Rule, WindowRule
from luckyqt.engine.wallet import Statistics
from luckyqt.engine.window import Window
from luckyqt.engine.wins import Win
from luckyqt.language import Translations, tr
from luckyqt.registry import load_paytable
from luckyqt.registry.hooks import hookimpl

__version__ = "1.0.0"

__all__ = [
    "FixedOutcomes",
    "FreeSpins",
    "InvalidAmountError",
    "LineRule",
    "LuckyQtError",
    "MoveError",
    "NoSuchReelError",
    "NotEnoughCreditsError",
    "NotSpinningError",
    "OutcomeError",
    "Outcomes",
    "Pay",
    "Paytable",
    "PaytableError",
    "Prize",
    "Problem",
    "Reel",
    "Round",
    "Rule",
    "RuleError",
    "SlotMachine",
    "Spin",
    "SpinningError",
    "Statistics",
    "SymbolArt",
    "Theme",
    "Translations",
    "Win",
    "Window",
    "WindowRule",
    "hookimpl",
    "load_paytable",
    "tr",
]
