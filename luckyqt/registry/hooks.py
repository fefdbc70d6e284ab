"""The hooks that a plugin may implement. The docstrings are the contract."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

import pluggy

from luckyqt.engine.features import Feature
from luckyqt.engine.paytable import Paytable
from luckyqt.engine.rules import Rule

PROJECT = "luckyqt"
hookspec = pluggy.HookspecMarker(PROJECT)
hookimpl = pluggy.HookimplMarker(PROJECT)


@hookspec
def luckyqt_paytables(seed: int | None) -> Iterable[Paytable | Path]:
    """Offer machines: `Paytable` objects, or the paths of paytable files.

    Each id must be unique among all plugins. `seed` is the player's `--seed`, for a plugin that
    wants to lay out its strips from it; leave the argument out if yours does not.
    """
    return ()


@hookspec
def luckyqt_rule_kinds() -> Iterable[type[Rule]]:
    """Offer `LineRule` and `WindowRule` classes, for any paytable file to use by their `kind`.

    Each kind must be unique among all plugins. A dataclass's fields are its keys in the file.
    """
    return ()


@hookspec
def luckyqt_feature_kinds() -> Iterable[type[Feature]]:
    """Offer `Feature` classes, for any paytable file to list under `[[features]]` by their `kind`.

    Each kind must be unique among all plugins. A dataclass's fields are its keys in the file.
    """
    return ()


@hookspec
def luckyqt_cabinets() -> Mapping[str, Callable[[Any], Any]]:
    """Offer ways to draw a machine, for any paytable to choose with `cabinet = NAME`.

    Each name maps to a function from a `luckyqt.cabinet.CabinetContext` to a `Cabinet`. Import Qt
    inside that function: this hook also runs in commands that open no window.
    """
    return {}
