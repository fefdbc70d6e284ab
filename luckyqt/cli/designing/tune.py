"""`luckyqt tune`."""

import math
import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from luckyqt.cli.designing.progress import with_progress
from luckyqt.cli.designing.strangers import require_sound_rules
from luckyqt.cli.options import (
    AsJson,
    PaytableName,
    confirm_overwrite,
    finite,
    load,
    output_width,
    print_json,
    say,
    warn,
)
from luckyqt.engine.errors import LuckyQtError
from luckyqt.engine.limits import TUNING_SECONDS
from luckyqt.language import tr
from luckyqt.registry import DEFAULT_PAYTABLE

if TYPE_CHECKING:
    from luckyqt.reports.tuning import Tuned

_LIKELY_A_FRACTION = 0.02


def tune(
    rtp: Annotated[
        str, typer.Option(metavar="PERCENT", help=tr("The return to reach, such as 95."))
    ],
    out: Annotated[Path, typer.Option(metavar="FILE", help=tr("The .toml file to write."))],
    name: PaytableName = DEFAULT_PAYTABLE,
    by: Annotated[
        Literal["weights", "strips"],
        typer.Option(help=tr("Change the stops’ weights, or add, remove and move the stops.")),
    ] = "weights",
    reels: Annotated[
        Literal["base", "free", "both"] | None,
        typer.Option(help=tr("The strips to change. If not given, the free ones only if need be.")),
    ] = None,
    hit_frequency: Annotated[
        str | None, typer.Option(metavar="LOW-HIGH", help=tr("A range to keep to, such as 25-30."))
    ] = None,
    bonus_every: Annotated[
        str | None,
        typer.Option(
            metavar="LOW-HIGH",
            help=tr("Paid spins for each bonus, such as 150-200. If not given, as it is."),
        ),
    ] = None,
    std_dev: Annotated[
        str | None,
        typer.Option(metavar="LOW-HIGH", help=tr("The deviation in stakes, such as 4-5.")),
    ] = None,
    seconds: Annotated[
        float, typer.Option(min=0, metavar="S", help=tr("The time allowed."), callback=finite)
    ] = TUNING_SECONDS,
    as_json: AsJson = False,
) -> None:
    from luckyqt.odds.tuning.search import Request
    from luckyqt.odds.tuning.targets import Targets
    from luckyqt.tuned_copy import check_destination, tune_to_file

    hits = _range("--hit-frequency", hit_frequency, "25-30", 0, 100)
    targets = Targets(
        _return(rtp),
        hits and (hits[0] / 100, hits[1] / 100),
        _range("--bonus-every", bonus_every, "150-200", 1, math.inf),
        _range("--std-dev", std_dev, "4-5", 0, math.inf),
    )
    if 0 < targets.rtp < _LIKELY_A_FRACTION and "%" not in rtp:
        warn(tr("--rtp is a percentage, so this asks for {rtp:.2%}.", rtp=targets.rtp))
    loaded = load(name)
    origin, request = loaded.origin, Request(targets, by, reels)
    check_destination(origin, out)
    confirm_overwrite(out)
    require_sound_rules(loaded.paytable)
    tuned = with_progress(seconds, tune_to_file, loaded.paytable, origin, request, out)
    warn(tuned.warning())
    if as_json:
        print_json(tuned.after.summary())
    else:
        _show(tuned, out)


def _show(tuned: "Tuned", out: Path) -> None:
    from luckyqt.reports.entries import percent
    from luckyqt.reports.terminal import text_of

    for table in (tuned.changes(), tuned.comparison()):
        if table.rows:
            say(text_of(table, output_width()))
    for note in tuned.notes():
        say(note)
    rtp, hits = percent(tuned.after.rtp), percent(tuned.after.hit_frequency, 2)
    say(tr("Wrote {path}: return {rtp}, hit frequency {hits}", path=out, rtp=rtp, hits=hits))


def _return(text: str) -> float:
    if not 0 <= (value := _number(text)) < math.inf:
        raise LuckyQtError(
            tr("--rtp: “{text}” is not a percentage, such as 95 or 96.5.", text=text)
        )
    return value / 100


def _range(
    option: str, text: str | None, example: str, least: float, most: float
) -> tuple[float, float] | None:
    if text is None:
        return None
    ends = [*map(_number, re.split(r"[-–:]", text))]
    if len(ends) != 2 or not least <= ends[0] < ends[1] <= most or math.isinf(ends[1]):
        raise LuckyQtError(
            tr(
                "{option}: “{text}” is not a range from low to high, such as {example}.",
                option=option,
                text=text,
                example=example,
            )
        )
    return ends[0], ends[1]


def _number(text: str) -> float:
    try:
        return float(text.strip().removesuffix("%"))
    except ValueError:
        return math.nan
