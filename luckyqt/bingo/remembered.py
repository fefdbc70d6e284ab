"""The host's settings, as they were last stored."""

from dataclasses import fields

from luckyqt.bingo.views import BingoError, HostSettings
from luckyqt.storage.settings import Settings


def host_settings(settings: Settings) -> HostSettings:
    stored = {key.name: getattr(settings, f"bingo_{key.name}") for key in fields(HostSettings)}
    try:
        return HostSettings(**stored)
    except BingoError:  # The file was edited by hand.
        return HostSettings()
