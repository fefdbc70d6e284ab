"""Finding plugins, without importing any."""

import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from luckyqt.engine.blame import package_of
from luckyqt.engine.paytable import Paytable, parts_of
from luckyqt.engine.rules import Part
from luckyqt.language import tr
from luckyqt.registry.bundled import bundled_modules
from luckyqt.registry.catalogue import DEFAULT_PAYTABLE
from luckyqt.registry.hooks import PROJECT

if TYPE_CHECKING:  # It is slow to import, and the default machine shows without it.
    from importlib.metadata import Distribution, EntryPoint


@dataclass
class Plugin:
    name: str
    load: Callable[[], list[object]]
    """Imports it, and gives its modules: several, for a folder."""
    bundled: bool = False
    distribution: "Distribution | None" = None
    path: Path | None = None
    enabled: bool = True
    error: str | None = None
    paytables: list[str] = field(default_factory=list)

    @property
    def is_watched(self) -> bool:
        """Whether a hang in it should disable it, as for any that the user has installed."""
        return not self.bundled and bool(self.distribution or self.path)

    @property
    def version(self) -> str:
        return self.distribution.version if self.distribution else ""

    @property
    def origin(self) -> str:
        """For scripts, and so the same in every language."""
        if self.distribution and not self.bundled:
            return f"package {self.distribution.name}"
        return "bundled" if self.bundled else "drop-in file"

    @property
    def origin_in_words(self) -> str:
        if self.bundled:
            return tr("bundled")
        if self.distribution:
            return tr("package {name}", name=self.distribution.name)
        return tr("drop-in folder") if self.path and self.path.is_dir() else tr("drop-in file")

    @property
    def state(self) -> str:
        return self.error or (tr("loaded") if self.enabled else tr("disabled"))


def discover() -> list[Plugin]:
    """Bundled plugins, then installed ones, then drop-in files. The earlier keeps a shared id."""
    from importlib.metadata import entry_points

    from luckyqt.registry.drop_ins import drop_ins

    installed = [_installed(entry_point) for entry_point in entry_points(group=PROJECT)]
    installed.sort(
        key=lambda plugin: (not plugin.bundled, plugin.name != DEFAULT_PAYTABLE, plugin.name)
    )
    return installed + [Plugin(path.name, load, path=path) for path, load in drop_ins()]


def default_plugin() -> list[Plugin]:
    """The one that offers the default machine, and has its name. No other is looked for."""
    module = bundled_modules().get(DEFAULT_PAYTABLE)
    return [Plugin(DEFAULT_PAYTABLE, lambda: [import_module(module)], True)] if module else []


def given_plugins(plugins: Iterable[object]) -> list[Plugin]:
    def wrap(plugin: object) -> Plugin:
        return Plugin(getattr(plugin, "__name__", type(plugin).__name__), lambda: [plugin])

    bundled = bundled_modules().values()
    return [plugin for plugin in map(wrap, plugins) if plugin.name not in bundled]


def strangers_rules(paytable: Paytable) -> list[int]:
    """Those that are not bundled, whose code may crash, change its mind or never return."""
    return [index for index, rule in enumerate(paytable.rules) if is_strangers(rule)]


def is_strangers(part: Part) -> bool:
    return package_of(type(part).__module__) not in bundled_modules().values()


def may_loop(paytable: Paytable) -> bool:
    return any(map(is_strangers, parts_of(paytable)))


def is_bundled_file(path: Path) -> bool:
    real, modules = path.resolve(), map(sys.modules.get, bundled_modules().values())
    return any(real.is_relative_to(_resolved(module.__path__[0])) for module in modules if module)


def bundled_folders() -> list[Path]:
    """Those of the bundled plugins, enabled or not."""
    specs = filter(None, map(find_spec, sorted(bundled_modules().values())))
    return [Path(folder) for spec in specs for folder in spec.submodule_search_locations or ()]


@cache
def _resolved(folder: str) -> Path:
    return Path(folder).resolve()


def _installed(entry_point: "EntryPoint") -> Plugin:
    package = entry_point.dist
    bundled = package is not None and _name_of(package) == PROJECT
    return Plugin(entry_point.name, lambda: [entry_point.load()], bundled, package)


@cache
def _name_of(package: "Distribution") -> str:
    """Cached, as each read of a name parses the whole of the metadata again."""
    return package.name
