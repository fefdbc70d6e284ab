"""`luckyqt pack`, `install` and `uninstall`."""

from pathlib import Path
from typing import Annotated

import typer

from luckyqt.cli.options import (
    PaytableName,
    confirm_overwrite,
    load,
    open_registry,
    refuse_a_source,
    say,
    warn,
)
from luckyqt.engine.errors import LuckyQtError
from luckyqt.engine.paytable import parts_of
from luckyqt.language import tr
from luckyqt.registry.discovery import is_strangers


def pack(
    name: PaytableName,
    out: Annotated[Path, typer.Option(metavar="FILE", help=tr("The .luckyqt file to write."))],
) -> None:
    from luckyqt.formats.packs.writing import write_pack

    loaded = load(name)
    refuse_a_source(out, loaded.sources)
    confirm_overwrite(out)
    write_pack(loaded.paytable, loaded.origin, out)
    say(tr("Wrote {path}.", path=out))
    for kind in sorted({part.kind for part in parts_of(loaded.paytable) if is_strangers(part)}):
        warn(tr("A pack holds no code. Whoever opens it needs the plugin for “{kind}”.", kind=kind))


def install(
    file: Annotated[str, typer.Argument(metavar="FILE", help=tr("A .luckyqt or .toml file."))],
    new_id: Annotated[
        str | None, typer.Option("--id", metavar="ID", help=tr("Install it under another id."))
    ] = None,
) -> None:
    from luckyqt.registry import installing

    registry = open_registry()
    loaded = registry.load(file)
    warn(*loaded.warnings)
    id = loaded.paytable.id if new_id is None else new_id
    if reason := installing.why_taken(registry, id):
        free = installing.free_id(registry, id)
        raise LuckyQtError(f"{reason} " + tr("Give this one another, as in: --id {id}", id=free))
    kept = installing.install(registry, loaded, id)
    say(tr("Installed {id}. Next: luckyqt play {id}", id=id))
    if kept:
        say(tr("It keeps its wallet. The version that it replaces is in {folder}.", folder=kept))


def uninstall(
    id: Annotated[str, typer.Argument(metavar="ID", help=tr("An installed machine’s id."))],
) -> None:
    from luckyqt.registry import installing

    kept = installing.uninstall(open_registry(), id)
    say(
        tr("Uninstalled {id}. Its wallet stays, and its files are in {folder}.", id=id, folder=kept)
    )
