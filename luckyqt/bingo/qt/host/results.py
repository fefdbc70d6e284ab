"""The winners of this evening and of earlier ones."""

from itertools import islice
from pathlib import Path

from PySide6.QtCore import QDateTime, QLocale, Qt
from PySide6.QtWidgets import QComboBox, QTreeWidgetItem, QWidget

from luckyqt.bingo.files.evening_file import past_evenings
from luckyqt.bingo.files.results import export_results, results_table
from luckyqt.bingo.game.events import Result
from luckyqt.bingo.game.views import HostView
from luckyqt.bingo.qt.parts.fields import Table
from luckyqt.language import tr
from luckyqt.widgets.dialogs import Dialog, choose_file, plain_label

_MAX_EVENINGS = 50


class ResultsDialog(Dialog):
    def __init__(self, results: tuple[Result, ...], parent: QWidget) -> None:
        super().__init__(tr("Results"), parent)
        self._evenings = [results]
        self.evening = QComboBox()
        self.evening.setAccessibleName(tr("Evening"))
        self.evening.addItem(tr("This evening"))
        # Each running evening, this one too, is unreadable for its lock.
        for evening in islice(past_evenings(lambda _: None), _MAX_EVENINGS):
            self._evenings.append(evening.results)
            self.evening.addItem(f"{_day(evening.results[0])} {evening.programme.title}")
        self.table = Table(tr("Results"), results_table(())[0], wide_column=3)
        self._note = plain_label()
        for widget in (self.evening, self.table, self._note):
            self.body.addWidget(widget)
        self._export = self.add_button(tr("&Export CSV…"), self._choose_file)
        self.evening.currentIndexChanged.connect(self._show)
        self._show()
        self.resize_within_screen(860, 460)

    def show_view(self, view: HostView) -> None:
        if view.results != self._evenings[0]:
            self._evenings[0] = view.results
            self._show()

    @property
    def _results(self) -> tuple[Result, ...]:
        return self._evenings[self.evening.currentIndex()]

    def _show(self) -> None:
        _, rows = results_table(self._results)
        self.table.clear()
        self.table.addTopLevelItems([QTreeWidgetItem(row) for row in rows])
        self._export.setEnabled(bool(rows))
        self._note.setText("" if rows else tr("No game has ended yet."))

    def _choose_file(self) -> None:
        def export(path: Path) -> None:
            export_results(self._results, path)
            self._note.setText(tr("The results are saved as {name}.", name=path.name))

        name = f"bingo-{self._results[0].time[:10]}.csv"
        choose_file(self, tr("Export the Results"), {"csv": tr("CSV files")}, export, name)


def _day(result: Result) -> str:
    moment = QDateTime.fromString(result.time, Qt.DateFormat.ISODate)
    return QLocale().toString(moment, QLocale.FormatType.ShortFormat)
