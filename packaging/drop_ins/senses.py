"""Tells the smoke test what the running window has for speech, numbers and Qt's own words."""

import json
from pathlib import Path

from PySide6.QtCore import QCoreApplication
from PySide6.QtTextToSpeech import QTextToSpeech

from luckyqt import hookimpl, tr

found = {
    "cancel": QCoreApplication.translate("QPlatformTheme", "Cancel"),
    "number": tr("{number:,.1f}", number=12345.5),
    "voices": QTextToSpeech.availableEngines(),
}
Path("senses.json").write_text(json.dumps(found))


@hookimpl
def luckyqt_paytables() -> list[Path]:
    return []  # A plugin with no hook would be refused.
