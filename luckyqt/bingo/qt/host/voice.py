"""The caller's voice, where the system has one."""

from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QLocale, QObject

from luckyqt.language import language_in_use

if TYPE_CHECKING:
    from PySide6.QtTextToSpeech import QTextToSpeech


class Voice(QObject):
    def say(self, text: str) -> None:
        if self._speech is not None:
            self._speech.say(text)

    @cached_property
    def _speech(self) -> "QTextToSpeech | None":
        try:  # Late, as it needs system libraries that may be missing.
            from PySide6.QtTextToSpeech import QTextToSpeech
        except ImportError:
            return None
        if not set(QTextToSpeech.availableEngines()) - {"mock"}:
            return None
        speech, language = QTextToSpeech(self), QLocale(language_in_use()).language()
        # The system's own voice is kept if it fits, as it has the accent of the place.
        locales = [speech.locale(), *speech.availableLocales()]
        best = next((locale for locale in locales if locale.language() == language), locales[0])
        if best != speech.locale():
            speech.setLocale(best)
        return None if speech.state() == QTextToSpeech.State.Error else speech
