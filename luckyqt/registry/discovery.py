"""Finding plugins, without importing any."""

import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path
from types import ModuleType, SimpleNamespace
from typing import TYPE_CHECKING

from luckyqt.engine.paytable import Paytable
from luckyqt.language import tr
from luckyqt.registry.catalogue import DEFAULT_PAYTABLE
from luckyqt.registry.hooks import PROJECT, hookimpl
from luckyqt.storage.files import data_folder

if TYPE_CHECKING:  # It is slow to import, and the window shows before any plugin is looked for.
    from importlib.metadata import Distribution, EntryPoint


@dataclass
class Plugin:
    name: str
    load: Callable[[], object]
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
        return tr("drop-in file")

    @property
    def state(self) -> str:
        return self.error or (tr("loaded") if self.enabled else tr("disabled"))


def drop_in_folder() -> Path:
    return data_folder() / "plugins"


def discover() -> list[Plugin]:
    """Bundled plugins, then installed ones, then drop-in files. The earlier keeps a shared id."""
    from importlib.metadata import entry_points

    installed = [_installed(entry_point) for entry_point in entry_points(group=PROJECT)]
    installed.sort(
        key=lambda plugin: (not plugin.bundled, plugin.name != DEFAULT_PAYTABLE, plugin.name)
    )
    loaders = {".py": import_drop_in, ".toml": _offer_file}
    drop_ins = [
        Plugin(path.name, partial(loaders[path.suffix.lower()], path), path=path)
        for path in sorted(drop_in_folder().glob("[!._]*"))
        if path.suffix.lower() in loaders
    ]
    return installed + drop_ins


def given_plugins(plugins: Iterable[object]) -> list[Plugin]:
    def wrap(plugin: object) -> Plugin:
        return Plugin(getattr(plugin, "__name__", type(plugin).__name__), lambda: plugin)

    return [plugin for plugin in map(wrap, plugins) if plugin.name not in _bundled_modules()]


def may_loop(paytable: Paytable) -> bool:
    """Whether it has a rule that is not bundled, whose code may never return."""
    return any(
        type(rule).__module__.partition(".")[0] not in _bundled_modules() for rule in paytable.rules
    )


def is_bundled_file(path: Path) -> bool:
    modules = (sys.modules.get(name) for name in _bundled_modules())
    return any(path.resolve().is_relative_to(Path(m.__path__[0]).resolve()) for m in modules if m)


@cache
def _bundled_modules() -> set[str]:
    from importlib.metadata import distribution

    return {entry.module for entry in distribution(PROJECT).entry_points.select(group=PROJECT)}


def import_drop_in(path: Path) -> ModuleType:
    """Import under a name that is the same in every process, so that its rules can be pickled."""
    module = ModuleType(_module_name(path))
    module.__file__ = str(path)
    sys.modules[module.__name__] = module
    # Not through importlib, whose bytecode cache can miss an edit made within a second.
    exec(compile(path.read_bytes(), path, "exec", dont_inherit=True), vars(module))
    return module


def import_if_drop_in(module: str) -> None:
    """Import just the drop-in that a pickled rule comes from, and so never a disabled one."""
    if module not in sys.modules:
        for path in drop_in_folder().glob("*.[pP][yY]"):
            if _module_name(path) == module:
                import_drop_in(path)


def _module_name(path: Path) -> str:
    return f"_luckyqt_drop_in_{path.stem.replace('.', '_')}"


def _installed(entry_point: "EntryPoint") -> Plugin:
    package = entry_point.dist
    bundled = package is not None and _name_of(package) == PROJECT
    return Plugin(entry_point.name, entry_point.load, bundled, package)


@cache
def _name_of(package: "Distribution") -> str:
    """Cached, as each read of a name parses the whole of the metadata again."""
    return package.name


def _offer_file(path: Path) -> object:
    return SimpleNamespace(luckyqt_paytables=hookimpl(lambda: [path]))
