"""A form: a field for each key, with that key's problems under it."""

from collections.abc import Iterable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QFormLayout, QLabel, QVBoxLayout, QWidget

from luckyqt.drafts.fields import Field, Sort
from luckyqt.drafts.parts import new_record
from luckyqt.drafts.window_size import reels_in
from luckyqt.engine.errors import KeyPath, Problem
from luckyqt.language import tr
from luckyqt.ui.studio.bench import Bench
from luckyqt.ui.studio.forms.grid_input import GridInput, PaysInput
from luckyqt.ui.studio.forms.inputs import (
    ChoiceInput,
    Input,
    ReelsInput,
    SwitchInput,
    SymbolInput,
    TextInput,
)
from luckyqt.ui.studio.forms.labels import Text, Tone
from luckyqt.ui.studio.forms.tables import EntriesModel, MatchModel, RecordsModel
from luckyqt.ui.studio.forms.words import key_title

_MOST_PROBLEMS_AT_A_FIELD, _LONGEST_TITLE = 3, 40


class Form(QWidget):
    def __init__(self, bench: Bench) -> None:
        super().__init__()
        self.bench = bench
        self.inputs: dict[KeyPath, Input] = {}
        self.messages: dict[KeyPath, Text] = {}
        self._rows = QFormLayout(self)
        self._rows.setContentsMargins(0, 0, 0, 0)
        self._rows.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)

    def add_fields(self, table: KeyPath, fields: Iterable[Field]) -> None:
        for field in fields:
            self.add(key_title(field.name), _input_for(self.bench, (*table, field.name), field))

    def add(self, title: str, input: Input) -> None:
        message, column = Text(tone=Tone.PROBLEM), QVBoxLayout()
        column.setSpacing(2)
        column.addWidget(input)
        column.addWidget(message)
        message.hide()
        input.name_it(title)
        self.inputs[input.path], self.messages[input.path] = input, message
        if input.is_wide:
            self._rows.addRow(column)
        else:
            title = "" if isinstance(input, SwitchInput) else title[:_LONGEST_TITLE]
            self._rows.addRow(QLabel(title, textFormat=Qt.TextFormat.PlainText), column)

    def refresh(self) -> None:
        for path, input in self.inputs.items():
            input.refresh()
            text = in_words(map(input.describe, self.bench.odds.problems_under(path)))
            self.messages[path].say(text)
            (input.focusProxy() or input).setAccessibleDescription(text)

    def input_at(self, path: KeyPath) -> Input | None:
        return next((input for own, input in self.inputs.items() if path[: len(own)] == own), None)

    def without_a_field(self, problems: Sequence[Problem]) -> list[Problem]:
        return [problem for problem in problems if not self.input_at(problem.path)]


def in_words(problems: Iterable[str]) -> str:
    return "\n".join([*dict.fromkeys(filter(None, problems))][:_MOST_PROBLEMS_AT_A_FIELD])


class RecordInput(Input):
    """A form inside a form. One that may be left out has a switch."""

    def __init__(self, bench: Bench, path: KeyPath, field: Field) -> None:
        super().__init__(bench, path, field)
        self._needed = [own for own in field.fields if own.is_required]
        self.switch, self.form, column = QCheckBox(tr("Yes")), Form(bench), QVBoxLayout()
        self.form.add_fields(path, field.fields)
        column.addWidget(self.switch)
        column.addWidget(self.form)
        self.row.addLayout(column)
        self._has_switch = bool(self._needed) and not field.is_required
        self.switch.setVisible(self._has_switch)
        self.switch.clicked.connect(self._switched)
        if self._has_switch:
            self.setFocusProxy(self.switch)

    def refresh(self) -> None:
        self.switch.setChecked(self.value is not None)
        self.form.setVisible(self.value is not None or not self._has_switch)
        self.form.refresh()

    def go_to(self, path: KeyPath) -> None:
        (self.form.input_at(path) or self).setFocus()

    def describe(self, problem: Problem) -> str:
        return "" if self.form.input_at(problem.path) else super().describe(problem)

    def _switched(self, on: bool) -> None:
        draft = self.bench.draft
        record = new_record(self._needed, draft.symbols, reels_in(draft.keys))
        draft.put(self.path, record if on else None)


def _input_for(bench: Bench, path: KeyPath, field: Field) -> Input:
    match field.sort:
        case Sort.SWITCH:
            return SwitchInput(bench, path, field, key_title(field.name))
        case Sort.CHOICE:
            return ChoiceInput(bench, path, field)
        case Sort.SYMBOL | Sort.SYMBOLS | Sort.SYMBOL_LIST:
            return SymbolInput(bench, path, field)
        case Sort.REELS:
            return ReelsInput(bench, path, field)
        case Sort.RECORD:
            return RecordInput(bench, path, field)
        case Sort.PAYS:
            return PaysInput(bench, path, field)
        case Sort.BY_COUNT | Sort.BY_SYMBOL:
            return GridInput(EntriesModel(bench, path, field))
        case Sort.MATCH:
            return GridInput(MatchModel(bench, path, field))
        case Sort.RECORDS:
            return GridInput(RecordsModel(bench, path, field))
    return TextInput(bench, path, field)
