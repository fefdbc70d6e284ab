"""`luckyqt odds`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from luckyqt.cli.options import (
    AsJson,
    Bet,
    Buying,
    PaytableName,
    load,
    print_json,
    print_table,
    say,
)
from luckyqt.cli.strangers import require_sound_rules, without_hanging
from luckyqt.engine.paytable import Paytable
from luckyqt.language import tr
from luckyqt.registry import DEFAULT_PAYTABLE

if TYPE_CHECKING:
    from luckyqt.odds.figures import Odds


def odds(
    name: PaytableName = DEFAULT_PAYTABLE,
    out: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help=tr("Write the PAR sheet: .xlsx, .html or .json.")),
    ] = None,
    full: Annotated[
        bool, typer.Option("--full", help=tr("Also list every win and the strips."))
    ] = False,
    bet: Bet = None,
    buy: Buying = False,
    as_json: AsJson = False,
) -> None:
    from luckyqt.odds.analysis import analyse
    from luckyqt.odds.wager import wager_on

    paytable = load(name).paytable
    wager = wager_on(paytable, bet, buy)
    if out:
        from luckyqt.reports.par_sheet import check_suffix, write_par_sheet

        check_suffix(out)
    require_sound_rules(paytable)
    figures = without_hanging(analyse, paytable, wager)
    if out:
        write_par_sheet(paytable, figures, out)
    if as_json:
        print_json(figures.summary())
    else:
        _print_report(paytable, figures, full)


def _print_report(paytable: Paytable, figures: "Odds", full: bool) -> None:
    from luckyqt.reports import tables

    makers = [
        tables.summary_table,
        tables.rules_table,
        tables.combinations_table,
        tables.bands_table,
    ]
    if full:
        makers += [tables.distribution_table, tables.strips_table]
    say(paytable.name)
    if figures.rtp.interval:
        say(tables.method_note(figures))
    for table in (make(paytable, figures) for make in makers):
        print_table(table.header, ([*map(str, row)] for row in table.rows), table.title)
