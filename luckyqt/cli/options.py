"""The arguments and the output that commands share."""

import json
import math
import os
import shutil
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, TextIO

import typer

from luckyqt.engine.errors import LuckyQtError
from luckyqt.language import printable, tr
from luckyqt.registry import Loaded, Registry
from luckyqt.storage.settings import SettingsFile

_WIDTH_OF_A_FILE = 200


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


def finite(number: float) -> float:
    if not math.isfinite(number):
        raise typer.BadParameter(tr("it has to be a number, such as 30."))
    return number


PaytableName = Annotated[
    str,
    typer.Argument(metavar="PAYTABLE", help=tr("An installed id, or a .toml or .luckyqt file.")),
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
Seconds = Annotated[
    float,
    typer.Option(
        min=0,
        metavar="S",
        help=tr("The time allowed. What cannot be exact within it is sampled."),
        callback=finite,
    ),
]
Seed = Annotated[int | None, typer.Option(metavar="N", help=tr("Repeat the results of this seed."))]


def say(text: str, file: TextIO | None = None) -> None:
    """The one way to print, as names come from paytables, plugins and players."""
    print(printable(text), file=file, flush=True)


def print_json(value: object) -> None:
    say(json.dumps(value), run.json_output)


def output_width() -> int:
    return shutil.get_terminal_size().columns if sys.stdout.isatty() else _WIDTH_OF_A_FILE


def print_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table

    columns = (Column(printable(name), overflow="fold") for name in header)
    table = Table(*columns, box=box.SIMPLE_HEAD)
    for row in rows:
        table.add_row(*map(printable, row))
    Console(markup=False, emoji=False, highlight=False).print(table)


def warn(*messages: str) -> None:
    for message in filter(None, messages):
        say("luckyqt: " + tr("warning: {message}", message=message), sys.stderr)


def refuse_a_source(out: Path, sources: Iterable[Path]) -> None:
    for source in sources:
        with suppress(OSError):  # Usually, there is no such file yet.
            if out.samefile(source):
                raise LuckyQtError(
                    tr("The paytable is read from {out}. Give another name.", out=out)
                )


def confirm_overwrite(path: Path) -> None:
    """At a terminal, ask before a file is replaced. A script is never asked."""
    # Path's own method raises for a name that is too long.
    if not (sys.stdin and sys.stdin.isatty() and os.path.isfile(path)):  # noqa: PTH113
        return
    say(tr("{path} exists. Overwrite it? [y/N]", path=path), sys.stderr)
    if sys.stdin.readline().strip().casefold() not in ("y", "yes"):
        raise LuckyQtError(tr("Nothing was written."))


def open_registry(seed: int | None = None) -> Registry:
    settings = SettingsFile(saving=seed is None)
    registry = Registry(settings, seed, run.bundled_only)
    warn(settings.notice, *registry.notices)
    return registry


def load(name: str, seed: int | None = None) -> Loaded:
    loaded = open_registry(seed).load(name)
    warn(*loaded.warnings)
    return loaded
