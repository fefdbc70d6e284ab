"""Filling a catalogue from plugins, so that one that fails is named and the rest still load."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, nullcontext, redirect_stdout, suppress
from pathlib import Path

from luckyqt.engine.errors import describe_exception
from luckyqt.engine.paytable import Paytable
from luckyqt.language import tr
from luckyqt.registry import crash_guard
from luckyqt.registry.catalogue import CabinetMaker, Catalogue
from luckyqt.registry.discovery import Plugin, default_plugin, discover, given_plugins
from luckyqt.registry.offers import Offers, collect_offers
from luckyqt.storage.files import StorageError
from luckyqt.storage.settings import SettingsFile


class Registry(Catalogue):
    def __init__(
        self,
        settings: SettingsFile,
        seed: int | None = None,
        bundled_only: bool = False,
        given: Iterable[object] = (),
        default_only: bool = False,
    ) -> None:
        """`given` are plugins that a program has imported itself.

        With `default_only`, there is only the default machine's plugin, which needs no other.
        """
        super().__init__()
        self._settings, self._seed = settings, seed
        found = default_plugin() if default_only else discover()
        self.plugins = [plugin for plugin in found if plugin.bundled or not bundled_only]
        self.plugins += given_plugins(given)
        self.notices: list[str] = []
        """What the player should be told about plugins that did not load."""
        self._accepted: list[tuple[Plugin, Offers]] = []
        trusted = not any(plugin.is_watched for plugin in self.plugins)
        # What a plugin prints must not end up in the output of `--json`.
        with nullcontext() if trusted else crash_guard.taking_turns(), redirect_stdout(sys.stderr):
            if not trusted:
                self._disable_suspects()
            self._load_plugins()

    @contextmanager
    def running_code_of(self, paytable: Paytable) -> Iterator[None]:
        """If the block hangs or crashes, the next start disables the plugins that it called."""
        names = [p.name for p, offers in self._accepted if p.is_watched and offers.serve(paytable)]
        with ExitStack() as stack:
            if names:
                stack.enter_context(crash_guard.taking_turns())
            for name in names:
                stack.enter_context(crash_guard.watching(name))
            yield

    def plugin_with(self, cabinet: CabinetMaker) -> str:
        return next(p.name for p, offers in self._accepted if cabinet in offers.cabinets.values())

    def forget_switch(self, plugin: str) -> None:
        """So that a new plugin of this name does not start out disabled."""
        if plugin in self._settings.current.disabled_plugins:
            set_enabled(self._settings, plugin, True)

    def _disable_suspects(self) -> None:
        for marker, name in crash_guard.suspects().items():
            reason = tr("It hung or crashed the last start, so it has been disabled.")
            self.notices.append(tr("Plugin “{name}”: {cause}", name=name, cause=reason))
            # If the setting cannot be stored, the marker stays to disable it again.
            with suppress(StorageError, OSError):
                set_enabled(self._settings, name, False, reason)
                if self._settings.saving:
                    marker.unlink()

    def _load_plugins(self) -> None:
        disabled = self._settings.current.disabled_plugins
        for plugin in self.plugins:
            if plugin.name in disabled:
                plugin.enabled, plugin.error = False, disabled[plugin.name] or None
                continue
            with self._guarding(plugin):
                offers = collect_offers(plugin.load(), self._seed)
                self._add_parts(offers, plugin.bundled)
                self._accepted.append((plugin, offers))
        # Paytables come second, as a file may use a kind from any plugin.
        for plugin, offers in self._accepted:
            with self._guarding(plugin):
                self._add_paytables(plugin, offers)
            if plugin.error:
                self._remove_parts(offers, plugin.bundled)
        for plugin in self.plugins:
            plugin.paytables = [self.name_of(id, plugin.bundled) for id in plugin.paytables]

    @contextmanager
    def _guarding(self, plugin: Plugin) -> Iterator[None]:
        with crash_guard.watching(plugin.name) if plugin.is_watched else nullcontext():
            try:
                yield
            except KeyboardInterrupt:
                raise
            except BaseException as error:
                plugin.error = describe_exception(error)
                self.notices.append(
                    tr("Plugin “{name}” was skipped: {cause}", name=plugin.name, cause=plugin.error)
                )

    def _add_parts(self, offers: Offers, bundled: bool) -> None:
        self.rule_kinds.require_free((rule.kind for rule in offers.rule_kinds), bundled)
        self.feature_kinds.require_free((kind.kind for kind in offers.feature_kinds), bundled)
        self.cabinets.require_free(offers.cabinets, bundled)
        self.rule_kinds.of(bundled).update({rule.kind: rule for rule in offers.rule_kinds})
        self.feature_kinds.of(bundled).update({kind.kind: kind for kind in offers.feature_kinds})
        self.cabinets.of(bundled).update(offers.cabinets)

    def _remove_parts(self, offers: Offers, bundled: bool) -> None:
        for rule in offers.rule_kinds:
            del self.rule_kinds.of(bundled)[rule.kind]
        for feature in offers.feature_kinds:
            del self.feature_kinds.of(bundled)[feature.kind]
        for name in offers.cabinets:
            del self.cabinets.of(bundled)[name]

    def _add_paytables(self, plugin: Plugin, offers: Offers) -> None:
        bundled = plugin.bundled
        # Bundled files are named for their ids, so that a start need not read them.
        ids = [
            source.stem if bundled and isinstance(source, Path) else self.open(source, bundled).name
            for source in offers.paytables
        ]
        self.sources.require_free(ids, bundled)
        self.sources.of(bundled).update(zip(ids, offers.paytables, strict=True))
        plugin.paytables = ids


def set_enabled(settings: SettingsFile, name: str, enabled: bool, reason: str = "") -> None:
    disabled = {**settings.current.disabled_plugins, name: reason}
    if enabled:
        del disabled[name]
    settings.change(disabled_plugins=disabled)
