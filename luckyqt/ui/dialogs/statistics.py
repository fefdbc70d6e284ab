"""Wins, losses and the balance over time."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from luckyqt.language import number, tr
from luckyqt.reports.plot import Hue, Plot, Series, whole_axis
from luckyqt.storage.history import balances, export_csv
from luckyqt.storage.wallet import StoredWallet
from luckyqt.ui.slot import captions
from luckyqt.widgets import painting
from luckyqt.widgets.charts.chart import Chart
from luckyqt.widgets.dialogs import Dialog, choose_file, plain_label

_MAX_POINTS = 600


class StatisticsDialog(Dialog):
    def __init__(self, wallet: StoredWallet, parent: QWidget) -> None:
        history = balances(wallet)
        super().__init__(tr("Statistics"), parent)
        totals = wallet.statistics
        self.body.addLayout(
            figure_row(
                {
                    tr("Wins"): number(totals.wins),
                    tr("Losses"): number(totals.losses),
                    tr("Average net credits a game"): captions.signed(totals.average_net),
                }
            )
        )
        self.body.addWidget(Chart(_balance_plot(history)), 1)
        self.add_button(tr("&Export History…"), lambda: export_history(wallet, self))
        self.resize_within_screen(640, 440)


def figure_row(figures: dict[str, str]) -> QGridLayout:
    """Large numbers side by side, each above its caption."""
    grid = QGridLayout()
    grid.setVerticalSpacing(0)
    for column, (caption, value) in enumerate(figures.items()):
        figure = plain_label(value)
        figure.setFont(painting.font_of(figure.fontMetrics().height() * 1.6))
        figure.setAccessibleName(f"{caption}: {value}")
        for row, label in enumerate((figure, plain_label(caption))):
            label.setAlignment(Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignTop)
            grid.addWidget(label, row, column)
        grid.setColumnStretch(column, 1)
    return grid


def export_history(wallet: StoredWallet, parent: QWidget) -> None:
    choose_file(
        parent,
        tr("Export History"),
        {"csv": tr("CSV table")},
        lambda path: export_csv(wallet, path),
        save_as="history.csv",
    )


def _balance_plot(history: list[int]) -> Plot:
    if not history:
        return Plot(title=tr("Play a round with a bet, and your credits are charted here."))
    # Each stretch keeps its lowest and highest point, so that no jackpot is thinned away.
    stride = len(history) // _MAX_POINTS + 1
    kept = {0, len(history) - 1}
    for start in range(0, len(history), stride):
        stretch = range(start, min(start + stride, len(history)))
        kept |= {pick(stretch, key=history.__getitem__) for pick in (min, max)}
    rounds = sorted(kept)
    return Plot(
        title=tr("Credits after each round"),
        x=whole_axis(tr("Rounds played"), rounds[-1]),
        y=whole_axis("", max(history)),
        xs=rounds,
        series=[Series(tr("Credits"), [history[n] for n in rounds], hue=Hue.ORANGE, key="")],
    )
