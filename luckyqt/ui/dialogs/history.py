"""Admin ▸ History: the recent and the best rounds, any of which can be played again."""

from collections.abc import Iterator

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QHBoxLayout, QTabWidget, QVBoxLayout, QWidget

from luckyqt.engine.prizes import shown_name
from luckyqt.engine.round import Round
from luckyqt.language import number, tr
from luckyqt.storage.history import export_csv
from luckyqt.storage.past_rounds import PastRound, best_rounds, recent_rounds
from luckyqt.storage.wallet import StoredWallet
from luckyqt.ui.dialogs.figures import Figure
from luckyqt.ui.dialogs.round_list import RoundList, remarks
from luckyqt.ui.dialogs.round_picture import WIDTH, RoundPicture, best_step
from luckyqt.ui.slot.cabinets.sprites import Sprites
from luckyqt.widgets.dialogs import Dialog, choose_file, plain_label, reporting
from luckyqt.widgets.dialogs.reading import read_on

_ROUNDS_FETCHED, _BEST_ROUNDS = 200, 100
_WINS_NAMED = 4


class HistoryDialog(Dialog):
    replay_wanted = Signal(object)
    """With the `Round`, once the dialog has closed."""

    def __init__(self, wallet: StoredWallet, sprites: Sprites, parent: QWidget) -> None:
        newest = recent_rounds(wallet, _ROUNDS_FETCHED, None)  # If it fails, no dialog is made.
        super().__init__(tr("History"), parent)
        self._wallet = wallet
        self._round: Round | None = None
        self._has_older = len(newest) == _ROUNDS_FETCHED
        self._is_searching = True
        self.recent = RoundList(tr("Recent"), wallet.paytable)
        self.best = RoundList(tr("Best"), wallet.paytable)
        self.tabs = QTabWidget()
        self.picture = RoundPicture(sprites, wallet.paytable.theme)
        self.win, self.words = Figure(tr("Win"), ""), plain_label()
        self.replay = self.add_button(tr("&Replay"), self._replay)
        self.replay.setDefault(True)
        self.add_button(tr("&Export History…"), lambda: export_history(wallet, self))
        self.add_note(tr("A replay stakes and wins nothing."))
        self._lay_out()
        self.recent.extend(newest)
        self.recent.verticalScrollBar().valueChanged.connect(self._fetch_older)
        for rounds in (self.recent, self.best):
            self.tabs.addTab(rounds, rounds.accessibleName())
            rounds.selectionModel().currentRowChanged.connect(self._show_chosen)
            rounds.doubleClicked.connect(self._replay)
        self.tabs.currentChanged.connect(self._show_chosen)
        self._show_chosen()
        self.recent.setFocus()
        read_on(self, self._search(), self._show_chosen)
        self.resize_within_screen(880, 480)

    def _lay_out(self) -> None:
        self.words.setAlignment(Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignTop)
        side = QWidget()
        side.setFixedWidth(WIDTH)
        column = QVBoxLayout(side)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(10)
        for widget, stretch in ((self.picture, 0), (self.win, 0), (self.words, 1)):
            column.addWidget(widget, stretch)
        row = QHBoxLayout()
        row.setSpacing(14)
        row.addWidget(self.tabs, 1)
        row.addWidget(side)
        self.body.addLayout(row, 1)

    def _search(self) -> Iterator[None]:
        found: list[PastRound] = []
        for found in best_rounds(self._wallet, _BEST_ROUNDS):  # noqa: B007
            yield
        self._is_searching = False
        self.best.extend(found)

    def _fetch_older(self) -> None:
        bar = self.recent.verticalScrollBar()
        if self._has_older and bar.value() >= bar.maximum() - bar.pageStep():
            self._has_older = False  # So that a failure is told once.
            with reporting(self):
                older = recent_rounds(self._wallet, _ROUNDS_FETCHED, self.recent.rounds[-1])
                self.recent.extend(older)
                self._has_older = len(older) == _ROUNDS_FETCHED

    def _show_chosen(self) -> None:
        rounds = self.best if self.tabs.currentWidget() is self.best else self.recent
        past = rounds.chosen
        self._round = past.stored.played_again(self._wallet.paytable) if past else None
        self.replay.setEnabled(self._round is not None)
        self.picture.setVisible(past is not None)
        self.win.setVisible(past is not None)
        if past:
            self.picture.show_round(past.rows, best_step(self._round))
            self.win.show_value(number(past.stored.won))
        self.words.setText(self._about(past) if past else self._why_empty())

    def _about(self, past: PastRound) -> str:
        lines = [remarks(past, self._round)]
        if self._round is None:
            lines.append(
                tr(
                    "This round cannot be replayed, because the machine’s rules have changed "
                    "since it was played."
                )
            )
        elif (step := best_step(self._round)) and step.wins:
            wins = sorted(step.wins, key=lambda win: -win.credits)
            names = [*{shown_name(self._wallet.paytable, w.name): w for w in wins}]
            names[_WINS_NAMED:] = ["…"] if names[_WINS_NAMED:] else []
            lines.append("\n".join([tr("Wins in this picture:"), *names]))
        return "\n\n".join(filter(None, lines))

    def _why_empty(self) -> str:
        if not self.recent.rounds:
            return tr("Play a round with a bet, and it is listed here.")
        return tr("Looking for the best rounds…") if self._is_searching else tr("No wins yet.")

    def _replay(self) -> None:
        if round := self._round:
            self.accept()
            self.replay_wanted.emit(round)


def export_history(wallet: StoredWallet, parent: QWidget) -> None:
    choose_file(
        parent,
        tr("Export History"),
        {"csv": tr("CSV table")},
        lambda path: export_csv(wallet, path),
        save_as="history.csv",
    )
