"""The arguments and the output that commands share."""

import json
import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Annotated, TextIO

import typer

from luckyqt.language import printable, tr
from luckyqt.registry import Loaded, Registry
from luckyqt.storage.settings import SettingsFile


@dataclass
class _Run:
    """The choices that hold for a whole run of the program."""

    bundled_only: bool = False
    json_output: TextIO | None = None


run = _Run()


def _reserve_standard_output(as_json: bool) -> bool:
    # From here on, anything printed by a plugin goes to standard error.
    if as_json:
        run.json_output, sys.stdout = sys.stdout, sys.stderr
    return as_json


PaytableName = Annotated[
    str,
    typer.Argument(metavar="PAYTABLE", help=tr("An installed id, or the path of a .toml file.")),
]
AsJson = Annotated[
    bool,
    typer.Option(
        "--json", help=tr("Write only JSON to standard output."), callback=_reserve_standard_output
    ),
]
Bet = Annotated[
    int | None,
    typer.Option(min=1, metavar="N", help=tr("The units bet; the machine’s max_bet if not given.")),
]
Buying = Annotated[bool, typer.Option("--buy", help=tr("Buy the free spins in every round."))]
Seed = Annotated[int | None, typer.Option(metavar="N", help=tr("Repeat the results of this seed."))]


def say(text: str, file: TextIO | None = None) -> None:
    """The one way to print, as names come from paytables, plugins and players."""
    print(printable(text), file=file, flush=True)


def print_json(value: object) -> None:
    say(json.dumps(value), run.json_output)


def print_table(header: Sequence[str], rows: Iterable[Sequence[str]], title: str = "") -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table

    columns = (Column(printable(name), overflow="fold") for name in header)
    table = Table(*columns, title=printable(title), title_justify="left", box=box.SIMPLE_HEAD)
    for row in rows:
        table.add_row(*map(printable, row))
    Console(markup=False, emoji=False, highlight=False).print(table)


def warn(*messages: str) -> None:
    for message in filter(None, messages):
        say("luckyqt: " + tr("warning: {message}", message=message), sys.stderr)


def open_registry(seed: int | None = None) -> Registry:
    settings = SettingsFile(saving=seed is None)
    registry = Registry(settings, seed, run.bundled_only)
    warn(settings.notice, *registry.notices)
    return registry


def load(name: str, seed: int | None = None) -> Loaded:
    loaded = open_registry(seed).load(name)
    warn(*loaded.warnings)
    return loaded
