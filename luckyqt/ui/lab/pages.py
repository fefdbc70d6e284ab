"""The settings of each experiment."""

from secrets import randbelow

from PySide6.QtCore import QRegularExpression
from PySide6.QtGui import QRegularExpressionValidator
from PySide6.QtWidgets import QComboBox, QGridLayout, QLabel, QLineEdit, QSpinBox, QWidget

from luckyqt.engine.errors import LuckyQtError
from luckyqt.engine.paytable import Paytable
from luckyqt.language import number, tr
from luckyqt.odds.experiments import PLAYERS, Bankroll
from luckyqt.reports.lab.experiment import Experiment
from luckyqt.reports.lab.forecast import MOST_ROUNDS
from luckyqt.reports.lab.long_run import LongRun
from luckyqt.reports.lab.players import Players
from luckyqt.reports.lab.side_by_side import SideBySide
from luckyqt.ui.lab.run import Run
from luckyqt.widgets.dialogs import MAX_SPIN_BOX_VALUE

_USUAL_RUN, _USUAL_SESSION, _USUAL_STAKES = 100_000, 1_000, 100
_FRESH_SEEDS = 100_000
"""Few enough to be read off a screen and typed."""


class Page(QWidget):
    """A row of fields, each under its label. It keeps its last run while another page shows."""

    def __init__(self, title: str, file_name: str, invitation: str, views: list[str]) -> None:
        super().__init__()
        self.title, self.file_name = title, file_name
        self.invitation, self.views = invitation, views
        self.run: Run | None = None
        self.view = 0
        self._grid, self._fields = QGridLayout(self), 0
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setVerticalSpacing(2)

    def add_field(self, label: str, field: QWidget) -> None:
        caption = QLabel(label)
        caption.setBuddy(field)
        field.setAccessibleName(label.replace("&", ""))
        self._grid.addWidget(caption, 0, self._fields)
        self._grid.addWidget(field, 1, self._fields)
        self._grid.setColumnStretch(self._fields, 0)
        self._fields += 1
        self._grid.setColumnStretch(self._fields, 1)

    def fit(self, paytable: Paytable) -> None:
        """Suit the fields to a machine."""

    def experiment(self, paytable: Paytable) -> Experiment:
        """Raises `LuckyQtError` if the settings make none."""
        raise NotImplementedError


class LongRunPage(Page):
    def __init__(self) -> None:
        invitation = tr(
            "Press Run to play many rounds. The return swings at first, and then closes in on "
            "the line that the odds give."
        )
        views = [tr("The whole run"), tr("The end, close up")]
        super().__init__(tr("Long Run"), "long-run", invitation, views)
        self.rounds, self.seed = QComboBox(), _Seed()
        for power in range(2, len(str(MOST_ROUNDS))):
            self.rounds.addItem(number(10**power), 10**power)
        self.rounds.setCurrentIndex(self.rounds.findData(_USUAL_RUN))
        self.add_field(tr("Rou&nds"), self.rounds)
        self.add_field(tr("See&d"), self.seed)

    def experiment(self, paytable: Paytable) -> Experiment:
        return LongRun(self.rounds.currentData(), self.seed.value())


class PlayersPage(Page):
    def __init__(self) -> None:
        invitation = tr(
            "Press Run to give 100 players the same credits. Each makes the same bet every round, "
            "until the rounds are over or the credits are gone."
        )
        views = [tr("Each player’s credits"), tr("How many are broke")]
        super().__init__(tr("100 Players"), "players", invitation, views)
        self.credits, self.bet = _count(MAX_SPIN_BOX_VALUE), _count(1)
        self.rounds, self.seed = _count(MOST_ROUNDS // PLAYERS), _Seed()
        self.rounds.setValue(_USUAL_SESSION)
        self._cost = 0
        self.add_field(tr("Cred&its"), self.credits)
        self.add_field(tr("&Bet"), self.bet)
        self.add_field(tr("Rou&nds"), self.rounds)
        self.add_field(tr("See&d"), self.seed)

    def fit(self, paytable: Paytable) -> None:
        self.bet.setMaximum(paytable.max_bet)
        if paytable.cost != self._cost:
            self._cost = paytable.cost
            self.credits.setValue(min(_USUAL_STAKES * paytable.cost, MAX_SPIN_BOX_VALUE))

    def experiment(self, paytable: Paytable) -> Experiment:
        bet, credits = self.bet.value(), self.credits.value()
        if credits < (stake := bet * paytable.cost):
            raise LuckyQtError(
                tr(
                    "At this bet the stake is {stake:,}. Give the players that many credits.",
                    stake=stake,
                )
            )
        return Players(Bankroll(credits, bet, stake), self.rounds.value(), self.seed.value())


class SideBySidePage(Page):
    def __init__(self) -> None:
        invitation = tr(
            "Choose a machine to compare with, and press Run to see the odds of both. The other "
            "pages then play both machines too."
        )
        views = [tr("Return by size of win"), tr("Chance by size of win")]
        super().__init__(tr("Side by Side"), "side-by-side", invitation, views)

    def experiment(self, paytable: Paytable) -> Experiment:
        return SideBySide()


class _Seed(QLineEdit):
    def __init__(self) -> None:
        super().__init__(placeholderText=tr("Random"))
        self.setValidator(QRegularExpressionValidator(QRegularExpression("[0-9]{0,12}"), self))

    def value(self) -> int:
        return int(self.text() or randbelow(_FRESH_SEEDS))


def _count(maximum: int) -> QSpinBox:
    box = QSpinBox(minimum=1, maximum=maximum)
    box.setGroupSeparatorShown(True)
    box.setStepType(QSpinBox.StepType.AdaptiveDecimalStepType)
    box.setCorrectionMode(QSpinBox.CorrectionMode.CorrectToNearestValue)
    return box
