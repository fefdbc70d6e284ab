"""`luckyqt plugins`."""

from typing import Annotated

import typer

from luckyqt.cli.options import AsJson, open_registry, print_json, print_table, say
from luckyqt.engine.errors import LuckyQtError, did_you_mean
from luckyqt.language import tr
from luckyqt.registry import set_enabled
from luckyqt.registry.discovery import discover
from luckyqt.registry.drop_in_imports import drop_in_folder
from luckyqt.storage.settings import SettingsFile


def plugins(
    enable: Annotated[str | None, typer.Option(metavar="NAME", help=tr("Enable a plugin."))] = None,
    disable: Annotated[
        str | None, typer.Option(metavar="NAME", help=tr("Disable a plugin."))
    ] = None,
    as_json: AsJson = False,
) -> None:
    for name, enabled in ((enable, True), (disable, False)):
        if name is not None:
            _switch(name, enabled)
    found = open_registry().plugins
    if as_json:
        keys = ("name", "enabled", "error", "version", "origin", "paytables")
        print_json([{key: getattr(plugin, key) for key in keys} for plugin in found])
        return
    print_table(
        [tr("Name"), tr("Version"), tr("Origin"), tr("Paytables"), tr("State")],
        ([p.name, p.version, p.origin_in_words, ", ".join(p.paytables), p.state] for p in found),
    )
    say(tr("Drop-in folder: {folder}", folder=drop_in_folder()))


def _switch(name: str, enabled: bool) -> None:
    names = [plugin.name for plugin in discover()]
    if name not in names:
        raise LuckyQtError(
            tr("There is no plugin “{name}”.", name=name) + did_you_mean(name, names)
        )
    set_enabled(SettingsFile(), name, enabled)
