"""The one place where the user's language is chosen."""

import os
import sys

from luckyqt.language import shipped_languages, use_languages
from luckyqt.storage.settings import SettingsFile

_VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")


def choose_language() -> None:
    if "--json" in sys.argv:
        return  # A script reads the same on every computer, down to the words of an error.
    # A damaged file is left for the command to put aside and report.
    chosen = SettingsFile(saving=False).current.language
    use_languages([chosen] if chosen in shipped_languages() else _systems_languages())


def _systems_languages() -> list[str]:
    stated = next(filter(None, map(os.environ.get, _VARIABLES)), "")
    if stated or sys.platform == "linux":
        return stated.split(":")
    # Windows and macOS keep it in settings of their own, which Qt can read.
    from PySide6.QtCore import QLocale

    return QLocale.system().uiLanguages()
