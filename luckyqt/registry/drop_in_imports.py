"""Importing drop-ins, and the helpers beside them.

No folder goes on `sys.path`, where two plugins' `helpers.py` would clash. Each is a package of its
own, whose name says where it is. So a name is the same in every process, and rules can be pickled.
"""

import builtins
import os
import sys
from collections.abc import Mapping, Sequence
from importlib import import_module, invalidate_caches
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import find_spec
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, cast

from luckyqt.engine.blame import DROP_IN_PREFIX
from luckyqt.engine.errors import LuckyQtError
from luckyqt.language import tr
from luckyqt.storage.files import data_folder

_FOLDER_PREFIX = f"{DROP_IN_PREFIX}folder-"


def drop_in_folder() -> Path:
    return data_folder() / "plugins"


def import_drop_in(path: Path) -> ModuleType:
    """A `.py` file or a package, anywhere in the drop-in folder."""
    _install_finder()
    if path.is_dir() or path.parent != drop_in_folder():
        return import_module(_dotted_name(path))
    # These have had this name since release 1.0, and a fingerprint may hold it.
    module = ModuleType(_module_name(path))
    module.__file__, module.__package__ = str(path), _package_of(path.parent)
    sys.modules[module.__name__] = module
    _Loader(module.__name__, str(path)).exec_module(module)
    return module


def import_if_drop_in(module: str) -> None:
    """Import just the drop-in that a pickled rule comes from, and so never a disabled one."""
    _install_finder()
    if module not in sys.modules:
        for path in drop_in_folder().glob("*.[pP][yY]"):
            if _module_name(path) == module:
                import_drop_in(path)


def forget_drop_ins() -> None:
    """So that the next import sees any edit."""
    for name in [name for name in sys.modules if name.startswith(_FOLDER_PREFIX)]:
        del sys.modules[name]
    invalidate_caches()


def _dotted_name(path: Path) -> str:
    folder, name = path.parent, path.name.removesuffix(".py")
    if "." in name:
        raise LuckyQtError(tr("Python cannot import “{name}”, for the dot in it.", name=name))
    is_in_a_package = folder != drop_in_folder() and (folder / "__init__.py").is_file()
    return f"{_dotted_name(folder) if is_in_a_package else _package_of(folder)}.{name}"


def _module_name(path: Path) -> str:
    return DROP_IN_PREFIX + path.stem.replace(".", "_")


def _package_of(folder: Path) -> str:
    return _FOLDER_PREFIX + os.fsencode(folder.relative_to(drop_in_folder())).hex()


def _install_finder() -> None:
    if _Finder not in sys.meta_path:
        sys.meta_path.insert(0, _Finder)


class _Finder:
    @staticmethod
    def find_spec(
        name: str, path: Sequence[str] | None, target: ModuleType | None = None, /
    ) -> ModuleSpec | None:
        if not name.startswith(_FOLDER_PREFIX):
            return None
        if path is None:
            folder = os.fsdecode(bytes.fromhex(name.removeprefix(_FOLDER_PREFIX)))
            package = ModuleSpec(name, None, is_package=True)
            package.submodule_search_locations = [str(drop_in_folder() / folder)]
            return package
        spec = PathFinder.find_spec(name, path)
        if spec and isinstance(spec.loader, SourceFileLoader):
            spec.loader = _Loader(name, spec.loader.path)
        return spec


class _Loader(SourceFileLoader):
    def get_code(self, name: str) -> CodeType:
        # Never from the bytecode cache, which can miss an edit made within a second.
        return compile(self.get_data(self.path), self.path, "exec", dont_inherit=True)

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__builtins__"] = _Builtins(vars(builtins), __import__=_import)
        super().exec_module(module)


class _Builtins(dict[str, Any]):
    def __missing__(self, name: str) -> Any:
        """One that was added since, as by `gettext.install`."""
        return vars(builtins)[name]


def _import(
    name: str,
    globals: Mapping[str, Any] | None = None,
    locals: Mapping[str, Any] | None = None,
    fromlist: Sequence[str] = (),
    level: int = 0,
) -> ModuleType:
    """A drop-in's `import`: what is installed or, failing that, what lies beside the drop-in."""
    if name == "__feature__":  # PySide applies it to the module whose frame makes the call.
        call = {"load": builtins.__import__, "args": (name, globals, locals, fromlist, level)}
        return cast(ModuleType, eval("load(*args)", cast(dict[str, Any], globals), call))
    top, own = name.partition(".")[0], (globals or {}).get("__package__")
    if own and not level and top not in sys.modules and not find_spec(top):
        for package in (own, own.partition(".")[0], _package_of(drop_in_folder())):
            if find_spec(f"{package}.{top}"):
                return builtins.__import__(name, {"__package__": package}, locals, fromlist, 1)
    return builtins.__import__(name, globals, locals, fromlist, level)
