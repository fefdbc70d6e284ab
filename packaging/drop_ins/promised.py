"""Fails to load unless the frozen app has what `docs/building.md` promises to drop-ins."""

import sys
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

from luckyqt import hookimpl

QT = ("Core", "Gui", "Widgets", "Svg", "Network")
PROMISED = {
    *("luckyqt", "luckyqt.cabinet", "luckyqt.fastforms", "luckyqt.testing"),
    *("numpy", "numpy.fft", "numpy.linalg", "numpy.polynomial", "numpy.random"),
    *(f"PySide6.Qt{name}" for name in QT),
    *("concurrent.futures", "importlib.resources", "logging.handlers", "xml.etree.ElementTree"),
    *(name for name in sys.stdlib_module_names if not name.startswith("_")),
}
LEFT_OUT = {
    *("readline", "dbm", "shelve", "curses", "tkinter", "turtle", "turtledemo", "idlelib"),
    *("crypt", "nis", "ossaudiodev", "spwd", "antigravity", "this"),
    *("distutils", "ensurepip", "lib2to3", "pydoc_data", "venv"),
}
WINDOWS_ONLY = {"msilib", "msvcrt", "nt", "winreg", "winsound"}

for module in sorted(PROMISED - LEFT_OUT - WINDOWS_ONLY):
    import_module(module)

# Importing these takes sound libraries, which the package only recommends.
assert find_spec("PySide6.QtMultimedia") and find_spec("PySide6.QtTextToSpeech")


@hookimpl
def luckyqt_paytables() -> list[Path]:
    return []  # A plugin with no hook would be refused.
