"""The dialog in which a host plans the evening, and sees about how long each game will last."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import (
    QFormLayout,
    QGroupBox,
    QHBoxLayout,
    QLineEdit,
    QSpinBox,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from luckyqt.bingo.cards.bundled_patterns import pattern_title
from luckyqt.bingo.errors import BingoError
from luckyqt.bingo.files.own_patterns import own_patterns_or_none
from luckyqt.bingo.files.programme_file import last_programme_path, read_programme, write_programme
from luckyqt.bingo.game.odds import expected_length
from luckyqt.bingo.game.plans import LONGEST_TEXT, MAX_GAMES, Plan, Programme, Stage, plan_of
from luckyqt.bingo.game.seats import plain_text
from luckyqt.bingo.game.views import HostView
from luckyqt.bingo.qt.parts.fields import Scrolling, Table
from luckyqt.bingo.qt.planning.editing_dialog import EditingDialog, button_row
from luckyqt.bingo.qt.planning.patterns import PatternsDialog
from luckyqt.bingo.qt.planning.plan_editor import PlanEditor
from luckyqt.language import tr, tr_count, tr_in
from luckyqt.widgets.dialogs import StandardButton, choose_file, plain_label, reporting

_USUAL_CARDS = 40


class ProgrammeDialog(EditingDialog):
    def __init__(self, view: HostView, cards: int, path: Path | None, parent: QWidget) -> None:
        super().__init__(tr("Programme"), parent, StandardButton.Ok)
        self.path, self._interval, self._begun = path, view.settings.interval, view.games_begun
        self._games: list[Plan] = []
        self.title = QLineEdit(maxLength=LONGEST_TEXT, placeholderText=tr("Lucky Bingo"))
        self.list = Table(
            tr("Games"), [tr("Game"), tr("Balls"), tr("Calls"), tr_in("duration", "Time")], 0
        )
        self.game = PlanEditor(own_patterns_or_none(), in_a_programme=True)
        self.cards = QSpinBox(minimum=1, maximum=50_000)
        self.cards.setKeyboardTracking(False)
        self.cards.setValue(cards or _USUAL_CARDS)
        self.next, self.note = QSpinBox(minimum=1), plain_label()
        self._lay_out(view.is_in_play)
        self.buttons.button(StandardButton.Ok).setText(tr("Use This Programme"))
        self.add_button(tr("&Open…"), lambda: self.unless_work_is_lost(self._choose_to_open))
        self.add_button(tr("&Save As…"), self._choose_to_save)
        self.list.currentItemChanged.connect(self._show_game)
        self.game.changed.connect(self._read_game)
        for box in (self.cards, self.next):
            box.valueChanged.connect(self._show_lengths)
        self._take(view.programme if view.programme.games else _to_start_from(view), self._begun)
        self.resize_within_screen(940, 520)

    def _lay_out(self, is_in_play: bool) -> None:
        top, left, figures, columns = QFormLayout(), QVBoxLayout(), QFormLayout(), QHBoxLayout()
        top.addRow(tr("&Title:"), self.title)
        left.addWidget(self.list, 1)
        actions = {tr("&Add"): self._add, tr("&Remove"): self._remove}
        actions |= {tr("&Up"): lambda: self._move(-1), tr("&Down"): lambda: self._move(1)}
        left.addLayout(button_row(actions))
        figures.addRow(tr("&Cards in the room:"), self.cards)
        figures.addRow(tr("&Next game to play:"), self.next)
        left.addLayout(figures)
        inside = QVBoxLayout(box := QGroupBox(tr("The selected game")))
        inside.addWidget(Scrolling(self.game), 1)
        inside.addLayout(button_row({tr("Own &Patterns…"): self._edit_patterns}))
        columns.addLayout(left, 1)
        columns.addWidget(box, 1)
        self.body.addLayout(top)
        self.body.addLayout(columns, 1)
        self.body.addWidget(self.note)
        if is_in_play:
            self.body.addWidget(plain_label(tr("A game that has begun is played out as it is.")))

    def programme(self) -> Programme:
        return Programme(plain_text(self.title.text(), LONGEST_TEXT), tuple(self._games))

    def content(self) -> object:
        return self.programme()

    def next_game(self) -> int:
        """Counted from 0."""
        return min(self.next.value() - 1, len(self._games))

    # The list of games

    def _take(self, programme: Programme, begun: int = 0) -> None:
        self.title.setText(programme.title)
        self._games = list(programme.games)
        self._show_list(begun)
        self.next.setValue(begun + 1)
        self.mark_as_kept()

    @property
    def _row(self) -> int:
        return self.list.currentIndex().row()

    def _show_list(self, current: int) -> None:
        with QSignalBlocker(self.list):
            self.list.clear()
            items = [QTreeWidgetItem(self.list) for _ in self._games]
            if items:
                self.list.setCurrentItem(items[max(0, min(current, len(items) - 1))])
        # One past the end stands for a programme whose last game has begun.
        self.next.setMaximum(max(1, len(self._games) + (self._begun > 0)))
        self._show_game()
        self._show_lengths()

    def _show_game(self) -> None:
        self.game.setEnabled(bool(self._games))
        self.game.show_plan(self._games[self._row] if self._games else plan_of())

    def _show_lengths(self) -> None:
        total = 0.0
        for row, plan in enumerate(self._games):
            calls, seconds = expected_length(plan, self.cards.value(), self._interval)
            total += seconds
            name = plan.name or ", ".join(pattern_title(stage.pattern) for stage in plan.stages)
            if row < self.next_game():
                name = tr("(begun) {name}", name=name)
            texts = [f"{row + 1}. {name}", str(plan.variant), *_about(calls, seconds)]
            if item := self.list.topLevelItem(row):
                for column, text in enumerate(texts):
                    item.setText(column, text)
        whole = tr_count(
            "About {count} minute of calling in all, at {seconds:g} seconds a ball.",
            "About {count} minutes of calling in all, at {seconds:g} seconds a ball.",
            max(1, round(total / 60)),
            seconds=self._interval,
        )
        self.note.setText(whole if self._games else tr("With no games, the settings decide."))

    def _read_game(self) -> None:
        self._games[self._row] = self.game.plan
        self._show_lengths()

    def _add(self) -> None:
        """A game with the selected one's patterns, after it and after all that have begun."""
        if len(self._games) < MAX_GAMES:
            place = max(self._row + 1, self.next_game())
            stages = tuple(Stage(stage.pattern) for stage in self.game.plan.stages)
            self._games.insert(place, replace(self.game.plan, name="", stages=stages))
            self._show_list(place)

    def _remove(self) -> None:
        if self._games:
            if self._row < self.next_game():
                self.next.stepDown()
            del self._games[self._row]
            self._show_list(self._row)

    def _move(self, by: int) -> None:
        """Among the games to come. Or one would be played twice, and another never."""
        target = self._row + by
        if self.next_game() <= min(target, self._row) and target < len(self._games):
            self._games.insert(target, self._games.pop(self._row))
            self._show_list(target)

    def _edit_patterns(self) -> None:
        def redraw() -> None:
            before, now = self.game.own_patterns, own_patterns_or_none()
            redrawn = {before[name]: now[name] for name in before.keys() & now.keys()}
            self.game.own_patterns = now
            self._games = [plan.with_patterns(redrawn) for plan in self._games]
            self._show_list(self._row)

        with reporting(self):
            dialog = PatternsDialog(self)
            dialog.accepted.connect(redraw)
            dialog.open()

    # Files

    def _choose_to_open(self) -> None:
        def read(path: Path) -> None:
            self._take(read_programme(path))
            self.path = path

        choose_file(self, tr("Open a Programme"), {"toml": tr("Programmes")}, read)

    def _choose_to_save(self) -> None:
        def write(path: Path) -> None:
            write_programme(path, self.programme())
            self.path = path
            self.mark_as_kept()
            self.note.setText(tr("The programme is saved as {name}.", name=path.name))

        name = str(self.path or "programme.toml")
        choose_file(self, tr("Save the Programme"), {"toml": tr("Programmes")}, write, name)

    def accept(self) -> None:
        if self._games:
            with reporting(self.parentWidget() or self):
                write_programme(last_programme_path(), self.programme())
        super().accept()


def _to_start_from(view: HostView) -> Programme:
    with suppress(BingoError):
        return read_programme(last_programme_path())
    return Programme(view.title, (view.settings.plan,))


def _about(calls: float, seconds: float) -> list[str]:
    minutes = max(1, round(seconds / 60))
    return [tr("about {calls:.0f}", calls=calls), tr("about {minutes:,} min", minutes=minutes)]
