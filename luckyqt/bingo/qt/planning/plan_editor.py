"""The fields of one game: its variant, and its stages with their patterns and prizes."""

from collections.abc import Mapping
from dataclasses import replace

from PySide6.QtCore import QSize, Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFormLayout,
    QHBoxLayout,
    QLineEdit,
    QPushButton,
    QWidget,
)

from luckyqt.bingo.cards.bundled_patterns import bundled_patterns, pattern_title
from luckyqt.bingo.cards.patterns import Pattern
from luckyqt.bingo.cards.variants import Variant
from luckyqt.bingo.game.plans import LONGEST_TEXT, MAX_STAGES, Plan, Stage, plan_of
from luckyqt.bingo.game.seats import plain_text
from luckyqt.bingo.qt.parts.fields import VariantBox
from luckyqt.bingo.qt.parts.goal import pattern_icon
from luckyqt.language import tr

_ICON = 24
_USUAL_STAGES = ("line", "two-lines", "coverall")


class StageRow(QWidget):
    def __init__(self, number: int, has_prize: bool) -> None:
        super().__init__()
        self._choices: list[Pattern] = []
        self.pattern = QComboBox(iconSize=QSize(_ICON, _ICON), maxVisibleItems=14)
        self.pattern.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.pattern.setMinimumContentsLength(12)
        self.pattern.setAccessibleName(tr("Pattern of stage {number}", number=number))
        self.prize = QLineEdit(maxLength=LONGEST_TEXT, placeholderText=tr("Prize"))
        self.prize.setAccessibleName(tr("Prize of stage {number}", number=number))
        self.setFocusProxy(self.pattern)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(self.pattern, 1)
        row.addWidget(self.prize, 1)
        self.prize.setVisible(has_prize)

    def show_stage(self, stage: Stage, choices: Mapping[str, Pattern]) -> None:
        offered = list({**choices, stage.pattern.name: stage.pattern}.values())
        if offered != self._choices:
            self._choices = offered
            self.pattern.clear()
            for choice in offered:
                self.pattern.addItem(
                    pattern_icon(choice.variant, choice.example(), _ICON), pattern_title(choice)
                )
        self.pattern.setCurrentIndex(offered.index(stage.pattern))
        self.prize.setText(stage.prize)
        self.prize.setCursorPosition(0)  # A long one shows its start.

    def stage(self) -> Stage:
        prize = plain_text(self.prize.text(), LONGEST_TEXT)
        return Stage(self._choices[self.pattern.currentIndex()], prize)


class PlanEditor(QWidget):
    changed = Signal()

    def __init__(self, own_patterns: Mapping[str, Pattern], in_a_programme: bool) -> None:
        """Only a programme's games have names and prizes."""
        super().__init__()
        self.own_patterns, self.plan = dict(own_patterns), plan_of()
        self.name = QLineEdit(maxLength=LONGEST_TEXT, placeholderText=tr("Optional"))
        self.variant = VariantBox(75)
        self.rows = [StageRow(number + 1, in_a_programme) for number in range(MAX_STAGES)]
        self.add = QPushButton(tr("Add a Sta&ge"), autoDefault=False)
        self.remove = QPushButton(tr("Remove a Stage"), autoDefault=False)
        self.skip = QCheckBox(tr("S&kip balls that the patterns cannot use"))
        self._lay_out(in_a_programme)
        for edited in (self.name.textEdited, self.skip.clicked):
            edited.connect(self._read)
        for row in self.rows:
            row.pattern.activated.connect(self._read)
            row.prize.textEdited.connect(self._read)
        self.variant.activated.connect(self._change_variant)
        self.add.clicked.connect(self._add_stage)
        self.remove.clicked.connect(lambda: self._change(stages=self.plan.stages[:-1]))

    def _lay_out(self, in_a_programme: bool) -> None:
        self._form, buttons = QFormLayout(self), QHBoxLayout()
        self._form.setContentsMargins(0, 0, 0, 0)
        self._form.addRow(tr("Na&me:"), self.name)
        self._form.setRowVisible(self.name, in_a_programme)
        self._form.addRow(tr("&Balls:"), self.variant)
        for number, row in enumerate(self.rows, 1):
            self._form.addRow(tr("Stage &{number}:", number=number), row)
        for button in (self.add, self.remove):
            buttons.addWidget(button)
        self._form.addRow("", buttons)
        self._form.addRow(self.skip)

    def show_plan(self, plan: Plan) -> None:
        self.plan, choices = plan, self._choices(plan.variant)
        self.name.setText(plan.name)
        self.variant.choose(plan.variant)
        self.skip.setChecked(plan.skip_unused)
        self.skip.setEnabled(plan.variant == 75)
        for row, stage in zip(self.rows, plan.stages, strict=False):
            row.show_stage(stage, choices)
        for index, row in enumerate(self.rows):
            self._form.setRowVisible(row, index < len(plan.stages))
        self.add.setEnabled(len(plan.stages) < MAX_STAGES)
        self.remove.setEnabled(len(plan.stages) > 1)

    def _choices(self, variant: Variant) -> dict[str, Pattern]:
        return bundled_patterns(variant) | (self.own_patterns if variant == 75 else {})

    def _read(self) -> None:
        stages = tuple(row.stage() for row in self.rows[: len(self.plan.stages)])
        name = plain_text(self.name.text(), LONGEST_TEXT)
        self.plan = Plan(self.plan.variant, stages, name, self.skip.isChecked())
        self.changed.emit()

    def _change(self, **changes: object) -> None:
        self.show_plan(replace(self.plan, **changes))  # type: ignore[arg-type]
        self.changed.emit()

    def _change_variant(self) -> None:
        choices = self._choices(self.variant.variant)
        stages = tuple(
            Stage(choices.get(stage.pattern.name, choices[_usual_pattern(index)]), stage.prize)
            for index, stage in enumerate(self.plan.stages)
        )
        self._change(variant=self.variant.variant, stages=stages)

    def _add_stage(self) -> None:
        pattern = self._choices(self.plan.variant)[_usual_pattern(len(self.plan.stages))]
        self._change(stages=(*self.plan.stages, Stage(pattern)))


def _usual_pattern(stage: int) -> str:
    return _USUAL_STAGES[min(stage, len(_USUAL_STAGES) - 1)]
