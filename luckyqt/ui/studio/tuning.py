"""Tuning the draft, as one step that can be undone."""

from functools import partial

from luckyqt.drafts.taking_in import with_tuned_strips
from luckyqt.engine.paytable import Paytable
from luckyqt.language import tr
from luckyqt.odds.figures import Headline
from luckyqt.odds.tuning.search import Found, Request
from luckyqt.reports.tuning import Tuned
from luckyqt.tuned_copy import find_strips
from luckyqt.ui.dialogs.targets import TargetsDialog
from luckyqt.ui.studio.editor import Editor
from luckyqt.widgets.dialogs import StandardButton


class TuneDraftDialog(TargetsDialog):
    def __init__(self, editor: Editor, paytable: Paytable, odds: Headline) -> None:
        super().__init__(tr("Tune"), paytable, odds, editor.bench.session.clock, editor)
        self._editor, self._odds = editor, odds
        self.buttons.button(StandardButton.Ok).setText(tr("&Tune"))
        self.job.done.connect(self._take)
        editor.bench.draft.changed.connect(self.reject)  # As when its file is reloaded.
        self.show_status(tr("The pays stay as they are, and Undo takes it all back."))

    def asked_for(self, request: Request) -> None:
        self._request = request
        self.start(find_strips, request)

    def _take(self, found: Found) -> None:
        self._editor.bench.draft.edit(
            tr("Tuning"), partial(with_tuned_strips, tuned=found.paytable)
        )
        tuned = Tuned(
            self._paytable, self._request, found, self._odds, found.estimates or self._odds
        )
        where = tr("Tuned. The changes are on the Strips page.") if found.edits else ""
        self._editor.notice.tell(" ".join(filter(None, [where, *tuned.notes(), tuned.warning()])))
        self.close()
