"""`luckyqt bingo results`."""

from pathlib import Path
from typing import Annotated

import typer

from luckyqt.bingo.errors import BingoError
from luckyqt.cli.options import confirm_overwrite, print_table, say, warn
from luckyqt.language import tr


def results(
    back: Annotated[
        int, typer.Option(min=0, metavar="N", help=tr("So many evenings before the last."))
    ] = 0,
    out: Annotated[Path | None, typer.Option(metavar="FILE", help=tr("Write a CSV file."))] = None,
) -> None:
    from itertools import islice

    from luckyqt.bingo.files.evening_file import past_evenings
    from luckyqt.bingo.files.results import export_results, results_table

    evening = next(islice(past_evenings(warn), min(back, 10**9), None), None)
    if evening is None:
        raise BingoError(tr("No such evening has results."))
    if out:
        confirm_overwrite(out)
        export_results(evening.results, out)
        say(tr("The results are saved as {name}.", name=out))
    else:
        print_table(*results_table(evening.results))
