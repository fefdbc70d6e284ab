"""The arguments and the output that commands share."""

import json
import sys
from typing import Annotated

import typer

PaytableName = Annotated[
    str, typer.Argument(metavar="PAYTABLE", help="An installed id, or the path of a .toml file.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Write only JSON to standard output.")]
Seed = Annotated[int | None, typer.Option(metavar="N", help="Repeat the results of this seed.")]


def print_json(value: object) -> None:
    print(json.dumps(value), flush=True)


def warn(message: str) -> None:
    print(f"luckyqt: {message}", file=sys.stderr)
