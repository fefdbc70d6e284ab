"""A dialog whose contents are work, which Escape must not throw away unasked."""

from collections.abc import Callable, Mapping

from PySide6.QtWidgets import QHBoxLayout, QPushButton, QWidget

from luckyqt.language import tr
from luckyqt.widgets.dialogs import Dialog, StandardButton, confirm


class EditingDialog(Dialog):
    def __init__(self, title: str, parent: QWidget, accept: StandardButton) -> None:
        super().__init__(title, parent, accept | StandardButton.Cancel)
        self._kept: object = None

    def content(self) -> object:
        """Something that is equal for as long as nothing has changed."""
        raise NotImplementedError

    def mark_as_kept(self) -> None:
        self._kept = self.content()

    def unless_work_is_lost(self, action: Callable[[], object]) -> None:
        if self.content() == self._kept:
            action()
        else:
            confirm(self, tr("Discard your changes?"), tr("Discard"), action)

    def reject(self) -> None:
        self.unless_work_is_lost(lambda: self.done(0))


def button_row(actions: Mapping[str, Callable[[], object]]) -> QHBoxLayout:
    row = QHBoxLayout()
    for text, action in actions.items():
        row.addWidget(button := QPushButton(text, autoDefault=False))
        button.clicked.connect(lambda _=False, action=action: action())
    return row
