"""`luckyqt odds`."""

import time
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from luckyqt.cli.designing.progress import with_progress
from luckyqt.cli.designing.strangers import require_sound_rules
from luckyqt.cli.options import (
    AsJson,
    Bet,
    Buying,
    PaytableName,
    Seconds,
    confirm_overwrite,
    load,
    output_width,
    print_json,
    refuse_a_source,
    say,
)
from luckyqt.engine.limits import USUAL_SECONDS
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
        bool,
        typer.Option("--full", help=tr("Also list the hits, pays, rules, paylines and strips.")),
    ] = False,
    bet: Bet = None,
    buy: Buying = False,
    seconds: Seconds = USUAL_SECONDS,
    as_json: AsJson = False,
) -> None:
    started = time.perf_counter()
    from luckyqt.odds.analysis import headline
    from luckyqt.odds.wager import wager_on

    loaded = load(name)
    paytable = loaded.paytable
    wager = wager_on(paytable, bet, buy)
    if out:
        from luckyqt.reports.par_sheet import check_suffix, write_par_sheet

        check_suffix(out)
        refuse_a_source(out, loaded.sources)
        asked = time.perf_counter()
        confirm_overwrite(out)
        started += time.perf_counter() - asked
    require_sound_rules(paytable)
    seconds -= time.perf_counter() - started
    if as_json and not out:
        print_json(with_progress(seconds, headline, paytable, wager).summary())
        return
    from luckyqt.reports.study import odds_with_ranges

    figures = with_progress(seconds, odds_with_ranges, paytable, wager)
    if out:
        write_par_sheet(paytable, figures, out)
    if as_json:
        print_json(figures.summary())
    else:
        _print_report(paytable, figures, full)


def _print_report(paytable: Paytable, figures: "Odds", full: bool) -> None:
    from textwrap import fill

    from luckyqt.reports.sections import par_tables
    from luckyqt.reports.tables import method_note
    from luckyqt.reports.terminal import text_of

    width = output_width()
    say(f"{paytable.name}\n{fill(method_note(figures), width)}\n")
    for table in par_tables(paytable, figures, full):
        say(text_of(table, width))
