"""The dialog for the host's settings."""

from PySide6.QtWidgets import QDoubleSpinBox, QGroupBox, QHBoxLayout, QSpinBox, QVBoxLayout, QWidget

from luckyqt.bingo.files.own_patterns import own_patterns_or_none
from luckyqt.bingo.game.plans import RANGES, HostSettings
from luckyqt.bingo.qt.parts.fields import Scrolling
from luckyqt.bingo.qt.planning.plan_editor import PlanEditor
from luckyqt.language import tr
from luckyqt.widgets.dialogs import FormDialog, plain_label


class HostSettingsDialog(FormDialog):
    def __init__(
        self, settings: HostSettings, speak: bool, has_programme: bool, parent: QWidget
    ) -> None:
        super().__init__(tr("Bingo Settings"), parent)
        self._settings = settings
        self.countdown = self._add_seconds(tr("&Countdown:"), "countdown")
        self.interval = self._add_seconds(tr("Bet&ween balls:"), "interval")
        self.max_players = self._add_count(tr("Most p&layers:"), "max_players")
        self.max_cards = self._add_count(tr("Most ca&rds each:"), "max_cards")
        self.seats = self._add_count(tr("Seats for one &device:"), "seats_per_address")
        self.auto_mark = self.add_switch(tr("Players may &auto-mark"), settings.auto_mark)
        self.speak = self.add_switch(tr("&Speak the calls, if there is a voice"), speak)
        self.game = PlanEditor(own_patterns_or_none(), in_a_programme=False)
        self.game.show_plan(settings.plan)
        box = QGroupBox(tr("Games after the programme") if has_programme else tr("Each game"))
        inside, columns = QVBoxLayout(box), QHBoxLayout()
        inside.addWidget(Scrolling(self.game), 1)
        inside.addWidget(plain_label(tr("A game that has begun is played out as it is.")))
        self.body.removeItem(self.form)
        columns.addLayout(self.form)
        columns.addWidget(box, 1)
        self.body.addLayout(columns)
        self.resize_within_screen(780, 400)
        self.countdown.setFocus()

    def chosen(self) -> HostSettings:
        return HostSettings(
            countdown=self._seconds(self.countdown, "countdown"),
            interval=self._seconds(self.interval, "interval"),
            max_players=self.max_players.value(),
            max_cards=self.max_cards.value(),
            seats_per_address=self.seats.value(),
            auto_mark=self.auto_mark.isChecked(),
            plan=self.game.plan,
        )

    def _add_count(self, label: str, key: str) -> QSpinBox:
        return self.add_number(label, getattr(self._settings, key), *RANGES[key])

    def _add_seconds(self, label: str, key: str) -> QDoubleSpinBox:
        box = QDoubleSpinBox(decimals=1, suffix=" " + tr("seconds"))
        box.setRange(*RANGES[key])
        box.setValue(getattr(self._settings, key))
        self.form.addRow(label, box)
        return box

    def _seconds(self, box: QDoubleSpinBox, key: str) -> float:
        """The box rounds what the command line gave, which is no change by the host."""
        before: float = getattr(self._settings, key)
        return before if box.textFromValue(before) == box.cleanText() else box.value()
