"""Wins, losses and the balance over time."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from luckyqt.language import number, tr, tr_count
from luckyqt.reports.plot import Hue, Plot, Series, whole_axis
from luckyqt.storage.history import tally
from luckyqt.storage.wallet import StoredWallet
from luckyqt.ui.dialogs.figures import Figure, figure_row
from luckyqt.ui.dialogs.history import export_history
from luckyqt.ui.slot import captions
from luckyqt.widgets.charts.chart import Chart
from luckyqt.widgets.dialogs import Dialog, plain_label
from luckyqt.widgets.dialogs.reading import read_on

_MAX_POINTS = 600


class StatisticsDialog(Dialog):
    def __init__(self, wallet: StoredWallet, parent: QWidget) -> None:
        batches = tally(wallet)
        self._tally = next(batches)  # If it fails, no dialog is made.
        super().__init__(tr("Statistics"), parent)
        self._totals = totals = wallet.statistics
        self.body.addLayout(
            figure_row(
                Figure(tr("Wins"), number(totals.wins)),
                Figure(tr("Losses"), number(totals.losses)),
                Figure(tr("Average net credits a game"), captions.signed(totals.average_net)),
            )
        )
        self.small_wins = plain_label(tr("Reading the history…"))
        self.small_wins.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        self.body.addWidget(self.small_wins)
        self.best_win = Figure(tr("Best win"), "…")
        staked, won = (
            Figure(tr("Staked"), number(totals.staked)),
            Figure(tr("Won"), number(totals.won)),
        )
        self.body.addLayout(figure_row(staked, won, self.best_win))
        self.chart = Chart(Plot(title=tr("Reading the history…")))
        self.body.addWidget(self.chart, 1)
        self.add_button(tr("&Export History…"), lambda: export_history(wallet, self))
        if len(self._tally.balances) > totals.games or not totals.games:
            self._show_tally()  # A short history is whole already.
        read_on(self, batches, self._show_tally)
        self.resize_within_screen(700, 500)

    def _show_tally(self) -> None:
        self.best_win.show_value(number(self._tally.best_win))
        self.small_wins.setText(self._about_small_wins())
        self.chart.show_plot(_balance_plot(self._tally.balances))

    def _about_small_wins(self) -> str:
        if not self._totals.wins:
            return tr("A win is a round that pays anything, even less than its stake.")
        if not self._tally.small_wins:
            return tr("No win paid less than its stake.")
        return tr_count(
            "{count} of the wins paid less than its stake.",
            "{count} of the wins paid less than their stake.",
            self._tally.small_wins,
        )


def _balance_plot(history: list[int]) -> Plot:
    if not history:
        return Plot(title=tr("Play a round with a bet, and your credits are charted here."))
    # Each stretch keeps its lowest and highest point, so that no jackpot is thinned away.
    stride = len(history) // _MAX_POINTS + 1
    kept = {0, len(history) - 1}
    for start in range(0, len(history), stride):
        stretch = history[start : start + stride]
        kept |= {start + stretch.index(pick(stretch)) for pick in (min, max)}
    rounds = sorted(kept)
    credits = [history[n] for n in rounds]
    return Plot(
        title=tr("Credits after each round"),
        x=whole_axis(tr("Rounds played"), rounds[-1]),
        y=whole_axis("", max(credits)),
        xs=rounds,
        series=[Series(tr("Credits"), credits, hue=Hue.ORANGE, key="")],
    )
