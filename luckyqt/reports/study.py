"""The slow part of a report, apart from the Odds dialog so that a worker need not import Qt."""

from dataclasses import replace
from typing import NamedTuple

from luckyqt.engine.paytable import Paytable
from luckyqt.odds.analysis import analyse
from luckyqt.odds.budget import Budget
from luckyqt.odds.figures import BAND_ROUNDS, Odds
from luckyqt.odds.ranges import ranges_of
from luckyqt.odds.wager import Wager
from luckyqt.reports.odds_plots import BandCurve, band_curve
from luckyqt.reports.sections import par_tables
from luckyqt.reports.tables import ReportTable


class Study(NamedTuple):
    odds: Odds
    tables: list[ReportTable]
    curve: BandCurve


def study(paytable: Paytable, played: int, time: Budget) -> Study:
    odds = odds_with_ranges(paytable, None, time)
    rounds = (1, played, *BAND_ROUNDS) if played else BAND_ROUNDS
    return Study(odds, par_tables(paytable, odds), band_curve(odds, rounds))


def odds_with_ranges(paytable: Paytable, wager: Wager | None, time: Budget) -> Odds:
    """So that no table, chart or file has to find the ranges again."""
    odds = analyse(paytable, wager, time)
    return replace(odds, known_ranges=ranges_of(paytable, odds))
