"""The lab as one widget: tabs of experiments, their settings, a chart, and what it means."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QComboBox,
    QHBoxLayout,
    QLabel,
    QProgressBar,
    QPushButton,
    QTabBar,
    QVBoxLayout,
    QWidget,
)

from luckyqt.engine.errors import LuckyQtError
from luckyqt.language import tr
from luckyqt.registry import Loaded, Registry
from luckyqt.reports.plot import Plot
from luckyqt.ui.lab.findings import Findings
from luckyqt.ui.lab.forecaster import Forecaster
from luckyqt.ui.lab.full_screen import FullScreen
from luckyqt.ui.lab.machines import Machine, MachineChoice
from luckyqt.ui.lab.pages import LongRunPage, Page, PlayersPage, SideBySidePage
from luckyqt.ui.lab.run import Run
from luckyqt.widgets.actions.local_keys import on_enter
from luckyqt.widgets.charts.chart import Chart
from luckyqt.widgets.clock import Clock


class Lab(QWidget):
    """It starts no process until Run is pressed."""

    def __init__(self, clock: Clock, registry: Registry, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.is_animated = True
        """If not, results are drawn as soon as they come."""
        self._clock = clock
        self._machine: Machine | None = None
        self._forecaster = Forecaster(clock, self)
        self._full_screen: FullScreen | None = None
        self.pages = (LongRunPage(), PlayersPage(), SideBySidePage())
        self.tabs = QTabBar(expanding=False, drawBase=False)
        self.rival = MachineChoice(registry, clock)
        self.view, self.progress = QComboBox(), QProgressBar(textVisible=False)
        self.chart, self.findings = Chart(Plot(title="")), Findings()
        self.run_button = _button(tr("&Run"), self._run_or_stop)
        self._screen_button = _button(tr("F&ull Screen"), self._switch_screen)
        self._export_button = _button(tr("E&xport…"), self.chart.export)
        self._bench = self._lay_out()
        self._holder = QVBoxLayout(self)
        self._holder.setContentsMargins(0, 0, 0, 0)
        self._holder.addWidget(self._bench)
        self.tabs.currentChanged.connect(self._turn)
        self.rival.activated.connect(self._follow_machines)
        self._forecaster.found.connect(self._refresh)
        self._forecaster.failed.connect(self._fail)
        self.view.activated.connect(self._change_view)
        for page in self.pages:
            on_enter(page, self._start)
        self._turn()

    @property
    def page(self) -> Page:
        return self.pages[self.tabs.currentIndex()]

    @property
    def is_running(self) -> bool:
        return bool(self.page.run and self.page.run.is_running)

    def show_machine(self, loaded: Loaded) -> None:
        """Results are cleared if its odds differ from those that they were found at."""
        self._machine = Machine(loaded.paytable.name, loaded.paytable)
        for page in self.pages:
            page.fit(loaded.paytable)
        self._follow_machines()

    def offer(self, name: str, loaded: Loaded) -> None:
        """One more machine to compare with, or a newer one under the same name."""
        self.rival.offer(Machine(name, loaded.paytable))
        self._follow_machines()

    def stop(self) -> None:
        """End every worker. What has been drawn stays."""
        self._forecaster.stop()
        for page in self.pages:
            if page.run:
                page.run.stop()

    def _lay_out(self) -> QWidget:
        for page in self.pages:
            self.tabs.addTab(page.title)
        self.tabs.setAccessibleName(tr("Experiment"))
        self.tabs.setUsesScrollButtons(False)
        self.rival.setAccessibleName(tr("Compare with"))
        self.view.setAccessibleName(tr("Show"))
        self.view.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.progress.setAccessibleName(tr("Progress"))
        self.progress.setFixedHeight(6)
        policy = self.progress.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self.progress.setSizePolicy(policy)
        settings = QHBoxLayout()
        for page in self.pages:
            settings.addWidget(page)
        settings.addWidget(self.run_button, 0, Qt.AlignmentFlag.AlignBottom)
        settings.addStretch(1)
        bench = QWidget()
        column = QVBoxLayout(bench)
        column.setContentsMargins(0, 0, 0, 0)
        column.addLayout(_row([self.tabs], [_label(tr("Com&pare with"), self.rival), self.rival]))
        column.addLayout(settings)
        column.addWidget(self.progress)
        column.addWidget(self.chart, 1)
        column.addWidget(self.findings)
        views = [_label(tr("Sho&w"), self.view), self.view]
        column.addLayout(_row(views, [self._screen_button, self._export_button]))
        return bench

    def _machines(self) -> list[Machine]:
        first, second = self._machine, self.rival.machine
        if first and second and second.name == first.name:
            second = second._replace(name=tr("{name} (2)", name=second.name))
        return [machine for machine in (first, second) if first and machine]

    def _follow_machines(self) -> None:
        machines = self._machines()
        self._forecaster.stop(but_for=machines)
        odds_keys = [machine.odds_key for machine in machines]
        for page in self.pages:
            if page.run and [machine.odds_key for machine in page.run.machines] == odds_keys:
                page.run.machines = machines  # Only a name or a look has changed.
            else:
                _clear(page)
        self._refresh()

    def _turn(self) -> None:
        for page in self.pages:
            page.setVisible(page is self.page)
            if page.run and page.run.is_running:
                page.run.stop()
        self.view.clear()
        self.view.addItems(self.page.views)
        self.view.setCurrentIndex(self.page.view)
        self._refresh()

    def _change_view(self, view: int) -> None:
        self.page.view = view
        self._refresh()

    def _run_or_stop(self) -> None:
        if self.is_running:
            self.stop()
        else:
            self._start()

    def _start(self) -> None:
        if not (machines := self._machines()):
            return
        page = self.page
        try:
            experiment = page.experiment(machines[0].paytable)
        except LuckyQtError as error:
            self.findings.show_rows([[str(error)]])
            return
        _clear(page)
        page.run = Run(experiment, machines, self._forecaster, self._clock, self)
        page.run.changed.connect(self._refresh)
        page.run.start(self.is_animated)
        self._refresh()

    def _fail(self, problem: str) -> None:
        if (run := self.page.run) and run.lacks_odds:
            run.fail(problem)

    def _refresh(self) -> None:
        page, run = self.page, self.page.run
        self.run_button.setText(tr("S&top") if self.is_running else tr("&Run"))
        self.run_button.setEnabled(self._machine is not None)
        self.progress.setVisible(self.is_running)
        self._export_button.setEnabled(bool(run and run.has_results))
        if not (run and run.has_results):
            self.progress.setMaximum(0 if self.is_running else 100)
            self.chart.show_plot(Plot(title=_notice(page)))
            self.findings.show_rows([[run.problem if run else ""]])
            return
        self.progress.setMaximum(100)
        self.progress.setValue(round(100 * run.done))
        self.chart.file_name = f"{run.machines[0].paytable.id}-{page.file_name}"
        self.chart.show_plot(run.experiment.plot(run.subjects, run.shown, page.view))
        self.findings.show_rows(
            [[run.problem]] if run.problem else run.experiment.findings(run.subjects, run.shown)
        )

    def _switch_screen(self) -> None:
        if self._full_screen:
            self._full_screen.close()
            return
        self._full_screen = FullScreen(self._bench, self)
        self._full_screen.finished.connect(self._take_back)
        self._screen_button.setText(tr("Leave F&ull Screen"))
        self._full_screen.showFullScreen()
        self.run_button.setFocus()

    def _take_back(self) -> None:
        self._full_screen = None
        self._holder.addWidget(self._bench)
        self._screen_button.setText(tr("F&ull Screen"))
        self._screen_button.setFocus()


def _notice(page: Page) -> str:
    if page.run and page.run.is_running:
        return (
            tr("Working out the odds…") if page.run.lacks_odds else tr("Playing the first rounds…")
        )
    return (
        tr("The experiment could not be run.") if page.run and page.run.problem else page.invitation
    )


def _clear(page: Page) -> None:
    if run := page.run:
        page.run = None
        run.stop()
        run.deleteLater()


def _button(text: str, action: Callable[[], object]) -> QPushButton:
    button = QPushButton(text, autoDefault=False)
    button.clicked.connect(lambda: action())
    return button


def _label(text: str, field: QWidget) -> QLabel:
    label = QLabel(text)
    label.setBuddy(field)
    return label


def _row(left: list[QWidget], right: list[QWidget]) -> QHBoxLayout:
    row = QHBoxLayout()
    for widget in left + right:
        row.addWidget(widget)
    row.insertStretch(len(left), 1)
    return row
