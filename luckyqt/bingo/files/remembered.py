"""The host's settings, and which paper cards were printed, as they are stored."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from luckyqt.bingo.cards.paper import as_runs, numbers_in
from luckyqt.bingo.cards.variants import Variant
from luckyqt.bingo.errors import BingoError
from luckyqt.bingo.files.own_patterns import plan_named
from luckyqt.bingo.game.plans import HostSettings
from luckyqt.storage.settings import Settings

_STORED_AS = {
    "countdown": "bingo_countdown",
    "interval": "bingo_interval",
    "max_players": "bingo_most_players",
    "max_cards": "bingo_most_cards",
    "seats_per_address": "bingo_seats_per_address",
    "auto_mark": "bingo_allow_auto_mark",
}


def host_settings(stored: Settings) -> HostSettings:
    """A value that was spoilt by hand, or names a deleted pattern, gives way to its default."""
    settings = HostSettings()
    for name, key in _STORED_AS.items():
        with suppress(BingoError):
            settings = replace(settings, **{name: getattr(stored, key)})
    with suppress(BingoError):
        variant: Variant = 90 if stored.bingo_balls == 90 else 75
        plan = plan_named(stored.bingo_pattern, variant, stored.bingo_skip_unused)
        settings = replace(settings, plan=plan)
    return settings


def changed_keys(before: HostSettings, after: HostSettings) -> dict[str, Any]:
    """Only what the host changed, as the rest may have come from the command line."""
    changed = {
        key: getattr(after, name)
        for name, key in _STORED_AS.items()
        if getattr(after, name) != getattr(before, name)
    }
    if after.plan.stages != before.plan.stages:
        changed |= {"bingo_pattern": after.plan.pattern_names, "bingo_balls": after.plan.variant}
    if after.plan.skip_unused != before.plan.skip_unused:
        changed["bingo_skip_unused"] = after.plan.skip_unused
    return changed


def printed_cards(stored: Settings, set_code: str, variant: Variant) -> frozenset[int]:
    with suppress(BingoError):
        return numbers_in(stored.bingo_printed.get(f"{set_code}/{variant}", ""))
    return frozenset()


def keys_for_printed(
    stored: Settings, set_code: str, variant: Variant, numbers: frozenset[int]
) -> dict[str, Any]:
    printed = stored.bingo_printed | {f"{set_code}/{variant}": as_runs(numbers)}
    return {"bingo_set_code": set_code, "bingo_printed": printed}
