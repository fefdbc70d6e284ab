"""Tune the open machine into a new paytable file, and offer to play that."""

from pathlib import Path

from PySide6.QtWidgets import QDoubleSpinBox, QProgressBar, QWidget

from luckyqt.engine.errors import LuckyQtError
from luckyqt.language import tr
from luckyqt.odds.figures import Odds
from luckyqt.reports.entries import percent
from luckyqt.tuned_copy import tune_to_file
from luckyqt.ui.dialogs.job import Job
from luckyqt.ui.session import Session
from luckyqt.widgets.dialogs import (
    FormDialog,
    StandardButton,
    choose_file,
    confirm,
    plain_label,
    warn,
)

_USUAL_RETURN = 95
_HIGHEST_RETURN = 1_000
_HIT_MARGIN = 5


class TuneDialog(FormDialog):
    def __init__(self, session: Session, odds: Odds, parent: QWidget) -> None:
        super().__init__(tr("Tune into a New Paytable"), parent)
        self._session, self._opener, self._out = session, parent, Path()
        hits = round(100 * float(odds.hit_frequency))
        self.rtp = self._add_percent(tr("&Return to player:"), _USUAL_RETURN, _HIGHEST_RETURN)
        self.limit_hits = self.add_switch(tr("Keep the &hit frequency in a range"), False)
        self.min_hits = self._add_percent(tr("&From:"), hits - _HIT_MARGIN, 100)
        self.max_hits = self._add_percent(tr("&To:"), hits + _HIT_MARGIN, 100)
        for box in (self.min_hits, self.max_hits):
            box.setEnabled(False)
            self.limit_hits.toggled.connect(box.setEnabled)
        self.status = plain_label()
        self._busy = QProgressBar(minimum=0, maximum=0, textVisible=False)
        self.body.addWidget(self.status, 1)
        self.body.addWidget(self._busy)
        self.buttons.button(StandardButton.Ok).setText(tr("Tune and &Save…"))
        self.job = Job(session.clock, self)
        self.job.done.connect(self._offer_to_play)
        self.job.failed.connect(self._show_status)
        self.setMinimumWidth(400)
        self._show_status(tr("The tuned machine is saved as a file of its own."))

    def accept(self) -> None:
        """Start the work. The dialog stays until that is done, so that it can be cancelled."""
        if self.limit_hits.isChecked() and self.min_hits.value() > self.max_hits.value():
            self._show_status(tr("The range of the hit frequency has to run from low to high."))
            return
        assert self._session.loaded
        name = f"{self._session.loaded.paytable.id}-tuned.toml"
        kinds = {"toml": tr("Paytable")}
        choose_file(self, tr("Save Tuned Paytable"), kinds, self._start, save_as=name)

    def _add_percent(self, label: str, value: float, maximum: float) -> QDoubleSpinBox:
        box = QDoubleSpinBox(suffix="%", minimum=0.01, maximum=maximum)
        box.setValue(value)
        self.form.addRow(label, box)
        return box

    def _start(self, out: Path) -> None:
        loaded, self._out = self._session.loaded, out
        assert loaded
        hits = (self.min_hits.value() / 100, self.max_hits.value() / 100)
        self._show_status(tr("Tuning…"), busy=True)
        self.job.start(
            tune_to_file,
            loaded.paytable,
            loaded.paths,
            loaded.rule_kinds,
            self.rtp.value() / 100,
            hits if self.limit_hits.isChecked() else None,
            out,
        )

    def _show_status(self, text: str, busy: bool = False) -> None:
        self.status.setText(text)
        self._busy.setVisible(busy)
        self.buttons.button(StandardButton.Ok).setDisabled(busy)
        self.adjustSize()

    def _offer_to_play(self, odds: Odds) -> None:
        session, opener, out = self._session, self._opener, self._out

        def play() -> None:
            try:
                session.choose(str(out))
            except LuckyQtError as error:
                warn(opener, str(error))

        question = tr(
            "Saved {path}, with a return of {rtp} and a hit frequency of {hits}. Play it now?",
            path=out,
            rtp=percent(odds.rtp, 2),
            hits=percent(odds.hit_frequency, 2),
        )
        super().accept()
        confirm(opener, question, tr("&Play It"), play)
