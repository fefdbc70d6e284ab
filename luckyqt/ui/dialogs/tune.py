"""Tune the open machine into a new paytable file, show what changed, and offer to play it."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QTabWidget, QWidget

from luckyqt.engine.errors import LuckyQtError
from luckyqt.language import tr
from luckyqt.odds.figures import Headline
from luckyqt.odds.tuning.search import Request
from luckyqt.reports.tuning import Tuned
from luckyqt.tuned_copy import tune_to_file
from luckyqt.ui.dialogs.table_view import TableView
from luckyqt.ui.dialogs.targets import TargetsDialog
from luckyqt.ui.session import Session
from luckyqt.widgets.dialogs import Dialog, StandardButton, choose_file, plain_label, warn


class TuneDialog(TargetsDialog):
    def __init__(self, session: Session, odds: Headline, parent: QWidget) -> None:
        assert session.loaded
        title = tr("Tune into a New Machine")
        super().__init__(title, session.loaded.paytable, odds, session.clock, parent)
        self._session, self._loaded, self._opener, self._out = (
            session,
            session.loaded,
            parent,
            Path(),
        )
        self.buttons.button(StandardButton.Ok).setText(tr("Tune and &Save…"))
        self.job.done.connect(self._show_result)
        self.show_status(tr("The tuned machine is saved as a file of its own."))

    def asked_for(self, request: Request) -> None:
        name, kinds = f"{self._loaded.paytable.id}-tuned.toml", {"toml": tr("Machine")}
        start = partial(self._tune_into, request)
        choose_file(self, tr("Save Tuned Machine"), kinds, start, save_as=name)

    def _tune_into(self, request: Request, out: Path) -> None:
        self._out = out
        self.start(tune_to_file, self._loaded.origin, request, out)

    def _show_result(self, tuned: Tuned) -> None:
        self._session.remember(self._out)
        result = TunedDialog(self._session, tuned, self._out, self._opener)
        self.done(Dialog.DialogCode.Accepted)
        result.open()


class TunedDialog(Dialog):
    def __init__(self, session: Session, tuned: Tuned, out: Path, parent: QWidget) -> None:
        super().__init__(tr("Tuned Machine"), parent)
        self._session, self._opener, self._out = session, parent, out
        notes = filter(None, [tr("Saved {path}.", path=out), *tuned.notes(), tuned.warning()])
        self.body.addWidget(plain_label("\n".join(notes)))
        self.tabs = QTabWidget()
        for table in (tuned.comparison(), tuned.changes()):
            self.tabs.addTab(TableView(table), table.title)
        self.body.addWidget(self.tabs, 1)
        self.add_button(tr("&Play It"), self._play)
        self.resize_within_screen(680, 440)

    def _play(self) -> None:
        self.accept()
        try:
            self._session.choose(str(self._out))
        except LuckyQtError as error:
            warn(self._opener, str(error))
