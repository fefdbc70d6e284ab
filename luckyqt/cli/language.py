"""The one place where the user's language is chosen."""

import os
import sys

from luckyqt.language import use_languages

_VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")


def choose_language() -> None:
    stated = next(filter(None, map(os.environ.get, _VARIABLES)), "")
    if stated or sys.platform == "linux":
        use_languages(stated.split(":"))
    else:
        # Windows and macOS keep it in settings of their own, which Qt can read.
        from PySide6.QtCore import QLocale

        use_languages(QLocale.system().uiLanguages())
