"""The PAR sheet as one HTML file that needs no other."""

from itertools import groupby

from jinja2 import Environment, StrictUndefined

from luckyqt._resources import RESOURCES
from luckyqt.engine.paytable import Paytable
from luckyqt.language import printable, tr
from luckyqt.odds.figures import Odds
from luckyqt.reports.odds_plots import band_curve, band_plot, win_size_plot
from luckyqt.reports.sections import par_tables
from luckyqt.reports.tables import PaylineTable, ReportTable, headline, method_note


def web_page(paytable: Paytable, odds: Odds) -> str:
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.tests["paylines"] = lambda table: isinstance(table, PaylineTable)
    source = (RESOURCES / "templates" / "par_sheet.html.jinja").read_text(encoding="utf-8")
    tables = par_tables(paytable, odds)
    page = environment.from_string(source).render(
        kind=tr("PAR sheet"),
        paytable=paytable,
        headline=headline(odds),
        note=method_note(odds),
        plots=[win_size_plot(paytable, odds), band_plot(odds.rtp, band_curve(odds))],
        tables=tables,
        groups=groupby(enumerate(tables, 1), lambda numbered: _is_small(numbered[1])),
        numeric_columns=lambda table: [*map(table.is_numeric, range(len(table.header)))],
        show_all=lambda rows: tr("Show all {n:,} rows", n=len(rows)),
        footer=tr("Made by LuckyQt from the paytable {id}.", id=paytable.id),
    )
    return printable(page)


def _is_small(table: ReportTable) -> bool:
    """Whether it can stand beside another."""
    return len(table.rows) <= 20 and len(table.header) <= 7 and not isinstance(table, PaylineTable)
