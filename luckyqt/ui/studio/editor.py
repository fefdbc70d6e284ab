"""One draft on show: the list of pages, the page, and the odds beside it."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import (
    QApplication,
    QFrame,
    QHBoxLayout,
    QListWidget,
    QStackedWidget,
    QVBoxLayout,
    QWidget,
)

from luckyqt.drafts.opening import Opened
from luckyqt.drafts.parts import HEADINGS
from luckyqt.engine.errors import KeyPath
from luckyqt.formats.keys import value_at
from luckyqt.language import tr
from luckyqt.registry import Loaded
from luckyqt.ui.session import Session
from luckyqt.ui.studio.bench import Bench
from luckyqt.ui.studio.bench.live_odds import LiveOdds
from luckyqt.ui.studio.forms.grid import Grid
from luckyqt.ui.studio.forms.labels import Tone, colour_of
from luckyqt.ui.studio.forms.words import key_title, kind_title, machine_key_title
from luckyqt.ui.studio.notice import Notice
from luckyqt.ui.studio.odds_panel import OddsPanel
from luckyqt.ui.studio.pages.lab import LabPage
from luckyqt.ui.studio.pages.machine import MachinePage
from luckyqt.ui.studio.pages.page import Page
from luckyqt.ui.studio.pages.parts import FreeSpinsPage, features_page, pays_page
from luckyqt.ui.studio.pages.paylines import PaylinesPage
from luckyqt.ui.studio.pages.strips import StripsPage, is_of_the_strips
from luckyqt.ui.studio.pages.symbols import SymbolsPage
from luckyqt.ui.studio.tab_order import order_tabs

_ROOM_FOR_A_COUNT, _ITEM_HEIGHT = 52, 36
_SECONDS_BETWEEN_PAGES = 0.1


class PageEntry(NamedTuple):
    title: str
    make: Callable[[Bench, str], Page]
    key: str
    """The one at the top of the file that it shows. The first page has all that no other has."""


def page_entries() -> list[PageEntry]:
    return [
        PageEntry(tr("Machine"), MachinePage, ""),
        PageEntry(tr("Symbols"), SymbolsPage, "symbols"),
        PageEntry(tr("Strips"), StripsPage, "reels"),
        PageEntry(tr("Pays"), pays_page, "rules"),
        PageEntry(tr("Paylines"), PaylinesPage, "paylines"),
        PageEntry(tr("Free Spins"), FreeSpinsPage, "free_spins"),
        PageEntry(tr("Features"), features_page, "features"),
        PageEntry(tr("Lab"), LabPage, ""),
    ]


class Editor(QWidget):
    def __init__(self, session: Session, opened: Opened, odds: LiveOdds) -> None:
        super().__init__()
        self.bench, self._entries = Bench(session, opened, odds, self), page_entries()
        self.list, self.notice, self._stack = QListWidget(), Notice(), QStackedWidget()
        self.panel = OddsPanel(odds, self._place_of)
        self._pages: dict[int, Page] = {}
        self._waiting: Callable[[Loaded], object] | None = None
        self._waits_for_odds = False
        self._lay_out()
        draft = self.bench.draft
        draft.changed.connect(self.notice.pass_by)
        draft.refused.connect(self.notice.tell)
        draft.revisited.connect(self.list.setCurrentRow)
        odds.changed.connect(self._refresh)  # Which every edit brings about.
        self.bench.pictures.changed.connect(self._refresh)
        self.panel.problem_chosen.connect(self.go_to)
        self.list.currentRowChanged.connect(self._refresh)
        self.list.setCurrentRow(0)
        session.clock.after(self, _SECONDS_BETWEEN_PAGES, self._prepare_a_page)

    def _lay_out(self) -> None:
        self.list.setAccessibleName(tr("Pages"))
        longest = max(self.fontMetrics().horizontalAdvance(e.title) for e in self._entries)
        self.list.setFixedWidth(longest + _ROOM_FOR_A_COUNT)
        self.list.setFrameShape(QFrame.Shape.NoFrame)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setStyleSheet("QListView::item { padding-left: 10px }")
        self.list.addItems([entry.title for entry in self._entries])
        for row in range(self.list.count()):
            self.list.item(row).setSizeHint(QSize(0, _ITEM_HEIGHT))
        middle, row_of_three = QVBoxLayout(), QHBoxLayout(self)
        middle.addWidget(self._stack, 1)
        middle.addWidget(self.notice)
        row_of_three.setContentsMargins(0, 0, 0, 0)
        row_of_three.setSpacing(0)
        row_of_three.addWidget(self.list)
        row_of_three.addLayout(middle, 1)
        row_of_three.addWidget(self.panel)

    @property
    def page(self) -> Page:
        return self._page_at(self.list.currentRow())

    def _prepare_a_page(self) -> None:
        """One at a time while the user reads, so that turning to it is quick."""
        rows = (
            row for row, entry in enumerate(self._entries) if entry.key and row not in self._pages
        )
        if self.isEnabled() and (row := next(rows, None)) is not None:
            self._page_at(row).refresh()
            self.bench.session.clock.after(self, _SECONDS_BETWEEN_PAGES, self._prepare_a_page)

    def _page_at(self, row: int) -> Page:
        if row not in self._pages:
            title, make, _ = self._entries[row]
            self._pages[row] = make(self.bench, title)
            self._stack.addWidget(self._pages[row])
        return self._pages[row]

    def turn_to(self, row: int) -> None:
        self.list.setFocus()
        self.list.setCurrentRow(row)
        self.page.go_to(())

    def go_to(self, path: KeyPath) -> None:
        self.turn_to(self._page_of(path))
        self.page.go_to(path)
        self.page.reveal_focus()

    def next_problem(self) -> None:
        problems = self.panel.problems
        problems.setCurrentRow((problems.currentRow() + 1) % max(1, problems.count()))
        self.panel.choose(problems.currentRow())

    def finish_typing(self) -> None:
        """What stands in a cell or a name counts once the keyboard leaves it."""
        if (widget := QApplication.focusWidget()) and self.page.isAncestorOf(widget):
            grids = [grid for grid in self.page.findChildren(Grid) if grid.isAncestorOf(widget)]
            self.list.setFocus()
            [*grids, widget][0].setFocus()

    def with_the_machine(self, use: Callable[[Loaded], object], and_odds: bool = False) -> None:
        """As soon as the last edit has been checked, unless that finds problems."""
        self.finish_typing()
        self._waiting, self._waits_for_odds = use, and_odds
        self._refresh()

    def focusNextPrevChild(self, next: bool) -> bool:
        order_tabs(self)
        return super().focusNextPrevChild(next)

    def end(self) -> None:
        """Any unsaved work is thrown away."""
        self.list.setFocus()  # A field may still edit the draft as it loses the keyboard.
        self.setEnabled(False)
        self.bench.odds.changed.disconnect(self._refresh)
        self.bench.close()

    def _refresh(self) -> None:
        bench = self.bench
        bench.draft.page = self.list.currentRow()
        if (machine := bench.machine) and not bench.is_modified:
            bench.saved_machine = machine
        self._stack.setCurrentWidget(self.page)
        self.page.refresh()
        self.panel.refresh()
        self._count_problems()
        lacks_odds = machine and self._waits_for_odds and not bench.odds.are_current
        if bench.odds.is_checked and not lacks_odds and (use := self._waiting):
            self._waiting = None
            if machine:
                use(machine)
            else:
                self.go_to(bench.odds.checked.problems[0].path)
                self.notice.tell(tr("The machine has a problem to mend first."))

    def _count_problems(self) -> None:
        pages = [self._page_of(problem.path) for problem in self.bench.odds.checked.problems]
        for row, entry in enumerate(self._entries):
            count, item = pages.count(row), self.list.item(row)
            item.setText(
                tr("{page} ({count:,})", page=entry.title, count=count) if count else entry.title
            )
            item.setData(Qt.ItemDataRole.ForegroundRole, colour_of(Tone.PROBLEM) if count else None)

    def _page_of(self, path: KeyPath) -> int:
        key = "reels" if is_of_the_strips(path) else [*path, ""][0]
        return next((row for row, entry in enumerate(self._entries) if entry.key == key), 0)

    def _place_of(self, path: KeyPath) -> str:
        """Such as “Pays, Lines, bell”."""
        if not path:
            return ""
        entry, keys = self._entries[self._page_of(path)], self.bench.draft.keys
        names = [step for step in path[path[0] == entry.key :] if isinstance(step, str)]
        kind = value_at(keys, (*path[:2], "kind")) if path[0] in HEADINGS else None
        title = key_title if entry.key else machine_key_title
        steps = (name if name in self.bench.draft.symbols else title(name) for name in names)
        return ", ".join(
            dict.fromkeys([entry.title, *([kind_title(str(kind))] if kind else []), *steps])
        )
