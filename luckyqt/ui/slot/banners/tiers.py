"""How big a win is, by the times that it holds the stake."""

from typing import NamedTuple

from luckyqt.engine.round import Round
from luckyqt.language import tr

STAKES_IN_A_BIG_WIN = 10


class Tier(NamedTuple):
    stakes: int
    title: str
    sound: str
    seconds: float
    colour: str
    effects: tuple[str, ...]
    """By their names in `effects.py`, from back to front."""


def tier_of(round: Round) -> Tier | None:
    tiers = (
        Tier(
            100,
            tr("Legendary Win"),
            "legendary_win",
            7.0,
            "#d81b4f",
            ("sunburst", "fireworks", "symbols", "rain", "confetti"),
        ),
        Tier(50, tr("Epic Win"), "epic_win", 5.5, "#8a2be2", ("rays", "fireworks", "confetti")),
        Tier(25, tr("Mega Win"), "mega_win", 4.2, "#1673e6", ("rays", "fountain")),
        Tier(STAKES_IN_A_BIG_WIN, tr("Big Win"), "big_win", 3.0, "#d97a00", ("rays", "stars")),
    )
    return next((tier for tier in tiers if 0 < tier.stakes * round.stake <= round.won), None)
