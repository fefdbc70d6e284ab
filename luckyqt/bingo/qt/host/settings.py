"""The dialog for the host's settings."""

from PySide6.QtWidgets import QComboBox, QDoubleSpinBox, QWidget

from luckyqt.bingo.game.cards import PATTERNS
from luckyqt.bingo.game.views import RANGES, HostSettings
from luckyqt.bingo.qt.display import pattern_name
from luckyqt.language import tr
from luckyqt.widgets.dialogs import FormDialog, plain_label


class HostSettingsDialog(FormDialog):
    def __init__(self, settings: HostSettings, speak: bool, parent: QWidget) -> None:
        super().__init__(tr("Bingo Settings"), parent)
        self.countdown = self._add_seconds(
            tr("&Countdown:"), settings.countdown, *RANGES["countdown"]
        )
        self.interval = self._add_seconds(
            tr("&Between balls:"), settings.interval, *RANGES["interval"]
        )
        self.max_players = self.add_number(
            tr("Most p&layers:"), settings.max_players, *RANGES["max_players"]
        )
        self.max_cards = self.add_number(
            tr("&Most cards each:"), settings.max_cards, *RANGES["max_cards"]
        )
        self.pattern = QComboBox()
        for pattern in PATTERNS:
            self.pattern.addItem(pattern_name(pattern), pattern)
        self.pattern.setCurrentIndex(self.pattern.findData(settings.pattern))
        self.form.addRow(tr("&Pattern:"), self.pattern)
        self.speak = self.add_switch(tr("&Speak the calls, if this computer has a voice"), speak)
        self.body.addWidget(
            plain_label(tr("Once a ball is out, a new pattern waits for the next game."))
        )
        self.countdown.setFocus()

    def chosen(self) -> HostSettings:
        return HostSettings(
            countdown=self.countdown.value(),
            interval=self.interval.value(),
            max_players=self.max_players.value(),
            max_cards=self.max_cards.value(),
            pattern=self.pattern.currentData(),
        )

    def _add_seconds(self, label: str, value: float, minimum: int, maximum: int) -> QDoubleSpinBox:
        box = QDoubleSpinBox(
            decimals=1, minimum=minimum, maximum=maximum, suffix=" " + tr("seconds")
        )
        box.setValue(value)
        self.form.addRow(label, box)
        return box
