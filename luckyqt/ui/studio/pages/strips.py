"""The page of strips."""

from PySide6.QtWidgets import QCheckBox, QComboBox, QStackedWidget, QTabBar

from luckyqt.drafts.strips import (
    has_own_free_strips,
    laid_out_afresh,
    strips_in,
    table_of,
    with_own_free_strips,
    with_strips,
)
from luckyqt.engine.errors import KeyPath, Problem
from luckyqt.formats.keys import Keys
from luckyqt.language import number, tr
from luckyqt.ui.studio.bench import Bench
from luckyqt.ui.studio.forms.form import in_words
from luckyqt.ui.studio.forms.grid import Grid
from luckyqt.ui.studio.forms.inputs import calm
from luckyqt.ui.studio.forms.labels import Text, Tone, sentence
from luckyqt.ui.studio.pages.page import Page, button, row_of
from luckyqt.ui.studio.pages.stops_grid import StopsGrid, SymbolTray
from luckyqt.ui.studio.pages.strip_tables import CountsModel, StripsModel, WeightsModel

_STOPS, _COUNTS, _WEIGHTS = range(3)


def is_of_the_strips(path: KeyPath) -> bool:
    key = path[1:2] if path[:1] == ("free_spins",) else path[:1]
    return key in (("reels",), ("weights",), ("result_patterns",))


class StripsPage(Page):
    def __init__(self, bench: Bench, title: str) -> None:
        super().__init__(bench, title)
        self.stops, self.tray = StopsGrid(bench), SymbolTray(bench)
        self.grids = [self.stops, Grid(CountsModel(bench), 76), Grid(WeightsModel(bench), 76)]
        self.which, self.own = QComboBox(), QCheckBox(tr("Strips of their &own"))
        self.which.addItems([tr("Paid spins"), tr("Free spins")])
        self.which.setAccessibleName(tr("Whose strips"))
        calm(self.which)
        self.tabs, self._stack = QTabBar(expanding=False, drawBase=False), QStackedWidget()
        for grid, name in zip(
            self.grids, (tr("&Stops"), tr("&Counts"), tr("&Weights")), strict=True
        ):
            self.tabs.addTab(name)
            self._stack.addWidget(grid)
            grid.setAccessibleName(name.replace("&", ""))
        self.tabs.setAccessibleName(tr("What the grid shows"))
        self.hint, self.source = Text(tone=Tone.QUIET), Text(tone=Tone.WARNING)
        self.problems = Text(tone=Tone.PROBLEM)
        self.stop_buttons = [
            button(tr("&Insert"), self.stops.insert),
            button(tr("&Delete"), self.stops.clear),
            button(tr("Move &Up"), lambda: self.stops.shift(-1)),
            button(tr("Move Dow&n"), lambda: self.stops.shift(1)),
        ]
        self.lay_out = button(tr("&Lay Out Afresh"), self._lay_out_afresh)
        self.unfix = button(
            tr("Let Reels Stop Freely"), lambda: self.draft.put(("result_patterns",), None)
        )
        self._arrange()
        self.tabs.currentChanged.connect(self.refresh)
        self.which.currentIndexChanged.connect(self.refresh)
        self.own.clicked.connect(self._switch_own)
        self.tray.activated.connect(lambda: self.stops.insert(self.tray.symbol))

    def _arrange(self) -> None:
        self.top.addWidget(self.own)
        self.top.addWidget(self.which)
        self.column.addWidget(self.tabs)
        self.column.addWidget(self.hint)
        self.column.addWidget(self.tray)
        self.add_filler(self._stack, 120)
        self.column.addWidget(self.problems)
        self.column.addWidget(self.source)
        self.column.addLayout(row_of(*self.stop_buttons, None, self.unfix, self.lay_out))

    @property
    def grid(self) -> Grid:
        return self.grids[self.tabs.currentIndex()]

    @property
    def _is_free(self) -> bool:
        return self.which.currentIndex() == 1 and "free_spins" in self.draft.keys

    def refresh(self) -> None:
        keys, tab, model = self.draft.keys, self.tabs.currentIndex(), self.grid.cells
        assert isinstance(model, StripsModel)
        model.free = self._is_free
        model.refresh()
        self.tray.refresh()
        self._stack.setCurrentIndex(tab)
        self.which.setVisible("free_spins" in keys)
        self.own.setVisible(self._is_free)
        self.own.setChecked(has_own_free_strips(keys))
        self.unfix.setVisible("result_patterns" in keys)
        for widget in (self.tray, *self.stop_buttons):
            widget.setVisible(tab == _STOPS)
        lengths = " + ".join(number(len(strip.symbols)) for strip in model.strips)
        none = tr("There are no strips yet. Type or paste them, or pick them out with Import.")
        hint = self._hints()[tab] + " " + tr("Stops: {lengths}.", lengths=lengths)
        self.hint.setText(hint if lengths else none)
        self.source.say(self._where_from())
        problems = filter(lambda p: is_of_the_strips(p.path), self.bench.odds.checked.problems)
        self.problems.say(in_words(map(_in_words, problems)))

    def go_to(self, path: KeyPath) -> None:
        if path:
            self.which.setCurrentIndex(path[0] == "free_spins")
            self.tabs.setCurrentIndex(_WEIGHTS if "weights" in path else _STOPS)
        self.grid.go_to(path)

    def _hints(self) -> dict[int, str]:
        return {
            _STOPS: tr("Drag a symbol in, drag a stop, type, or paste from a spreadsheet."),
            _COUNTS: tr("Type how many of each symbol a reel has, and they are spread along it."),
            _WEIGHTS: tr("A stop of weight 3 comes up three times as often as one of weight 1."),
        }

    def _where_from(self) -> str:
        keys, spelt_out = self.draft.keys, self.draft.workspace.spelt_out
        if "result_patterns" in keys:
            return tr("Each spin is one of the file’s result patterns, which name stops by place.")
        if self._is_free and not has_own_free_strips(keys):
            return tr("Free spins use the strips of paid spins. An edit here gives them their own.")
        key = "weights" if self.tabs.currentIndex() == _WEIGHTS else "reels"
        table = spelt_out.table_behind(keys, (*table_of(self._is_free), key))
        note = tr(
            "These come from {table}. Once edited, they are saved in the machine’s file.",
            table=table,
        )
        return note if table else ""

    def _switch_own(self, own: bool) -> None:
        self.draft.edit(tr("Change"), lambda keys: with_own_free_strips(keys, own))

    def _lay_out_afresh(self) -> None:
        def laid_out(keys: Keys) -> Keys:
            strips = enumerate(strips_in(keys, self._is_free))
            return with_strips(
                keys, [laid_out_afresh(s, reel) for reel, s in strips], self._is_free
            )

        self.draft.edit(tr("Lay Out"), laid_out)


def _in_words(problem: Problem) -> str:
    places = [step + 1 for step in problem.path if isinstance(step, int)]
    if not places or problem.path[0] == "result_patterns":
        return sentence(problem.cause)
    if places[1:]:
        return tr(
            "Reel {reel}, stop {stop:,}: {cause}",
            reel=places[0],
            stop=places[1],
            cause=problem.cause,
        )
    return tr("Reel {reel}: {cause}", reel=places[0], cause=problem.cause)
