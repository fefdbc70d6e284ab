"""`luckyqt strips`."""

from pathlib import Path
from typing import Annotated

import typer

from luckyqt.cli.options import PaytableName, confirm_overwrite, load, refuse_a_source, say, warn
from luckyqt.engine.errors import LuckyQtError
from luckyqt.engine.reel import has_uneven_weights
from luckyqt.language import tr, tr_count
from luckyqt.storage.files import replacing


def strips(
    name: PaytableName,
    out: Annotated[
        Path, typer.Option(metavar="FILE", help=tr("The file to write: .csv, .xlsx or .json."))
    ],
    free: Annotated[
        bool, typer.Option("--free", help=tr("Write the strips of the free spins."))
    ] = False,
) -> None:
    from luckyqt.formats.strips_writer import strips_table

    loaded = load(name)
    paytable = loaded.paytable
    if free and not paytable.free_spins:
        raise LuckyQtError(tr("{id} has no free spins. Leave out --free.", id=paytable.id))
    refuse_a_source(out, loaded.sources)
    # A paytable made in Python would, as a file, list all its symbols.
    known = set(paytable.symbols if loaded.named is None else loaded.named)
    if free:
        known.update(*(reel.symbols for reel in paytable.reels))
    reels = paytable.free_reels if free else paytable.reels
    content = strips_table([reel.symbols for reel in reels], known, out)
    confirm_overwrite(out)
    with replacing(out) as scratch:
        scratch.write_bytes(content)
    say(tr_count("Wrote {path}: {count} reel", "Wrote {path}: {count} reels", len(reels), path=out))
    if any(map(has_uneven_weights, reels)):
        warn(
            tr(
                "The file holds only the stops. The weights are left out, so the odds would "
                "differ. “luckyqt tune --by strips” makes strips that need no weights."
            )
        )
    if paytable.result_patterns:
        warn(
            tr(
                "The file holds only the stops. The result_patterns are left out, so the odds "
                "would differ."
            )
        )
