"""`luckyqt edit`."""

from typing import Annotated

import typer

from luckyqt.cli.options import run
from luckyqt.language import tr


def edit(
    paytable: Annotated[
        str | None,
        typer.Argument(help=tr("A .toml file to edit, or a pack or an installed id to copy.")),
    ] = None,
) -> None:
    from luckyqt.ui.app import run_studio

    run_studio(paytable, run.bundled_only)
