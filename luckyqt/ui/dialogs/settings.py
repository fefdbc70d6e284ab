"""Game ▸ Settings."""

from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QSlider, QWidget

from luckyqt.language import shipped_languages, tr
from luckyqt.storage.settings import Settings
from luckyqt.widgets.dialogs import FormDialog, plain_label


class SettingsDialog(FormDialog):
    def __init__(self, settings: Settings, parent: QWidget) -> None:
        super().__init__(tr("Settings"), parent)
        self.start_group(tr("Reels"))
        self.quick_spin = self.add_switch(tr("&Quick spin"), settings.quick_spin)
        self.auto_stop = self.add_switch(tr("&Stop the reels automatically"), settings.auto_stop)
        self.start_group(tr("Sound"))
        self.muted = self.add_switch(tr("&Mute"), settings.muted)
        self.volume = QSlider(Qt.Orientation.Horizontal)
        self.volume.setMaximum(100)
        self.volume.setValue(max(0, min(100, settings.volume)))
        self.volume.setDisabled(settings.muted)
        self.muted.toggled.connect(self.volume.setDisabled)
        self.form.addRow(tr("&Volume:"), self.volume)
        self.start_group(tr("Display"))
        self.reduced_motion = self.add_switch(tr("&Reduce motion"), settings.reduced_motion)
        self._add_language(settings.language)
        self.widen_to(420)

    def chosen(self) -> dict[str, Any]:
        return {
            "muted": self.muted.isChecked(),
            "volume": self.volume.value(),
            "reduced_motion": self.reduced_motion.isChecked(),
            "auto_stop": self.auto_stop.isChecked(),
            "quick_spin": self.quick_spin.isChecked(),
            "language": self.language.currentData(),
        }

    def _add_language(self, current: str) -> None:
        names = {"": tr("Same as the system"), **shipped_languages()}
        names.setdefault(current, current)  # One that was typed into the file is kept.
        self.language = QComboBox()
        for code, name in names.items():
            self.language.addItem(name, code)
        self.language.setCurrentIndex([*names].index(current))
        self.form.addRow(tr("&Language:"), self.language)
        note = plain_label(tr("The language changes the next time LuckyQt starts."), "accent")
        policy = note.sizePolicy()
        policy.setRetainSizeWhenHidden(True)  # Or the buttons would jump.
        note.setSizePolicy(policy)
        self.body.addWidget(note)
        note.hide()
        self.language.currentIndexChanged.connect(
            lambda: note.setVisible(self.language.currentData() != current)
        )
