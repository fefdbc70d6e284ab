"""Where the files of `resources/` are, in a checkout, a wheel or a frozen app."""

from importlib import import_module
from pathlib import Path

RESOURCES = Path(import_module("luckyqt_resources").__path__[0])
