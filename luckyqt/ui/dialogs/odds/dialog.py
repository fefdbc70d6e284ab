"""Admin ▸ Odds: the open machine's PAR sheet, beside the player's own results."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QProgressBar, QPushButton, QVBoxLayout, QWidget

from luckyqt.language import tr
from luckyqt.odds.budget import Progress
from luckyqt.odds.figures import Odds
from luckyqt.reports.entries import percent
from luckyqt.reports.par_sheet import write_par_sheet
from luckyqt.reports.study import Study, study
from luckyqt.ui.dialogs.figures import Figure
from luckyqt.ui.dialogs.odds.own_return import OwnReturn
from luckyqt.ui.dialogs.odds.pages import OddsPages
from luckyqt.ui.job import Job
from luckyqt.ui.session import Session
from luckyqt.widgets.dialogs import Dialog, choose_file, plain_label


class OddsDialog(Dialog):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(tr("Odds"), parent)
        self._session = session
        self.odds: Odds | None = None
        self._page = QWidget()
        self.body.addWidget(self._page, 1)
        self.add_button(tr("&Lab…"), self._open_lab)
        self._needs_odds = [
            self.add_button(tr("&Export…"), self._export),
            self.add_button(tr("&Tune…"), self._tune),
        ]
        self.job = Job(session.clock, self)
        self.job.done.connect(self._show_report)
        self.job.progressed.connect(self._show_progress)
        self.job.failed.connect(self._show_stopped)
        session.screen_opened.connect(self._study)
        self._study()
        self.resize_within_screen(960, 620)

    def done(self, result: int) -> None:
        if self.isVisible():  # A reload must not start work for a dialog that has closed.
            self._session.screen_opened.disconnect(self._study)
        super().done(result)

    def _study(self) -> None:
        screen = self._session.open_screen
        self._paytable, self._wallet = screen.machine.paytable, screen.wallet
        self._totals = screen.wallet.statistics
        self.setWindowTitle(tr("Odds of {name}", name=self._paytable.name))
        cancel = QPushButton(tr("C&ancel"), autoDefault=False)
        cancel.clicked.connect(self._cancel)
        self._show(_Waiting(cancel))
        self.job.start(study, self._paytable, self._totals.games)

    def _show_progress(self, progress: Progress) -> None:
        if isinstance(self._page, _Waiting):
            self._page.follow(progress)

    def _cancel(self) -> None:
        self.job.cancel()
        self._show_stopped(tr("Cancelled."))

    def _show_stopped(self, reason: str) -> None:
        again = QPushButton(tr("Try &Again"), autoDefault=False)
        again.clicked.connect(self._study)
        self._show(_Notice(reason, again))

    def _show_report(self, found: Study) -> None:
        own = OwnReturn(found, self._wallet, self._totals, self._session.clock)
        self._show(OddsPages(self._paytable, found, own), found.odds)

    def _show(self, page: QWidget, odds: Odds | None = None) -> None:
        self.odds = odds
        self.body.removeWidget(self._page)
        self._page.hide()
        self._page.deleteLater()
        self._page = page
        self.body.addWidget(page, 1)
        page.show()
        for button in self._needs_odds:
            button.setEnabled(odds is not None)

    def _export(self) -> None:
        # Taken now, as the file may be reloaded while a name is being chosen.
        paytable, odds = self._paytable, self.odds
        assert odds
        choose_file(
            self,
            tr("Export PAR Sheet"),
            {"html": tr("Web page"), "xlsx": tr("Spreadsheet"), "json": "JSON"},
            lambda path: write_par_sheet(paytable, odds, path),
            save_as=f"{paytable.id}-odds",
        )

    def _open_lab(self) -> None:
        from luckyqt.ui.dialogs.odds.lab import LabDialog

        LabDialog(self._session, self).open()

    def _tune(self) -> None:
        from luckyqt.ui.dialogs.tune import TuneDialog

        assert self.odds
        TuneDialog(self._session, self.odds, self).open()


class _Notice(QWidget):
    def __init__(self, text: str, *controls: QWidget) -> None:
        super().__init__()
        self._label, self._column = plain_label(text), QVBoxLayout(self)
        self._label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._column.setSpacing(14)
        self._column.addStretch()
        self._column.addWidget(self._label)
        for control in controls:
            self._column.addWidget(control, alignment=Qt.AlignmentFlag.AlignHCenter)
        self._column.addStretch()


class _Waiting(_Notice):
    def __init__(self, cancel: QPushButton) -> None:
        self._bar = QProgressBar(minimum=0, maximum=0, textVisible=False)
        self._bar.setMinimumWidth(320)
        self._has_return = False
        super().__init__(tr("Working out the odds…"), self._bar, cancel)

    def follow(self, progress: Progress) -> None:
        if progress.doing:
            self._label.setText(f"{progress.doing}…")
        self._bar.setMaximum(0 if progress.done is None else 100)
        self._bar.setValue(round(100 * (progress.done or 0)))
        if progress.rtp and not self._has_return:
            self._has_return = True
            figure = Figure(tr("Return to player"), str(percent(progress.rtp)))
            figure.setMinimumWidth(self._bar.minimumWidth())
            self._column.insertWidget(1, figure, alignment=Qt.AlignmentFlag.AlignHCenter)
