"""The page of a machine's name, size, stakes and look."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QIcon, QPixmap
from PySide6.QtWidgets import QColorDialog, QHBoxLayout, QVBoxLayout

from luckyqt.drafts.fields import Field, Sort, fields_in, fields_of
from luckyqt.drafts.window_size import (
    paylines_in,
    reels_in,
    rows_in,
    with_reel_count,
    with_row_count,
)
from luckyqt.engine import limits
from luckyqt.engine.errors import KeyPath
from luckyqt.engine.limits import is_whole
from luckyqt.engine.paytable import Theme
from luckyqt.formats.schema import PaytableKeys
from luckyqt.language import number, tr
from luckyqt.ui.studio.bench import Bench
from luckyqt.ui.studio.forms.form import Form
from luckyqt.ui.studio.forms.inputs import ICON_SIZE, ChoiceInput, Input, SizeInput, TextInput
from luckyqt.ui.studio.forms.words import machine_key_title
from luckyqt.ui.studio.pages.page import Page, button
from luckyqt.ui.studio.pages.picture_choice import choose_picture, take_pictures
from luckyqt.ui.studio.pages.preview import Preview, theme_colour


class MachinePage(Page):
    def __init__(self, bench: Bench, title: str) -> None:
        super().__init__(bench, title)
        self.words, self.form, self.preview = Form(bench), Form(bench), Preview(bench)
        self._add_words()
        self._add_size_and_stakes()
        self._add_look()
        left, sides = QVBoxLayout(), QHBoxLayout()
        left.addWidget(self.form)
        left.addStretch()
        sides.setSpacing(16)
        sides.addLayout(left)
        sides.addWidget(self.preview, 1)
        self.column.addWidget(self.words)
        self.column.addSpacing(8)
        self.column.addLayout(sides, 1)

    def _add_words(self) -> None:
        def text(key: str, blank: Callable[[], str]) -> None:
            self.words.add(
                machine_key_title(key), TextInput(self.bench, (key,), Field(key, Sort.TEXT), blank)
            )

        def stem() -> str:
            return self.draft.workspace.file_for(self.draft.keys).stem

        text("name", lambda: self.draft.name)
        text("description", lambda: tr("A line for the lobby"))
        text("id", stem)

    def _add_size_and_stakes(self) -> None:
        bench, draft, add = self.bench, self.draft, self.form.add

        def set_reels(reels: int) -> None:
            draft.edit(tr("Reels"), lambda keys: with_reel_count(keys, draft.kinds, reels))

        def set_rows(rows: int) -> None:
            draft.edit(tr("Rows"), lambda keys: with_row_count(keys, rows))

        def whole(key: str, blank: Callable[[], str] | None = None) -> None:
            field = Field(key, Sort.WHOLE, getattr(PaytableKeys, key))
            add(machine_key_title(key), TextInput(bench, (key,), field, blank))

        def cost() -> int:
            stated = draft.keys.get("cost")
            return stated if is_whole(stated) else len(paylines_in(draft.keys))

        reels = SizeInput(
            bench, ("reel count",), limits.MAX_REELS, lambda: reels_in(draft.keys), set_reels
        )
        add(tr("Reels"), reels)
        add(
            tr("Rows"),
            SizeInput(bench, ("rows",), limits.MAX_ROWS, lambda: rows_in(draft.keys), set_rows),
        )
        whole("cost", lambda: number(cost()))
        whole("max_bet")
        whole("starting_credits", lambda: number(10 * cost()))
        whole("max_win", lambda: tr("No limit"))

    def _add_look(self) -> None:
        bench, add, cabinets = self.bench, self.form.add, self.draft.kinds.cabinets
        field = Field("cabinet", Sort.CHOICE, PaytableKeys.cabinet, choices=cabinets)
        titles = [{"reels": tr("Reels"), "wheel": tr("Wheel")}.get(name, name) for name in cabinets]
        add(tr("Cabinet"), ChoiceInput(bench, ("cabinet",), field, titles))
        add(tr("Cabinet colour"), _ColourInput(bench, "cabinet"))
        add(tr("Trim colour"), _ColourInput(bench, "trim"))
        add(tr("Reel colour"), _ColourInput(bench, "reel"))
        add(tr("Backdrop"), _BackdropInput(bench))

    def refresh(self) -> None:
        # Keys that no page knows get a field, in which they can be cleared.
        declared = fields_of(PaytableKeys)
        strays = [(field.name,) for field in fields_in(self.draft.keys, declared)[len(declared) :]]
        for path in strays + [problem.path for problem in self.bench.odds.checked.problems]:
            is_own = path[:1] in (*strays, ("format",), ("theme",))
            if is_own and not self.form.input_at(path):
                name = ".".join(map(str, path))
                self.form.add(name, TextInput(self.bench, path, Field(name, Sort.OTHER)))
        self.words.refresh()
        self.form.refresh()
        self.preview.update()

    def go_to(self, path: KeyPath) -> None:
        if input := self.words.input_at(path or ("name",)) or self.form.input_at(path):
            input.go_to(path)


class _ColourInput(TextInput):
    def __init__(self, bench: Bench, key: str) -> None:
        super().__init__(bench, ("theme", key), Field(key, Sort.TEXT, getattr(Theme, key)))
        self.swatch = button("", self._choose)
        self.row.addWidget(self.swatch)
        self.row.addStretch(1)
        self.line.setFixedWidth(90)

    def name_it(self, name: str) -> None:
        super().name_it(name)
        self.swatch.setAccessibleName(tr("Choose: {colour}", colour=name))

    def refresh(self) -> None:
        super().refresh()
        patch = QPixmap(ICON_SIZE)
        patch.fill(self._colour())
        self.swatch.setIcon(QIcon(patch))

    def _colour(self) -> QColor:
        return QColor(theme_colour(self.bench.draft.keys, self.field.name))

    def _choose(self) -> None:
        dialog = QColorDialog(self._colour(), self)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.colorSelected.connect(lambda colour: self.bench.draft.put(self.path, colour.name()))
        dialog.open()


class _BackdropInput(Input):
    def __init__(self, bench: Bench) -> None:
        super().__init__(bench, ("theme", "backdrop"), Field("backdrop", Sort.TEXT))
        self.choose = button(tr("Choose…"), lambda: choose_picture(self, self._take))
        self.none = button(tr("None"), partial(bench.draft.put, self.path, None))
        self.hold(self.choose, 0)
        self.row.insertWidget(1, self.none)

    def refresh(self) -> None:
        self.none.setEnabled(self.value is not None)

    def _take(self, file: Path) -> None:
        take_pictures(self.bench, [file], lambda names: self.bench.draft.put(self.path, names[0]))
