"""`luckyqt tune`."""

import math
import re
from pathlib import Path
from typing import Annotated

import typer

from luckyqt.cli.options import AsJson, PaytableName, load, print_json, say
from luckyqt.cli.strangers import require_sound_rules, without_hanging
from luckyqt.engine.errors import LuckyQtError
from luckyqt.language import tr
from luckyqt.registry import DEFAULT_PAYTABLE


def tune(
    rtp: Annotated[
        str, typer.Option(metavar="PERCENT", help=tr("The return to reach, such as 95."))
    ],
    out: Annotated[Path, typer.Option(metavar="FILE", help=tr("The .toml file to write."))],
    name: PaytableName = DEFAULT_PAYTABLE,
    hit_frequency: Annotated[
        str | None, typer.Option(metavar="LOW-HIGH", help=tr("A range to keep to, such as 25-30."))
    ] = None,
    as_json: AsJson = False,
) -> None:
    from luckyqt.tuned_copy import tune_to_file

    target = _fraction("--rtp", rtp)
    hits = None if hit_frequency is None else _range(hit_frequency)
    loaded = load(name)
    require_sound_rules(loaded.paytable)
    odds = without_hanging(
        tune_to_file, loaded.paytable, loaded.paths, loaded.rule_kinds, target, hits, out
    )
    if as_json:
        print_json(odds.summary())
    else:
        say(
            tr(
                "Wrote {path}: return {rtp:.4%}, hit frequency {hits:.2%}",
                path=out,
                rtp=float(odds.rtp),
                hits=float(odds.hit_frequency),
            )
        )


def _fraction(option: str, percent: str) -> float:
    try:
        value = float(percent.strip().removesuffix("%"))
    except ValueError:
        value = math.nan
    if not 0 <= value < math.inf:
        raise LuckyQtError(
            tr(
                "{option}: “{text}” is not a percentage, such as 95 or 96.5.",
                option=option,
                text=percent,
            )
        )
    return value / 100


def _range(text: str) -> tuple[float, float]:
    ends = [_fraction("--hit-frequency", end) for end in re.split(r"[-–:]", text)]
    if len(ends) != 2 or not ends[0] < ends[1] <= 1:
        raise LuckyQtError(
            tr("--hit-frequency: “{text}” is not a range of percentages, such as 25-30.", text=text)
        )
    return ends[0], ends[1]
