"""The PAR sheet as one HTML file that needs no other."""

from jinja2 import Environment, StrictUndefined

from luckyqt._resources import RESOURCES
from luckyqt.engine.paytable import Paytable
from luckyqt.language import printable, tr
from luckyqt.odds.figures import Odds
from luckyqt.reports.odds_plots import band_plot, win_size_plot
from luckyqt.reports.tables import ReportTable, all_tables, headline, method_note


def web_page(paytable: Paytable, odds: Odds) -> str:
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    source = (RESOURCES / "templates" / "par_sheet.html.jinja").read_text(encoding="utf-8")
    page = environment.from_string(source).render(
        kind=tr("PAR sheet"),
        paytable=paytable,
        headline=headline(odds),
        note=method_note(odds),
        plots=[win_size_plot(paytable, odds), band_plot(odds)],
        tables=all_tables(paytable, odds),
        column_styles=_column_styles,
        footer=tr("Made by LuckyQt from the paytable {id}.", id=paytable.id),
    )
    return printable(page)


def _column_styles(table: ReportTable) -> list[str]:
    return ["number" if table.is_numeric(i) else "words" for i in range(len(table.header))]
