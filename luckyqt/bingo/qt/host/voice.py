"""The caller's voice, where the system has one."""

from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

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
        speech = QTextToSpeech(self)
        return None if speech.state() == QTextToSpeech.State.Error else speech
