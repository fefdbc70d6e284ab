"""Tune the open machine into a new paytable file, show what changed, and offer to play it."""

from pathlib import Path

from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDoubleSpinBox,
    QHBoxLayout,
    QProgressBar,
    QTabWidget,
    QWidget,
)

from luckyqt.engine.errors import LuckyQtError
from luckyqt.engine.limits import TUNING_SECONDS
from luckyqt.language import tr
from luckyqt.odds.figures import Headline
from luckyqt.odds.tuning.search import Request
from luckyqt.odds.tuning.targets import Range, Targets
from luckyqt.reports.tuning import Tuned
from luckyqt.tuned_copy import origin_of, tune_to_file
from luckyqt.ui.dialogs.job import Job
from luckyqt.ui.dialogs.table_view import TableView
from luckyqt.ui.session import Session
from luckyqt.widgets.dialogs import (
    Dialog,
    FormDialog,
    StandardButton,
    choose_file,
    plain_label,
    warn,
)

_USUAL_RETURN = 95
_HIGHEST_RETURN, _HIGHEST_FIGURE = 1_000, 1_000_000
_MARGIN = 0.1


class TuneDialog(FormDialog):
    def __init__(self, session: Session, odds: Headline, parent: QWidget) -> None:
        super().__init__(tr("Tune into a New Paytable"), parent)
        assert session.loaded
        self._session, self._opener, self._out = session, parent, Path()
        self.rtp = QDoubleSpinBox(suffix="%", minimum=0.01, maximum=_HIGHEST_RETURN)
        self.rtp.setValue(_USUAL_RETURN)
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
            self.form.setRowVisible(field, bool(session.loaded.paytable.free_spins))
        self.status = plain_label()
        self._busy = QProgressBar(minimum=0, maximum=0, textVisible=False)
        self.body.addWidget(self.status, 1)
        self.body.addWidget(self._busy)
        self.buttons.button(StandardButton.Ok).setText(tr("Tune and &Save…"))
        self.job = Job(session.clock, self)
        self.job.done.connect(self._show_result)
        self.job.failed.connect(self._show_status)
        self.setMinimumWidth(460)
        self._show_status(tr("The tuned machine is saved as a file of its own."))

    def accept(self) -> None:
        """Start the work. The dialog stays until that is done, so that it can be cancelled."""
        ranges = (row.range() for row in (self.hits, self.std_dev, self.bonus_every))
        if any(own and own[0] >= own[1] for own in ranges):
            self._show_status(tr("A range has to run from low to high."))
            return
        assert self._session.loaded
        name = f"{self._session.loaded.paytable.id}-tuned.toml"
        kinds = {"toml": tr("Paytable")}
        choose_file(self, tr("Save Tuned Paytable"), kinds, self._start, save_as=name)

    def _start(self, out: Path) -> None:
        loaded, self._out, hits = self._session.loaded, out, self.hits.range()
        assert loaded
        targets = Targets(
            self.rtp.value() / 100,
            hits and (hits[0] / 100, hits[1] / 100),
            self.bonus_every.range(),
            self.std_dev.range(),
        )
        request = Request(targets, self.by.currentData(), self.which.currentData())
        self._show_status(tr("Tuning…"), busy=True)
        self.job.start(
            tune_to_file, loaded.paytable, origin_of(loaded), request, out, seconds=TUNING_SECONDS
        )

    def _show_status(self, text: str, busy: bool = False) -> None:
        self.status.setText(text)
        self._busy.setVisible(busy)
        self.buttons.button(StandardButton.Ok).setDisabled(busy)
        self.adjustSize()

    def _show_result(self, tuned: Tuned) -> None:
        self._session.remember(self._out)
        result = TunedDialog(self._session, tuned, self._out, self._opener)
        super().accept()
        result.open()


class TunedDialog(Dialog):
    def __init__(self, session: Session, tuned: Tuned, out: Path, parent: QWidget) -> None:
        super().__init__(tr("Tuned Paytable"), parent)
        self._session, self._opener, self._out = session, parent, out
        notes = filter(None, [tr("Saved {path}.", path=out), *tuned.notes(), tuned.warning()])
        self.body.addWidget(plain_label("\n".join(notes)))
        self.tabs = QTabWidget()
        for table in (tuned.comparison(), tuned.changes()):
            self.tabs.addTab(TableView(table), table.title)
        self.body.addWidget(self.tabs, 1)
        self.add_button(tr("&Play It"), self._play)
        self.resize_within_screen(680, 440)

    def _play(self) -> None:
        self.accept()
        try:
            self._session.choose(str(self._out))
        except LuckyQtError as error:
            warn(self._opener, str(error))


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
