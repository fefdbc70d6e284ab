"""LuckyQt's public API. `luckyqt.cabinet`, `luckyqt.testing` and, provisionally,
`luckyqt.fastforms` are public too; the rest is not.
"""

from luckyqt._importing import no_collections as _no_collections

with _no_collections():
    from luckyqt.engine.chance import Draws, FixedDraws, FixedOutcomes, Outcomes
    from luckyqt.engine.counted import Counted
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
    from luckyqt.engine.features import Bonus, Choice, Feature, Jackpot, Multiplier, Play, Respin
    from luckyqt.engine.machine import SlotMachine
    from luckyqt.engine.paytable import Buy, During, FreeSpins, Paytable, SymbolArt, Theme
    from luckyqt.engine.reel import Reel
    from luckyqt.engine.round import Round, Spin, Step
    from luckyqt.engine.rules import LineRule, Note, Pay, Prize, Rule, Win, WindowRule
    from luckyqt.engine.wallet import Statistics
    from luckyqt.engine.window import Line, Window
    from luckyqt.language import Translations, tr
    from luckyqt.registry import load_paytable
    from luckyqt.registry.hooks import hookimpl

__version__ = "1.1.0"

__all__ = [
    "Bonus",
    "Buy",
    "Choice",
    "Counted",
    "Draws",
    "During",
    "Feature",
    "FixedDraws",
    "FixedOutcomes",
    "FreeSpins",
    "InvalidAmountError",
    "Jackpot",
    "Line",
    "LineRule",
    "LuckyQtError",
    "MoveError",
    "Multiplier",
    "NoSuchReelError",
    "NotEnoughCreditsError",
    "NotSpinningError",
    "Note",
    "OutcomeError",
    "Outcomes",
    "Pay",
    "Paytable",
    "PaytableError",
    "Play",
    "Prize",
    "Problem",
    "Reel",
    "Respin",
    "Round",
    "Rule",
    "RuleError",
    "SlotMachine",
    "Spin",
    "SpinningError",
    "Statistics",
    "Step",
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
