"""Keeps a draft's problems and odds up to date, in one warm worker. The newest edit wins."""

import math
import time
from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QObject, Signal

from luckyqt.drafts.fields import Kinds
from luckyqt.drafts.review import Checked, Figures, review
from luckyqt.engine.errors import KeyPath, LuckyQtError, Problem
from luckyqt.odds.figures import Figure
from luckyqt.ui.studio.bench.draft import Draft
from luckyqt.ui.worker_holder import WorkerHolder
from luckyqt.widgets.clock import Clock
from luckyqt.workers import listening

_SECONDS_TO_GIVE_WAY = 10
"""After that, a worker that goes on with an old draft is taken to be stuck in a plugin."""


class LiveOdds(QObject):
    changed = Signal()

    def __init__(self, kinds: Callable[[], Kinds], clock: Clock, parent: QObject) -> None:
        """Each worker gets the kinds anew, as those of a plugin since reloaded cannot be sent."""
        super().__init__(parent)
        self._kinds, self._clock = kinds, clock
        self._held = WorkerHolder(self)
        self._draft: Draft | None = None
        self._is_wanted, self._interrupted_at, self._step = False, 0.0, 0
        self.is_busy = False
        self.checked = Checked(None)
        self.is_checked = False
        """Whether `checked` is of the draft as it is now."""
        self.figures: Figures | None = None
        self.are_current = False
        self.before: Figures | None = None
        """Those that were on show before the last step."""
        self._ask()

    def follow(self, draft: Draft | None) -> None:
        self._draft, self.checked, self.figures, self.before = draft, Checked(None), None, None
        if draft:
            draft.changed.connect(self.review_again)
        self.review_again()

    def review_again(self) -> None:
        if self._draft and self._draft.steps != self._step:
            self._step, self.before = self._draft.steps, self.figures
        self.is_checked = self.are_current = False
        if not self.is_busy:
            self._ask()
        elif not self._is_wanted:
            self._is_wanted, self._interrupted_at = True, time.perf_counter()
            self._held.worker.interrupt()
        self.changed.emit()

    def problems_under(self, path: KeyPath) -> list[Problem]:
        return [problem for problem in self.checked.problems if problem.path[: len(path)] == path]

    def share(self, part: int, name: str = "") -> Figure | None:
        return self.figures.shares.get((part, name)) if self.figures else None

    def close(self) -> None:
        self._clock.cancel(self._poll)
        self._held.end()
        self.is_busy = False

    def _ask(self) -> None:
        draft, self._is_wanted = self._draft, False
        try:
            if not self._held.has_one:
                self._held.start(review, self._kinds())
                # A long draft would fill the pipe, and block, until the process has started.
                self._is_wanted, self._interrupted_at = bool(draft), math.inf
                draft = None
            self._held.worker.ask(
                *(draft.workspace.file_for(draft.keys), draft.keys) if draft else ()
            )
        except (LuckyQtError, OSError) as error:
            self.close()
            self._fail(error)
        else:
            self.is_busy = True
            self._clock.every_frame(self, self._poll)

    def _poll(self) -> bool:
        with listening(self._hear):
            has_answer = self._held.worker.has_answer()
        if has_answer:
            self._take_answer()
        elif self._is_wanted and time.perf_counter() > self._interrupted_at + _SECONDS_TO_GIVE_WAY:
            self.close()
        if self._is_wanted and not self.is_busy:
            self._ask()
        return self.is_busy

    def _take_answer(self) -> None:
        self.is_busy = False
        try:
            self._held.worker.answer()
        except LuckyQtError as error:
            if self._held.worker.is_lost:
                self.close()
            if not self._is_wanted:
                self._fail(error)
        self.changed.emit()

    def _hear(self, news: object) -> None:
        if self._is_wanted or not self._draft:
            return
        if isinstance(news, Checked):
            of_tables = self._draft.workspace.spelt_out.warnings(self._draft.keys)
            self.checked = replace(news, warnings=(*of_tables, *news.warnings))
            self.is_checked = True
            self.changed.emit()
        elif isinstance(news, Figures):
            self.figures, self.are_current = news, True
            self.changed.emit()

    def _fail(self, error: Exception) -> None:
        self.checked = Checked(None, (Problem((), str(error)),))
        self.is_checked, self.are_current = True, False
