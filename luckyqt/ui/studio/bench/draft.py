"""The machine that is being edited: its keys, and each edit of them as a step to undo."""

from collections.abc import Callable
from functools import cached_property

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from luckyqt.drafts.symbols import symbols_in
from luckyqt.drafts.workspace import Workspace
from luckyqt.engine.errors import KeyPath, LuckyQtError
from luckyqt.formats.keys import Keys, has_changed, with_value
from luckyqt.language import tr

Change = Callable[[Keys], Keys]


class Draft(QObject):
    changed = Signal()
    refused = Signal(str)
    closing = Signal()
    revisited = Signal(int)
    """With the page on which the step that was just undone, or redone, was made."""

    def __init__(self, workspace: Workspace, keys: Keys, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.workspace, self.kinds, self.keys = workspace, workspace.kinds, keys
        self.history = QUndoStack(self)
        self.page = 0
        self.steps = 0
        """Grows with each new step, undo and redo, but not as typing goes on."""
        self._typing_at: KeyPath | None = None

    @cached_property
    def symbols(self) -> list[str]:
        return symbols_in(self.keys)

    @property
    def name(self) -> str:
        keys = self.keys
        return str(keys.get("name") or keys.get("id") or self.workspace.file_for(keys).stem)

    def edit(self, title: str, change: Change, typing_at: KeyPath | None = None) -> bool:
        """False if it is refused. Edits with the same `typing_at`, in a row, are one step."""
        try:
            keys = change(self.keys)
        except LuckyQtError as error:
            self.refused.emit(str(error))
            return False
        if has_changed(self.keys, keys):
            goes_on = typing_at is not None and typing_at == self._typing_at
            self._typing_at = typing_at
            self.steps += not goes_on
            self.history.push(_Step(self, title, keys, goes_on))
        return True

    def put(self, path: KeyPath, value: object, typing: bool = False) -> None:
        title = tr("Typing") if typing else tr("Change")
        self.edit(title, lambda keys: with_value(keys, path, value), path if typing else None)

    def end_typing(self) -> None:
        self._typing_at = None

    def _show(self, keys: Keys, from_page: int | None) -> None:
        self.keys = keys
        vars(self).pop("symbols", None)
        if from_page is not None:
            self.steps, self._typing_at = self.steps + 1, None
        self.changed.emit()
        if from_page is not None:  # Only now, as the page needs all else to have followed.
            self.revisited.emit(from_page)


class _Step(QUndoCommand):
    """Versions share all that did not change, so keeping both costs little."""

    def __init__(self, draft: Draft, title: str, keys: Keys, goes_on: bool) -> None:
        super().__init__(title)
        self._draft, self._before, self._after, self._goes_on = draft, draft.keys, keys, goes_on
        self._page, self._is_new = draft.page, True

    def id(self) -> int:
        return 0

    def mergeWith(self, other: QUndoCommand) -> bool:
        if isinstance(other, _Step) and other._goes_on:
            self._after = other._after
            return True
        return False

    def redo(self) -> None:
        self._draft._show(self._after, None if self._is_new else self._page)
        self._is_new = False

    def undo(self) -> None:
        self._draft._show(self._before, self._page)
