"""The small dialogs that ask for a few values."""

from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSlider, QWidget

from luckyqt.engine.machine import SlotMachine
from luckyqt.language import tr, tr_count
from luckyqt.storage.settings import Settings
from luckyqt.widgets.dialogs import MAX_SPIN_BOX_VALUE, FormDialog


class AddCreditsDialog(FormDialog):
    def __init__(self, suggested: int, parent: QWidget) -> None:
        super().__init__(tr("Add Credits"), parent)
        self.amount = self.add_number(tr("&Credits to add:"), suggested, 1, MAX_SPIN_BOX_VALUE)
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
            self.bet.setSuffix(" " + tr_count("× {count} credit", "× {count} credits", cost))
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
