"""Sound effects. With no audio library or device, there is silence."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from luckyqt._resources import RESOURCES
from luckyqt.storage.settings import SettingsFile

if TYPE_CHECKING:
    from PySide6.QtMultimedia import QSoundEffect


class Sounds(QObject):
    def __init__(self, settings: SettingsFile, parent: QObject) -> None:
        super().__init__(parent)
        self._settings = settings
        self._effects: dict[str, QSoundEffect] | None = None

    def load(self) -> None:
        """It takes a moment, and the first sound does it if nothing has yet."""
        if self._effects is None and self._volume():
            self._effects = self._load()

    def play(self, name: str) -> None:
        self.load()
        if self._effects and name in self._effects and self._volume():
            self._effects[name].setVolume(self._volume())
            self._effects[name].play()

    def stop(self, name: str) -> None:
        if self._effects and name in self._effects:
            self._effects[name].stop()

    def _volume(self) -> float:
        """Squared, as the ear hears loudness on a curve."""
        settings = self._settings.current
        return 0 if settings.muted else max(0.0, min(1.0, settings.volume / 100)) ** 2

    def _load(self) -> "dict[str, QSoundEffect]":
        from PySide6.QtCore import QUrl

        try:
            # Late, because this import fails on a system without libpulse or libva.
            from PySide6.QtMultimedia import QMediaDevices, QSoundEffect
        except ImportError:
            return {}
        if not QMediaDevices.audioOutputs():
            return {}
        effects = {}
        for path in (RESOURCES / "sounds").glob("*.wav"):
            effects[path.stem] = QSoundEffect(self)
            effects[path.stem].setSource(QUrl.fromLocalFile(path))
        return effects
