"""The machines that have frozen the window, and that stay closed until the player chooses them."""

import time
from contextlib import suppress

from luckyqt.language import tr
from luckyqt.registry import Registry
from luckyqt.registry.freeze_guard import FreezeGuard, take_suspects
from luckyqt.storage.files import StorageError
from luckyqt.storage.settings import SettingsFile


class FrozenMachines:
    def __init__(self, settings: SettingsFile, may_store: bool) -> None:
        self._settings, self._may_store = settings, may_store

    @property
    def days(self) -> dict[str, str]:
        """Each one's name, with the day on which it was found out."""
        return self._settings.current.frozen_machines

    def find_new(self) -> dict[str, str]:
        """Those that froze the last run, each with what to tell the player."""
        names = take_suspects() if self._may_store else []
        self._store(self.days | dict.fromkeys(names, time.strftime("%Y-%m-%d")))
        return {
            name: tr(
                "The machine “{name}” froze or crashed LuckyQt the last time that it was on show. "
                "It stays closed until you choose it again.",
                name=name,
            )
            for name in names
        }

    def forgive(self, name: str) -> None:
        self._store({other: day for other, day in self.days.items() if other != name})

    def guard(self, registry: Registry, name: str) -> FreezeGuard:
        is_guarded = self._may_store and not registry.is_bundled(name)
        return FreezeGuard(registry.full_name(name) if is_guarded else "")

    def _store(self, days: dict[str, str]) -> None:
        if days != self.days:
            with suppress(StorageError):  # It holds for this run all the same.
                self._settings.change(frozen_machines=days)
