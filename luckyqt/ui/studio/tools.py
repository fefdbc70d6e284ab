"""What can be done with the open draft as a whole: try, tune, import and export."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject

from luckyqt.drafts.taking_in import shape_of, with_imported
from luckyqt.formats.importing.parts import Imported
from luckyqt.language import tr
from luckyqt.registry import Loaded
from luckyqt.ui.dialogs.lobby.sharing import export_machine
from luckyqt.ui.studio.editor import Editor
from luckyqt.ui.studio.filing import Filing
from luckyqt.ui.studio.importing import ImportDialog
from luckyqt.ui.studio.par_sheet import ParSheetExport
from luckyqt.ui.studio.trying import TryWindow
from luckyqt.ui.studio.tuning import TuneDraftDialog

_SECONDS_UNTIL_TRY_FOLLOWS = 0.7


class Tools(QObject):
    def __init__(self, editor: Editor) -> None:
        super().__init__(editor)
        self.editor, self.filing, self._bench = editor, Filing(editor), editor.bench
        self.history = editor.bench.draft.history
        self.trial: TryWindow | None = None
        self._tried: object = None
        self._par_sheet = ParSheetExport(editor)
        editor.bench.odds.changed.connect(self._soon_update_the_trial)
        editor.bench.draft.closing.connect(lambda: self.trial and self.trial.close())

    def try_it(self) -> None:
        self.editor.with_the_machine(self._show_trial)

    def tune(self) -> None:
        def ask(machine: Loaded) -> None:
            assert self._bench.odds.figures
            TuneDraftDialog(self.editor, machine.paytable, self._bench.odds.figures.headline).open()

        self.editor.with_the_machine(ask, and_odds=True)

    def import_from(self, file: Path) -> None:
        self.editor.finish_typing()
        draft = self._bench.draft

        def take(imported: Imported) -> None:
            draft.edit(tr("Import"), partial(with_imported, kinds=draft.kinds, imported=imported))

        dialog = ImportDialog(file, shape_of(draft.keys), self._bench.session.clock, self.editor)
        dialog.imported.connect(take)
        dialog.open()

    def export(self) -> None:
        def write_and_export(machine: Loaded) -> None:
            draft = self._bench.draft
            self._bench.disk.run(
                partial(draft.workspace.write_here, draft.keys),
                lambda file: export_machine(
                    self.editor, replace(machine, paths=(file,)), self.editor.notice.tell
                ),
            )

        self.editor.with_the_machine(write_and_export)

    def export_par_sheet(self) -> None:
        self.editor.with_the_machine(lambda machine: self._par_sheet.ask_where(machine.paytable))

    def _show_trial(self, machine: Loaded) -> None:
        session = self._bench.session
        if not self.trial:
            self.trial = TryWindow(machine, session.registry, session.clock, session.settings)
            self.trial.closed.connect(self._forget_the_trial)
            self._tried = self._bench.draft.keys
            session.trials.append(self.trial.session)
        self._update_the_trial()
        self.trial.show()
        self.trial.raise_()
        self.trial.activateWindow()

    def _forget_the_trial(self) -> None:
        if self.trial:
            self._bench.session.trials.remove(self.trial.session)
        self.trial = None

    def _soon_update_the_trial(self) -> None:
        if self.trial:
            self._bench.session.clock.after(
                self, _SECONDS_UNTIL_TRY_FOLLOWS, self._update_the_trial
            )

    def _update_the_trial(self) -> None:
        keys = self._bench.draft.keys
        if self.trial and keys is not self._tried and (machine := self._bench.machine):
            self._tried = keys
            self.trial.show_machine(machine)
