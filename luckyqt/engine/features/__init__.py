"""What a feature is, what it may look at, and what it may make happen."""

from luckyqt.engine.features.effects import Bonus, Choice, Effect, Jackpot, Multiplier, Respin
from luckyqt.engine.features.feature import PHASES, Feature, FeatureKinds
from luckyqt.engine.features.play import Play, RoundProgress

__all__ = [
    "PHASES",
    "Bonus",
    "Choice",
    "Effect",
    "Feature",
    "FeatureKinds",
    "Jackpot",
    "Multiplier",
    "Play",
    "Respin",
    "RoundProgress",
]
