"""The player's own return, round by round, against the band in which it is expected."""

from PySide6.QtWidgets import QVBoxLayout, QWidget

from luckyqt.engine.wallet import Statistics
from luckyqt.language import tr, tr_count
from luckyqt.reports.odds_plots import band_plot, own_marks
from luckyqt.reports.study import Study
from luckyqt.storage.files import StorageError
from luckyqt.storage.history import Returns, returns
from luckyqt.storage.wallet import StoredWallet
from luckyqt.widgets.charts.chart import Chart
from luckyqt.widgets.clock import Clock
from luckyqt.widgets.dialogs import plain_label


class OwnReturn(QWidget):
    """A long history is read a little on each frame, and its line grows meanwhile."""

    def __init__(
        self, study: Study, wallet: StoredWallet, totals: Statistics, clock: Clock
    ) -> None:
        super().__init__()
        self._study, self._totals, self._read = study, totals, Returns(0, {})
        self.chart = Chart(band_plot(study.odds.rtp, study.curve))
        self._words = plain_label(
            tr("Play a round with a bet, and your own return is charted too.")
        )
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.chart, 1)
        column.addWidget(self._words)
        if totals.games and totals.staked:
            self._words.setText(self._verdict())
            self._batches = returns(wallet, {*own_marks(study.curve, totals.games)}, totals.games)
            if self._read_on():
                clock.every_frame(self, self._read_on)

    def _read_on(self) -> bool:
        try:
            read = next(self._batches, None)
        except StorageError as error:
            self._words.setText(f"{self._verdict()} {error}")
            return False
        if read is None:
            gap = tr("The history has only {n:,} of those rounds to draw.", n=self._read.rounds)
            self._words.setText(f"{self._verdict()} {gap}")
            return False
        if len(read.after) > len(self._read.after):
            odds, _, curve = self._study
            own = [*read.after.values()]
            self.chart.show_plot(band_plot(odds.rtp, curve, self._totals.games, own))
        self._read = read
        return read.rounds < self._totals.games

    def _verdict(self) -> str:
        totals = self._totals
        low, high = self._study.curve[totals.games]
        yours = tr_count(
            "Your return after {count} round since New Game, at these odds, is {returned:,.1%}.",
            "Your return after {count} rounds since New Game, at these odds, is {returned:,.1%}.",
            totals.games,
            returned=totals.won / totals.staked,
        )
        usual = tr(
            "At a steady bet, 19 players in 20 would have about {low:,.0%} to {high:,.0%}.",
            low=low,
            high=high,
        )
        return f"{yours} {usual}"
