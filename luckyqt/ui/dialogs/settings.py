"""Game ▸ Settings."""

from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSlider, QWidget

from luckyqt.language import tr
from luckyqt.storage.settings import Settings
from luckyqt.widgets.dialogs import FormDialog


class SettingsDialog(FormDialog):
    def __init__(self, settings: Settings, parent: QWidget) -> None:
        super().__init__(tr("Settings"), parent)
        self.muted = self.add_switch(tr("&Mute"), settings.muted)
        self.volume = QSlider(Qt.Orientation.Horizontal)
        self.volume.setMaximum(100)
        self.volume.setValue(max(0, min(100, settings.volume)))
        self.volume.setDisabled(settings.muted)
        self.muted.toggled.connect(self.volume.setDisabled)
        self.form.addRow(tr("&Volume:"), self.volume)
        self.reduced_motion = self.add_switch(tr("&Reduce motion"), settings.reduced_motion)
        self.auto_stop = self.add_switch(tr("&Stop the reels automatically"), settings.auto_stop)

    def chosen(self) -> dict[str, Any]:
        return {
            "muted": self.muted.isChecked(),
            "volume": self.volume.value(),
            "reduced_motion": self.reduced_motion.isChecked(),
            "auto_stop": self.auto_stop.isChecked(),
        }
