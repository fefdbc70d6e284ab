"""The small dialogs that ask for a few values."""

from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QFormLayout, QSlider, QSpinBox, QWidget

from luckyqt._i18n import tr
from luckyqt.engine.machine import SlotMachine
from luckyqt.storage.settings import Settings
from luckyqt.ui.dialogs.base import Button, Dialog

_LARGEST_SPIN_BOX_VALUE = 2**31 - 1


class FormDialog(Dialog):
    def __init__(self, title: str, parent: QWidget) -> None:
        super().__init__(title, parent, Button.Ok | Button.Cancel)
        self.form = QFormLayout()
        self.form.setSpacing(10)
        self.body.addLayout(self.form)
        self.setMinimumWidth(320)

    def add_number(self, label: str, value: int, least: int, most: int) -> QSpinBox:
        box = QSpinBox(minimum=least, maximum=min(most, _LARGEST_SPIN_BOX_VALUE))
        box.setValue(max(least, min(value, box.maximum())))
        box.selectAll()
        self.form.addRow(label, box)
        return box

    def add_switch(self, label: str, on: bool) -> QCheckBox:
        box = QCheckBox(label)
        box.setChecked(on)
        self.form.addRow(box)
        return box


class AddCreditsDialog(FormDialog):
    def __init__(self, suggested: int, parent: QWidget) -> None:
        super().__init__(tr("Add Credits"), parent)
        self.amount = self.add_number(tr("&Credits to add:"), suggested, 1, _LARGEST_SPIN_BOX_VALUE)
        self.amount.setFocus()


class AutoplayDialog(FormDialog):
    def __init__(self, machine: SlotMachine, parent: QWidget) -> None:
        super().__init__(tr("Autoplay"), parent)
        last, cost = machine.last_round, machine.paytable.cost
        affordable = (machine.credits + machine.stake) // cost
        usual = machine.bet or (last.bet if last else 0) or 1
        self.rounds = self.add_number(tr("&Rounds:"), 10, 1, 10_000)
        self.bet = self.add_number(tr("&Bet on each:"), usual, 1, max(1, affordable))
        if cost > 1:
            self.bet.setSuffix(" " + tr("× {cost} credits", cost=cost))
        self.rounds.setFocus()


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
