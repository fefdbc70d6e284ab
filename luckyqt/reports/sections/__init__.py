"""The tables of the PAR sheet: the one source for the terminal, the files and the Odds dialog."""

from luckyqt.engine.paytable import Paytable
from luckyqt.odds.figures import Odds
from luckyqt.odds.ranges import ranges_of
from luckyqt.reports.sections import game, returns, strips, wins
from luckyqt.reports.sections.hits import HitsBook
from luckyqt.reports.sections.summary import summary_table
from luckyqt.reports.tables import ReportTable


def par_tables(paytable: Paytable, odds: Odds, full: bool = True) -> list[ReportTable]:
    """Unless `full`, only the results, without what it takes to check them."""
    book, ranges = HitsBook(paytable, odds), ranges_of(paytable, odds)
    tables = [
        summary_table(paytable, odds, book),
        returns.rules_table(paytable, odds, book),
        returns.features_table(paytable, odds, book),
        *wins.range_tables(odds, ranges),
        wins.bands_table(odds),
        returns.combinations_table(paytable, odds, book),
    ]
    if full:
        tables += [
            *book.tables(),
            game.pays_table(paytable, book.prizes),
            game.definition_table(paytable),
            game.paylines_table(paytable),
            *strips.reel_tables(paytable),
        ]
    return [table for table in tables if len(table.rows) > table.totals]
