"""Admin ▸ Odds: the open machine's PAR sheet, beside the player's own results."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QHBoxLayout,
    QProgressBar,
    QPushButton,
    QTabWidget,
    QVBoxLayout,
    QWidget,
)

from luckyqt.engine.paytable import Paytable
from luckyqt.engine.wallet import Statistics
from luckyqt.language import tr, tr_count
from luckyqt.odds.figures import Odds
from luckyqt.reports import tables
from luckyqt.reports.odds_plots import BandCurve, band_plot, win_size_plot
from luckyqt.reports.par_sheet import write_par_sheet
from luckyqt.reports.study import study
from luckyqt.ui.dialogs.job import Job
from luckyqt.ui.dialogs.statistics import figure_row
from luckyqt.ui.dialogs.table_view import TableView
from luckyqt.ui.session import Session
from luckyqt.widgets.chart import Chart
from luckyqt.widgets.dialogs import Dialog, choose_file, plain_label


class OddsDialog(Dialog):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(tr("Odds"), parent)
        self._session = session
        self.odds: Odds | None = None
        self._page = QWidget()
        self.body.addWidget(self._page, 1)
        self._needs_odds = [
            self.add_button(tr("&Export…"), self._export),
            self.add_button(tr("&Tune…"), self._tune),
        ]
        self.job = Job(session.clock, self)
        self.job.done.connect(self._show_report)
        self.job.failed.connect(self._show_stopped)
        session.screen_opened.connect(self._study)
        self._study()
        self.resize_within_screen(860, 560)

    def done(self, result: int) -> None:
        if self.isVisible():  # A reload must not start work for a dialog that has closed.
            self._session.screen_opened.disconnect(self._study)
        super().done(result)

    def _study(self) -> None:
        screen = self._session.open_screen
        self._paytable, self._totals = screen.machine.paytable, screen.wallet.statistics
        self.setWindowTitle(tr("Odds of {name}", name=self._paytable.name))
        cancel = QPushButton(tr("C&ancel"), autoDefault=False)
        cancel.clicked.connect(self._cancel)
        busy = QProgressBar(minimum=0, maximum=0, textVisible=False)
        self._show(_notice(tr("Working out the odds…"), busy, cancel))
        self.job.start(study, self._paytable, self._totals.games)

    def _cancel(self) -> None:
        self.job.cancel()
        self._show_stopped(tr("Cancelled."))

    def _show_stopped(self, reason: str) -> None:
        again = QPushButton(tr("Try &Again"), autoDefault=False)
        again.clicked.connect(self._study)
        self._show(_notice(reason, again))

    def _show_report(self, answer: tuple[Odds, BandCurve]) -> None:
        odds, curve = answer
        tabs = QTabWidget()
        tabs.addTab(_overview(self._paytable, odds, curve, self._totals), tr("Overview"))
        for table in tables.all_tables(self._paytable, odds):
            tabs.addTab(TableView(table), table.title)
        self._show(tabs, odds)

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

    def _tune(self) -> None:
        from luckyqt.ui.dialogs.tune import TuneDialog

        assert self.odds
        TuneDialog(self._session, self.odds, self).open()


def _notice(text: str, *controls: QWidget) -> QWidget:
    page, label = QWidget(), plain_label(text)
    label.setAlignment(Qt.AlignmentFlag.AlignCenter)
    column = QVBoxLayout(page)
    column.setSpacing(14)
    column.addStretch()
    column.addWidget(label)
    for control in controls:
        column.addWidget(control, alignment=Qt.AlignmentFlag.AlignHCenter)
    column.addStretch()
    return page


def _overview(paytable: Paytable, odds: Odds, curve: BandCurve, totals: Statistics) -> QWidget:
    own = (totals.games, totals.won / totals.staked) if totals.games and totals.staked else None
    figures = {
        f"{caption}\n{number.interval}".strip(): number.text
        for caption, number in tables.headline(odds).items()
    }
    charts = QHBoxLayout()
    charts.addWidget(Chart(win_size_plot(paytable, odds)))
    charts.addWidget(Chart(band_plot(odds, own, curve)))
    page = QWidget()
    column = QVBoxLayout(page)
    column.setSpacing(10)
    column.addLayout(figure_row(figures))
    column.addLayout(charts, 1)
    column.addWidget(plain_label(_own_results(own, curve)))
    column.addWidget(plain_label(tables.method_note(odds)))
    return page


def _own_results(own: tuple[int, float] | None, curve: BandCurve) -> str:
    if own is None:
        return tr("Play a round with a bet, and your own return is marked on the chart.")
    rounds, returned = own
    low, high = curve[rounds]
    yours = tr_count(
        "Your return after {count} round is {returned:,.1%} (the blue dot).",
        "Your return after {count} rounds is {returned:,.1%} (the blue dot).",
        rounds,
        returned=returned,
    )
    usual = tr(
        "At a steady bet, 19 players in 20 would have about {low:,.0%} to {high:,.0%}.",
        low=low,
        high=high,
    )
    return f"{yours} {usual}"
