"""Importing a window's modules, with the work put off that PySide does for other uses.

That is a sixth of the time to the first window. It goes by the names of PySide's private modules.
If those change, the start is only slower, and a test says so.
"""

import builtins
import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec, module_from_spec
from typing import Any

# PySide compiles these at each start, for `help`, type stubs and the words of a `TypeError`.
_PUT_OFF = {
    "shibokensupport.signature": {"layout", "parser"},
    "shibokensupport.signature.lib": {"enum_sig", "pyi_generator"},
}


@contextmanager
def quick_imports() -> Iterator[None]:
    """For LuckyQt's own modules. A plugin must not be imported in it."""
    plain_import = builtins.__import__

    def putting_off(
        name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> Any:
        for part in _PUT_OFF.get(name, set()).intersection(fromlist or ()):
            _load_when_used(f"{name}.{part}")
        return plain_import(name, globals, locals, fromlist, level)

    gc.disable()
    # Only so, as PySide clears these names from `sys.modules`, and puts its own finder first.
    builtins.__import__ = putting_off
    import PySide6.QtCore  # noqa: F401

    # Its own hook reads the source of each new module, in case one says `from __feature__ import`.
    hook, builtins.__import__ = builtins.__import__, plain_import
    try:
        yield
    finally:
        builtins.__import__ = hook
        gc.freeze()  # Modules are never garbage, so no later search need go through them.
        gc.enable()


def _load_when_used(name: str) -> None:
    """Not by `LazyLoader`, which would load it as soon as PySide renames it."""
    if name in sys.modules or not (spec := find_spec(name)) or not (loader := spec.loader):
        return
    module = sys.modules[name] = module_from_spec(spec)

    def load(attribute: str) -> object:
        if attribute.startswith("__"):  # Whatever goes through all modules asks for such.
            raise AttributeError(attribute)
        del vars(module)["__getattr__"]
        spec.name = name
        loader.exec_module(module)
        return getattr(module, attribute)

    vars(module)["__getattr__"] = load
