"""The slow part of the Odds dialog, apart from it so that a worker need not import Qt."""

from luckyqt.engine.paytable import Paytable
from luckyqt.odds.analysis import analyse
from luckyqt.odds.figures import Odds
from luckyqt.reports.odds_plots import BandCurve, band_curve


def study(paytable: Paytable, played: int) -> tuple[Odds, BandCurve]:
    odds = analyse(paytable)
    return odds, band_curve(odds, played)
