"""Sound effects. With no audio library or device, there is silence."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QUrl

from luckyqt._resources import RESOURCES
from luckyqt.storage.settings import SettingsFile

if TYPE_CHECKING:
    from PySide6.QtMultimedia import QSoundEffect


class Sounds(QObject):
    def __init__(self, settings: SettingsFile, parent: QObject) -> None:
        super().__init__(parent)
        self._settings = settings
        self._effects: dict[str, QSoundEffect] | None = None

    def play(self, name: str) -> None:
        settings = self._settings.current
        if settings.muted or settings.volume <= 0:
            return
        if self._effects is None:
            self._effects = self._load()
        if effect := self._effects.get(name):
            # Squared, as the ear hears loudness on a curve.
            effect.setVolume(min(1.0, settings.volume / 100) ** 2)
            effect.play()

    def stop(self, name: str) -> None:
        if self._effects and name in self._effects:
            self._effects[name].stop()

    def _load(self) -> "dict[str, QSoundEffect]":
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
