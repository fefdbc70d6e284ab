"""Finds plugins and asks them for what they offer: the one facade over pluggy. Private."""

from os import PathLike, fspath

from luckyqt.engine.paytable import Paytable
from luckyqt.registry.catalogue import DEFAULT_PAYTABLE, Loaded
from luckyqt.registry.loading import Registry, set_enabled
from luckyqt.storage.settings import SettingsFile

__all__ = ["DEFAULT_PAYTABLE", "Loaded", "Registry", "load_paytable", "set_enabled"]


def load_paytable(
    name: str | PathLike[str] = DEFAULT_PAYTABLE, *, seed: int | None = None
) -> Paytable:
    """The installed paytable with this id, or the one in this `.toml` or `.luckyqt` file.

    `seed` goes to plugins that lay out their strips from one. Raises `PaytableError`.
    """
    return Registry(SettingsFile(saving=False), seed).load(fspath(name)).paytable
