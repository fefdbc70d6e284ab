"""What the odds say should happen: as little of them as the lab needs, so that it travels fast."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from luckyqt.engine.errors import LuckyQtError
from luckyqt.engine.paytable import Paytable
from luckyqt.odds.budget import Budget
from luckyqt.odds.figures import Figure, Odds, WinRange
from luckyqt.odds.ranges import ranges_of
from luckyqt.reports.odds_plots import BandCurve, band_curve
from luckyqt.reports.study import odds_with_ranges

FEWEST_ROUNDS, MOST_ROUNDS = 10, 10_000_000
_SECONDS_FOR_A_FIRST_LOOK = 4


class Forecast(NamedTuple):
    rtp: Figure
    hit_frequency: Figure
    std_dev: Figure
    trigger_chance: Figure
    ranges: tuple[WinRange, ...]
    curve: BandCurve
    jackpot_growth: float
    is_rough: bool
    """Whether more time would improve its return."""


def forecasts(paytable: Paytable, time: Budget) -> Iterator[Forecast]:
    """A quick one, so that a class is not kept waiting. If that is rough, a better one follows."""
    with suppress(LuckyQtError):  # If more time is no cure, the same error comes again.
        odds = odds_with_ranges(paytable, None, time.apart(_SECONDS_FOR_A_FIRST_LOOK))
        yield _forecast(paytable, odds, is_rough=bool(odds.rtp.interval))
        if not odds.rtp.interval:
            return
    yield _forecast(paytable, odds_with_ranges(paytable, None, time), is_rough=False)


def _forecast(paytable: Paytable, odds: Odds, is_rough: bool) -> Forecast:
    return Forecast(
        odds.rtp,
        odds.hit_frequency,
        odds.std_dev,
        odds.trigger_chance,
        ranges_of(paytable, odds).rounds,
        band_curve(odds, (FEWEST_ROUNDS, MOST_ROUNDS)),
        odds.jackpot_growth,
        is_rough,
    )
