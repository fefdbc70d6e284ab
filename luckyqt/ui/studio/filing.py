"""Between a draft and its file: saving, keeping unsaved work, and noticing changes outside."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QStandardPaths, Signal
from PySide6.QtWidgets import QMessageBox

from luckyqt.drafts.taking_in import with_pictures_renamed
from luckyqt.drafts.workspace import ChangedOutsideError, Saved
from luckyqt.engine.errors import LuckyQtError
from luckyqt.formats.keys import Keys
from luckyqt.language import tr
from luckyqt.ui.file_watch import FileWatch
from luckyqt.ui.studio.editor import Editor
from luckyqt.widgets.dialogs import choose_file, message_box, warn

Then = Callable[[], object]
_Role = QMessageBox.ButtonRole
_Choices = dict[str, tuple[_Role, Then]]


class Filing(QObject):
    changed = Signal()

    def __init__(self, editor: Editor) -> None:
        super().__init__(editor)
        self._editor, self._bench, self._notice = editor, editor.bench, editor.notice
        self._draft, self._workspace = editor.bench.draft, editor.bench.draft.workspace
        self._watch: FileWatch | None = None
        self._draft.changed.connect(self._keep)
        self._follow_the_file()

    def recover(self, keys: Keys) -> None:
        self._draft.edit(tr("Recovery"), lambda saved: keys)
        if not self._workspace.home:
            self._mark_saved(None)
        self._notice.tell(tr("Your unsaved work is back."))
        self._look_outside()

    def save(self, then: Then | None = None) -> None:
        if home := self._workspace.home:
            self._write(home, then)
        else:
            self.save_as(then)

    def save_as(self, then: Then | None = None) -> None:
        documents = QStandardPaths.writableLocation(
            QStandardPaths.StandardLocation.DocumentsLocation
        )
        folder = Path(documents) if Path(documents).is_dir() else Path.home()
        name = self._workspace.home or folder / self._workspace.file_for(self._draft.keys).name
        kinds, write = {"toml": tr("Machine")}, partial(self._write, then=then)
        choose_file(self._editor, tr("Save Machine"), kinds, write, save_as=str(name))

    def leave(self, then: Then) -> None:
        """Asks first, if there is unsaved work."""
        self._editor.finish_typing()
        if not self._bench.is_modified:
            then()
            return
        question = tr("Save the changes to “{name}”?", name=self._draft.name[:80])
        choices: _Choices = {
            tr("&Save"): (_Role.AcceptRole, partial(self.save, then)),
            tr("&Discard"): (_Role.DestructiveRole, then),
        }
        self._ask(question, choices)

    def _write(self, target: Path, then: Then | None, over_changes: bool = False) -> None:
        def write() -> None:
            keys, save = self._draft.keys, self._workspace.save
            self._bench.disk.run(
                partial(save, keys, target, over_changes), partial(saved, keys), failed
            )

        def saved(keys: Keys, result: Saved) -> None:
            renamed = partial(with_pictures_renamed, new_names=result.new_names)
            self._draft.edit(tr("Picture Names"), renamed)
            self._mark_saved(renamed(keys))
            self._notice.hide()
            self._bench.session.remember_saved(target, self._draft.name)
            self._bench.odds.review_again()  # With no id of its own, it has the file's.
            if result.aside:
                self._notice.tell(
                    tr("The file that was there is kept as {path}.", path=result.aside)
                )
            if then:
                self.leave(then)

        def failed(error: LuckyQtError) -> None:
            if not isinstance(error, ChangedOutsideError):
                warn(self._editor, tr("It was not saved. {cause}", cause=error))
                return
            question = tr(
                "{name} has been changed by another program. If you save yours, that version is "
                "kept beside it.",
                name=error,
            )
            choices: _Choices = {
                tr("Save &As…"): (_Role.AcceptRole, partial(self.save_as, then)),
                tr("Save &Mine"): (_Role.DestructiveRole, partial(self._write, target, then, True)),
            }
            self._ask(question, choices)

        self._editor.finish_typing()
        self._bench.disk.when_idle(write)  # A reload or a picture may be on its way to the draft.

    def _ask(self, question: str, choices: _Choices) -> None:
        box = message_box(self._editor, question, QMessageBox.Icon.Question)
        for title, (role, act) in choices.items():
            button = box.addButton(title, role)
            button.clicked.connect(lambda checked=False, act=act: act())
            if role is _Role.AcceptRole:
                box.setDefaultButton(button)
        box.addButton(QMessageBox.StandardButton.Cancel)
        box.open()

    def _mark_saved(self, keys: Keys | None) -> None:
        self._bench.saved_keys = keys
        self._keep()
        self._follow_the_file()

    def _keep(self) -> None:
        draft, keys, is_modified = self._draft, self._draft.keys, self._bench.is_modified

        def keep_unless_overtaken() -> None:
            if keys is draft.keys and is_modified:
                self._workspace.keep_unsaved(keys)
            elif keys is draft.keys:
                self._workspace.drop_unsaved()

        self._bench.disk.run(keep_unless_overtaken)
        self.changed.emit()

    def _follow_the_file(self) -> None:
        if self._watch:
            self._watch.deleteLater()
        files = self._workspace.files_at_home
        self._watch = FileWatch(files, self._bench.session.clock, self) if files else None
        if self._watch:
            self._watch.changed.connect(self._look_outside)

    def _look_outside(self) -> None:
        self._bench.disk.run(self._workspace.take_changed_pictures)
        self._bench.disk.run(self._workspace.changed_outside, self._seen_outside)

    def _seen_outside(self, changed: Path | None) -> None:
        self._bench.pictures.draw_again()
        self._bench.odds.review_again()
        if not changed:
            return
        name = changed.name
        if not changed.exists():
            self._mark_saved(None)
            self._notice.tell(
                tr("{name} has been moved or deleted. Save writes it again.", name=name)
            )
        elif self._bench.is_modified:
            choices: dict[str, Then] = {
                tr("Load That Version"): partial(self._reload, name),
                tr("Keep Mine"): self._notice.hide,
            }
            self._notice.tell(tr("{name} has been changed by another program.", name=name), choices)
        else:
            self._reload(name)

    def _reload(self, changed: str) -> None:
        home = self._workspace.home
        assert home

        def loaded(keys: Keys) -> None:
            self._draft.edit(tr("Reload"), lambda old: keys)
            self._mark_saved(self._draft.keys)
            self._bench.pictures.draw_again()
            self._bench.odds.review_again()
            self._notice.tell(
                tr("{name} was changed by another program, and is loaded.", name=changed)
            )

        def failed(error: LuckyQtError) -> None:
            self._notice.tell(tr("Another program’s change cannot be loaded. {cause}", cause=error))

        self._bench.disk.run(partial(self._workspace.read, home, as_home=True), loaded, failed)
