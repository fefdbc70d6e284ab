"""The form that asks what to tune a machine to, and stays while the work goes on."""

from collections.abc import Callable

from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDoubleSpinBox,
    QHBoxLayout,
    QProgressBar,
    QWidget,
)

from luckyqt.engine.limits import TUNING_SECONDS
from luckyqt.engine.paytable import Paytable
from luckyqt.language import tr
from luckyqt.odds.figures import Headline
from luckyqt.odds.tuning.search import Request
from luckyqt.odds.tuning.targets import Range, Targets
from luckyqt.ui.job import Job
from luckyqt.widgets.clock import Clock
from luckyqt.widgets.dialogs import FormDialog, StandardButton, plain_label

_USUAL_RETURN = 95
_HIGHEST_RETURN, _HIGHEST_FIGURE = 1_000, 1_000_000
_MARGIN = 0.1


class TargetsDialog(FormDialog):
    def __init__(
        self, title: str, paytable: Paytable, odds: Headline, clock: Clock, parent: QWidget
    ) -> None:
        super().__init__(title, parent)
        self._paytable = paytable
        self.rtp = QDoubleSpinBox(suffix="%", minimum=0.01, maximum=_HIGHEST_RETURN)
        self.rtp.setValue(_USUAL_RETURN)
        self.rtp.selectAll()
        self.form.addRow(tr("&Return to player:"), self.rtp)
        self.by = _choice(
            {"weights": tr("The stops’ weights"), "strips": tr("The stops themselves")}
        )
        self.form.addRow(tr("Chan&ge:"), self.by)
        self.which = _choice(
            {
                None: tr("The base strips, and the free ones if need be"),
                "base": tr("The base strips"),
                "free": tr("The free spins’ strips"),
                "both": tr("Both"),
            }
        )
        self.form.addRow(tr("&On:"), self.which)
        every = 1 / (float(odds.trigger_chance) or 1)
        self.hits = _RangeRow(tr("&Hit frequency:"), 100 * float(odds.hit_frequency), 100, "%")
        self.std_dev = _RangeRow(tr("&Deviation:"), float(odds.std_dev), _HIGHEST_FIGURE)
        self.bonus_every = _RangeRow(tr("&Bonus once in:"), every, _HIGHEST_FIGURE)
        for row in (self.hits, self.std_dev, self.bonus_every):
            self.form.addRow(row.switch, row)
        for field in (self.which, self.bonus_every):
            self.form.setRowVisible(field, bool(paytable.free_spins))
        self.status = plain_label()
        self._busy = QProgressBar(minimum=0, maximum=0, textVisible=False)
        self.body.addWidget(self.status, 1)
        self.body.addWidget(self._busy)
        self.job = Job(clock, self)
        self.job.failed.connect(self.show_status)
        self.widen_to(460)

    def accept(self) -> None:
        """The dialog stays until the work is done, so that it can be cancelled."""
        ranges = (row.range() for row in (self.hits, self.std_dev, self.bonus_every))
        if any(own and own[0] >= own[1] for own in ranges):
            self.show_status(tr("A range has to run from low to high."))
            return
        hits = self.hits.range()
        targets = Targets(
            self.rtp.value() / 100,
            hits and (hits[0] / 100, hits[1] / 100),
            self.bonus_every.range(),
            self.std_dev.range(),
        )
        self.asked_for(Request(targets, self.by.currentData(), self.which.currentData()))

    def asked_for(self, request: Request) -> None:
        raise NotImplementedError

    def start(self, tune: Callable[..., object], *arguments: object) -> None:
        self.show_status(tr("Tuning…"), busy=True)
        self.job.start(tune, self._paytable, *arguments, seconds=TUNING_SECONDS)

    def show_status(self, text: str, busy: bool = False) -> None:
        self.status.setText(text)
        self._busy.setVisible(busy)
        self.buttons.button(StandardButton.Ok).setDisabled(busy)
        self.adjustSize()


class _RangeRow(QWidget):
    """Two ends around a figure, which count once `switch` is on."""

    def __init__(self, label: str, value: float, maximum: float, suffix: str = "") -> None:
        super().__init__()
        self.switch = QCheckBox(label)
        self.switch.toggled.connect(self.setEnabled)
        self.setEnabled(False)
        self.low, self.high = (
            QDoubleSpinBox(suffix=suffix, minimum=0.01, maximum=maximum) for _ in range(2)
        )
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        for box, name, factor in ((self.low, tr("from"), -1), (self.high, tr("to"), 1)):
            box.setValue(float(f"{value * (1 + factor * _MARGIN):.3g}"))
            box.setAccessibleName(f"{label.replace('&', '')} {name}")
            row.addWidget(plain_label(name))
            row.addWidget(box, 1)

    def range(self) -> Range | None:
        return (self.low.value(), self.high.value()) if self.switch.isChecked() else None


def _choice(texts: dict[str | None, str]) -> QComboBox:
    box = QComboBox()
    for value, text in texts.items():
        box.addItem(text, value)
    return box
