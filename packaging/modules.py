"""Which Python modules are frozen. `docs/building.md` promises them to drop-ins."""

import sys
from importlib.metadata import Distribution, distribution, packages_distributions
from importlib.util import find_spec
from pathlib import Path
from pkgutil import iter_modules

from layout import STAGE, files_in, project
from packaging.requirements import Requirement

QT_MODULES = ["Core", "Gui", "Widgets", "Svg", "Network", "Multimedia", "TextToSpeech"]

_UNWANTED_STANDARD = {
    *("readline", "dbm", "_dbm", "_gdbm", "shelve"),  # They link to GPL libraries.
    *("tkinter", "_tkinter", "turtle", "turtledemo", "idlelib"),
    *("curses", "_curses", "_curses_panel"),
    *("crypt", "_crypt", "nis", "ossaudiodev", "spwd"),
    *("antigravity", "this", "test", "distutils", "ensurepip", "lib2to3", "pydoc_data", "venv"),
}


# Pillow's fonts, colour profiles and AVIF would add 9 MB.
_UNUSED_IN_PILLOW = ["PIL._avif", "PIL._imagingcms", "PIL._imagingft", "PIL._imagingtk"]


def dependencies() -> dict[str, Distribution]:
    """All that LuckyQt needs at run time, directly or not, by name."""
    found: dict[str, Distribution] = {}
    waiting = [project()]
    while waiting:
        for requirement in map(Requirement, waiting.pop().requires or ()):
            if requirement.marker is None or requirement.marker.evaluate({"extra": ""}):
                needed = distribution(requirement.name)
                if needed.name not in found:
                    found[needed.name] = needed
                    waiting.append(needed)
    return found


def included() -> list[str]:
    """Named outright, as no analysis sees what an entry point or a drop-in will import."""
    standard = sorted(sys.stdlib_module_names - _UNWANTED_STANDARD)
    specs = [spec for name in standard if (spec := find_spec(name))]
    names = _modules_in(STAGE)
    for spec in specs:
        names.append(spec.name)
        for folder in spec.submodule_search_locations or ():
            names += _modules_in(Path(folder), f"{spec.name}.")
    # A library compiled by mypyc, such as tomli, keeps its code in a module with a random name.
    files = (file for package in dependencies().values() for file in package.files or ())
    names += [file.name.partition(".")[0] for file in files if "__mypyc." in file.parts[0]]
    return names + [f"PySide6.Qt{name}" for name in QT_MODULES]


def excluded() -> list[str]:
    """Also whatever else is installed, so that an optional import cannot pull a linter in."""
    needed = {"luckyqt", *dependencies()}
    strangers = [
        module
        for module, owners in packages_distributions().items()
        if needed.isdisjoint(owners) and module not in sys.stdlib_module_names
    ]
    return [*_UNWANTED_STANDARD, *_UNUSED_IN_PILLOW, *strangers]


def data_files() -> list[tuple[str, str]]:
    """Each file and its folder in the app: data beside its module, and the entry points."""
    return [
        (str(path), str(path.parent.relative_to(STAGE)))
        for path in files_in(STAGE)
        if path.relative_to(STAGE).parts[0].startswith("luckyqt")
        and path.suffix not in (".py", ".pyc")
        and path.name not in ("direct_url.json", "RECORD")  # They describe the staging folder.
    ]


def _modules_in(folder: Path, prefix: str = "") -> list[str]:
    names = []
    for module in iter_modules([str(folder)]):
        if module.name not in ("__main__", "test"):
            names.append(prefix + module.name)
            if module.ispkg:
                names += _modules_in(folder / module.name, f"{prefix}{module.name}.")
    return names
