"""Faster forms of rules and features, which make the odds of large machines exact and quick.

Public but provisional: a later release may change this package. The rule or the feature itself
stays the truth, and `luckyqt.testing.check_paytable` holds each form equal to it.
"""

from luckyqt.fastforms.features import (
    Chosen,
    DrawnFactor,
    Falls,
    FastFeature,
    FeatureForm,
    Hold,
    Meter,
    ReadFactor,
    Reveal,
    Spread,
    Winnings,
)
from luckyqt.fastforms.readings import Count, Matches
from luckyqt.fastforms.rules import (
    Automaton,
    BoardRule,
    Boards,
    BoardWins,
    FastLineRule,
    FastWindowRule,
    LineCounter,
    Paid,
)

__all__ = [
    "Automaton",
    "BoardRule",
    "BoardWins",
    "Boards",
    "Chosen",
    "Count",
    "DrawnFactor",
    "Falls",
    "FastFeature",
    "FastLineRule",
    "FastWindowRule",
    "FeatureForm",
    "Hold",
    "LineCounter",
    "Matches",
    "Meter",
    "Paid",
    "ReadFactor",
    "Reveal",
    "Spread",
    "Winnings",
]
