"""The bar above the machine: the win to force, its button, and what has come of it."""

from collections.abc import Sequence
from typing import cast

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QLabel, QPushButton, QSizePolicy, QWidget

from luckyqt.language import tr
from luckyqt.odds.forcing import Goal
from luckyqt.widgets.dialogs import plain_label


class ForceBar(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._goals: list[Goal | None] = []
        """One for each row of the chooser, and None for a line between them."""
        self.chooser = QComboBox(maxVisibleItems=20, minimumContentsLength=26)
        self.chooser.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.chooser.setAccessibleName(tr("Win to force"))
        label = QLabel(tr("&Win:"))
        label.setBuddy(self.chooser)
        self.force_button = QPushButton(tr("&Force"))
        self.refill_button = QPushButton(tr("&Refill Credits"))
        self.news = plain_label()
        self.news.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.news.setFixedHeight(2 * self.fontMetrics().lineSpacing() + 2)
        row = QHBoxLayout(self)
        row.setContentsMargins(8, 2, 8, 2)
        for widget in (label, self.chooser, self.force_button):
            row.addWidget(widget)
        row.addSpacing(6)
        row.addWidget(self.news, 1)
        row.addWidget(self.refill_button)
        for button in (self.force_button, self.refill_button):
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # A click leaves Space to the reels.
        self.tell("")

    @property
    def goal(self) -> Goal | None:
        return self._goals[self.chooser.currentIndex()] if self._goals else None

    def offer(self, goals: Sequence[Goal]) -> None:
        """The chosen one stays chosen, even if an edit has changed what it pays."""
        if [*goals] == [*filter(None, self._goals)]:
            return  # Its list may be open.
        chosen, self._goals = self.goal, []
        self.chooser.clear()
        for at, goal in enumerate(goals):
            if at and goal.part != goals[at - 1].part:
                self.chooser.insertSeparator(len(self._goals))
                self._goals.append(None)
            self.chooser.addItem(_text_of(goal))
            self._goals.append(goal)
        alike = [goal for goal in goals if chosen and goal.title == chosen.title]
        if alike:
            self.chooser.setCurrentIndex(self._goals.index(chosen if chosen in alike else alike[0]))

    def tell(self, news: str, stands_out: bool = False) -> None:
        font = self.font()
        font.setBold(stands_out)
        self.news.setFont(font)
        self.news.setText(news or tr("Nothing here is kept. F forces the win, and Enter spins."))

    def event(self, event: QEvent) -> bool:
        # With the focus here, Space works the control and not the reels.
        is_offer = event.type() == QEvent.Type.ShortcutOverride
        if is_offer and cast(QKeyEvent, event).key() == Qt.Key.Key_Space:
            event.accept()
            return True
        return super().event(event)


def _text_of(goal: Goal) -> str:
    if goal.credits is None:
        return goal.title
    return tr("{win}, pays {credits:,}", win=goal.title, credits=goal.credits)
