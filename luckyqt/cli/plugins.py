"""`luckyqt plugins`."""

from typing import Annotated

import typer

from luckyqt.cli.options import AsJson, open_registry, print_json, print_table
from luckyqt.engine.errors import LuckyQtError, did_you_mean
from luckyqt.registry import set_enabled
from luckyqt.registry.discovery import discover, drop_in_folder
from luckyqt.storage.settings import SettingsFile


def plugins(
    enable: Annotated[str | None, typer.Option(metavar="NAME", help="Enable a plugin.")] = None,
    disable: Annotated[str | None, typer.Option(metavar="NAME", help="Disable a plugin.")] = None,
    as_json: AsJson = False,
) -> None:
    """List plugins and drop-in files, broken ones too."""
    for name, enabled in ((enable, True), (disable, False)):
        if name is not None:
            _switch(name, enabled)
    found = open_registry().plugins
    if as_json:
        keys = ("name", "enabled", "error", "version", "origin", "paytables")
        print_json([{key: getattr(plugin, key) for key in keys} for plugin in found])
        return
    print_table(
        ["Name", "Version", "Origin", "Paytables", "State"],
        ([p.name, p.version, p.origin, ", ".join(p.paytables), p.state] for p in found),
    )
    print(f"Drop-in folder: {drop_in_folder()}")


def _switch(name: str, enabled: bool) -> None:
    names = [plugin.name for plugin in discover()]
    if name not in names:
        raise LuckyQtError(f"There is no plugin “{name}”.{did_you_mean(name, names)}")
    set_enabled(SettingsFile(), name, enabled)
