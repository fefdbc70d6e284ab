"""The host's settings, as they are stored."""

from typing import Any

from luckyqt.bingo.game.views import BingoError, HostSettings
from luckyqt.storage.settings import Settings

_STORED_AS = {
    "countdown": "bingo_countdown",
    "interval": "bingo_interval",
    "max_players": "bingo_most_players",
    "max_cards": "bingo_most_cards",
    "pattern": "bingo_pattern",
}


def host_settings(settings: Settings) -> HostSettings:
    try:
        return HostSettings(**{name: getattr(settings, key) for name, key in _STORED_AS.items()})
    except BingoError:  # The file was edited by hand.
        return HostSettings()


def stored_keys(chosen: HostSettings) -> dict[str, Any]:
    return {key: getattr(chosen, name) for name, key in _STORED_AS.items()}
