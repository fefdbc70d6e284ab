"""Writing the PAR sheet of the draft, while editing goes on."""

from functools import partial
from pathlib import Path

from luckyqt.engine.paytable import Paytable
from luckyqt.language import tr
from luckyqt.odds.figures import Odds
from luckyqt.reports.par_sheet import write_par_sheet
from luckyqt.reports.study import odds_with_ranges
from luckyqt.ui.job import Job
from luckyqt.ui.studio.editor import Editor
from luckyqt.widgets.dialogs import choose_file


class ParSheetExport:
    def __init__(self, editor: Editor) -> None:
        self._editor, self._bench, self._notice = editor, editor.bench, editor.notice
        self._job = Job(self._bench.session.clock, editor)
        self._job.done.connect(self._write)
        self._job.failed.connect(self._notice.tell)
        self._bench.draft.closing.connect(self._job.cancel)

    def ask_where(self, paytable: Paytable) -> None:
        name, home = f"{paytable.id}-odds", self._bench.draft.workspace.home
        choose_file(
            self._editor,
            tr("Export PAR Sheet"),
            {"html": tr("Web page"), "xlsx": tr("Spreadsheet"), "json": "JSON"},
            partial(self._start, paytable),
            save_as=str(home.with_name(name)) if home else name,
        )

    def _start(self, paytable: Paytable, file: Path) -> None:
        self._paytable, self._file = paytable, file
        self._notice.tell(tr("Working out the odds…"), {tr("C&ancel"): self._job.cancel})
        self._job.start(odds_with_ranges, paytable, None)

    def _write(self, odds: Odds) -> None:
        news = tr("Wrote {path}.", path=self._file)
        self._bench.disk.run(
            partial(write_par_sheet, self._paytable, odds, self._file),
            lambda _: self._notice.tell(news),
        )
