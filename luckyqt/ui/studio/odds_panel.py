"""The odds beside the pages, what the last edit did to them, and all the draft's problems."""

from collections.abc import Callable

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QFrame, QListWidget, QListWidgetItem, QVBoxLayout

from luckyqt.engine.errors import KeyPath, Problem
from luckyqt.language import number, tr, tr_count
from luckyqt.odds.figures import Figure, Headline
from luckyqt.reports.entries import NOTHING, Entry, decimal, one_in, percent, text_and_interval
from luckyqt.ui.studio.bench.live_odds import LiveOdds
from luckyqt.ui.studio.forms.labels import Text, Tone, colour_of

_WIDTH, _MOST_PROBLEMS, _LONGEST_PROBLEM = 224, 50, 300


class _Meter:
    """One figure, with its margin if it is an estimate, and its change."""

    def __init__(
        self,
        title: str,
        figure_of: Callable[[Headline], Figure],
        entry_of: Callable[[Figure], Entry],
        scale: float,
        wording: Callable[[str], str] = str,
    ) -> None:
        self._figure_of, self._entry_of, self._wording = figure_of, entry_of, wording
        self.title, self.value = Text(title, Tone.QUIET), Text(NOTHING, scale=scale)
        self.change = Text(tone=Tone.QUIET)
        self.value.setWordWrap(False)
        self.value.setAccessibleDescription(title)

    def show(self, odds: Headline | None, before: Headline | None, is_current: bool) -> None:
        text, margin = self._texts(odds)
        self.value.setText(text)
        self.value.set_tone(Tone.PLAIN if is_current else Tone.FADED)
        self.change.set_tone(Tone.QUIET if is_current else Tone.FADED)
        notes = [margin, self._change(odds, before) if odds and before else ""]
        self.change.setText(" · ".join(filter(None, notes)) or " ")

    def _texts(self, odds: Headline | None) -> tuple[str, str]:
        text, margin = text_and_interval(self._entry_of(self._figure_of(odds)) if odds else NOTHING)
        return text if text == NOTHING else self._wording(text), margin

    def _change(self, odds: Headline, before: Headline) -> str:
        now, was = self._figure_of(odds), self._figure_of(before)
        if now == was:
            return ""
        old = self._texts(before)[0]
        if old == self._texts(odds)[0]:
            return tr("almost as before")
        if self._entry_of is not _percent or now.interval or was.interval:
            return tr("was {old}", old=old)
        points = 100 * (float(now) - float(was))
        return tr("{points} from {old}", points=number(points, "+,.2f"), old=old)


def _percent(figure: Figure) -> Entry:
    return percent(figure, 2 if figure.value < 2 else 0)


class OddsPanel(QFrame):
    problem_chosen = Signal(object)
    """With its path."""

    def __init__(self, odds: LiveOdds, place_of: Callable[[KeyPath], str]) -> None:
        """`place_of` names the page and the field of a key."""
        super().__init__()
        self._odds, self._place_of = odds, place_of
        self._listed: tuple[list[Problem], list[str]] = ([], [])
        self.setFixedWidth(_WIDTH)
        self.setAutoFillBackground(True)
        self.setBackgroundRole(QPalette.ColorRole.Base)
        self.rtp = _Meter(tr("Return to player"), lambda odds: odds.rtp, _percent, 2.4)
        self.hits = _Meter(tr("Hit frequency"), lambda odds: odds.hit_frequency, _percent, 1.4)
        self.deviation = _Meter(tr("Standard deviation"), lambda odds: odds.std_dev, decimal, 1.4)
        self.bonus = _Meter(
            tr("Free spins"),
            lambda odds: odds.trigger_chance,
            one_in,
            1.4,
            lambda rounds: tr("1 in {rounds}", rounds=rounds),
        )
        self.status, self.problems = Text(), QListWidget()
        self.column = QVBoxLayout(self)
        self._lay_out()
        self.problems.itemActivated.connect(self._choose)
        self.problems.itemClicked.connect(self._choose)

    def _lay_out(self) -> None:
        self.column.setContentsMargins(16, 14, 14, 12)
        self.column.setSpacing(0)
        for meter in (self.rtp, self.hits, self.deviation, self.bonus):
            for label in (meter.title, meter.value, meter.change):
                self.column.addWidget(label)
            self.column.addSpacing(10)
        self.column.addWidget(self.status)
        self.column.addSpacing(6)
        self.column.addWidget(self.problems, 1_000)
        self.column.addStretch(1)
        self.column.addSpacing(8)
        self.problems.setAccessibleName(tr("Problems"))
        self.problems.setFrameShape(QFrame.Shape.NoFrame)
        self.problems.setWordWrap(True)
        self.problems.setSpacing(2)
        self.problems.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.problems.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.problems.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)

    def refresh(self) -> None:
        odds = self._odds
        now, before = (
            figures.headline if figures else None for figures in (odds.figures, odds.before)
        )
        for meter in (self.rtp, self.hits, self.deviation, self.bonus):
            meter.show(now, before, odds.are_current)
        text, tone = self._status()
        self.status.setText(text)
        self.status.set_tone(tone)
        self._list(
            [*odds.checked.problems[:_MOST_PROBLEMS]], [*odds.checked.warnings[:_MOST_PROBLEMS]]
        )

    def _status(self) -> tuple[str, Tone]:
        odds = self._odds
        if count := len(odds.checked.problems):
            return tr_count(
                "{count} problem to mend first", "{count} problems to mend first", count
            ), Tone.PROBLEM
        if not (odds.are_current and odds.figures):
            return tr("Working out the odds…"), Tone.QUIET
        if odds.figures.headline.rtp.value > 1:
            return tr("It pays out more than it takes."), Tone.WARNING
        if odds.figures.are_exact:
            return tr("These odds are exact."), Tone.QUIET
        if odds.is_busy:
            return tr("Sharpening the estimates…"), Tone.QUIET
        return tr("Figures with a margin are estimates, 95% sure."), Tone.QUIET

    def _list(self, problems: list[Problem], warnings: list[str]) -> None:
        self.problems.setVisible(bool(problems or warnings))
        if (problems, warnings) == self._listed:
            return
        self._listed = problems, warnings
        self.problems.clear()
        causes = (": ".join(filter(None, [self._place_of(p.path), p.cause])) for p in problems)
        for texts, tone in ((causes, Tone.PROBLEM), (warnings, Tone.WARNING)):
            for text in texts:
                QListWidgetItem(text[:_LONGEST_PROBLEM], self.problems).setForeground(
                    colour_of(tone)
                )

    def _choose(self, item: QListWidgetItem) -> None:
        self.choose(self.problems.row(item))

    def choose(self, row: int) -> None:
        if 0 <= row < len(self._listed[0]):
            self.problem_chosen.emit(self._listed[0][row].path)
