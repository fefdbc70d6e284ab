"""The Odds dialog's report: a list of its parts, beside the one that is chosen."""

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QIcon, QPen, QPixmap
from PySide6.QtWidgets import (
    QHBoxLayout,
    QListWidget,
    QListWidgetItem,
    QStackedWidget,
    QVBoxLayout,
    QWidget,
)

from luckyqt.engine.paytable import Paytable
from luckyqt.language import number, tr
from luckyqt.odds.figures import Odds
from luckyqt.reports.odds_plots import win_size_plot
from luckyqt.reports.study import Study
from luckyqt.reports.tables import PaylineTable, ReportTable, headline, method_note
from luckyqt.ui.dialogs.figures import Figure, figure_row
from luckyqt.ui.dialogs.odds.own_return import OwnReturn
from luckyqt.ui.dialogs.table_view import TableView
from luckyqt.widgets import painting
from luckyqt.widgets.charts.chart import Chart
from luckyqt.widgets.dialogs import plain_label

_LIT = "#d9822b"
_WIDEST_LIST, _LOWEST_CHART = 200, 130


class OddsPages(QWidget):
    def __init__(self, paytable: Paytable, study: Study, own: OwnReturn) -> None:
        super().__init__()
        self.contents, self.pages = QListWidget(), QStackedWidget()
        self._tables = study.tables
        self._made = {0: _overview(paytable, study.odds, own)}
        self.contents.setAccessibleName(tr("Contents"))
        self.contents.addItems([tr("Overview"), *(table.title for table in study.tables)])
        self.contents.setSpacing(1)
        self.contents.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.contents.setFixedWidth(min(_WIDEST_LIST, self.contents.sizeHintForColumn(0) + 36))
        self.contents.currentRowChanged.connect(self._turn_to)
        self.contents.setCurrentRow(0)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(12)
        row.addWidget(self.contents)
        row.addWidget(self.pages, 1)

    def _turn_to(self, place: int) -> None:
        """A page is made when it is first wanted, as the strips can be very long."""
        if place not in self._made:
            self._made[place] = _page(self._tables[place - 1])
        if self.pages.indexOf(self._made[place]) < 0:
            self.pages.addWidget(self._made[place])
        self.pages.setCurrentWidget(self._made[place])


class PaylineView(QListWidget):
    def __init__(self, table: PaylineTable) -> None:
        super().__init__()
        self.setAccessibleName(table.title)
        self.setViewMode(QListWidget.ViewMode.IconMode)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setMovement(QListWidget.Movement.Static)
        self.setSelectionMode(QListWidget.SelectionMode.NoSelection)
        self.setSpacing(7)
        reels = len(table.paylines[0])
        self._cell = max(11, min(24, 90 // max(reels, table.height)))
        self.setIconSize(QSize(reels, table.height) * self._cell)
        for n, line in enumerate(table.paylines, 1):
            item = QListWidgetItem(self._picture([*line], table.height), number(n), self)
            rows = " ".join(map(str, line))
            item.setData(Qt.ItemDataRole.AccessibleDescriptionRole, rows)

    def _picture(self, line: list[int], height: int) -> QIcon:
        ratio, cell = self.devicePixelRatioF(), self._cell
        picture = QPixmap(self.iconSize() * ratio)
        picture.setDevicePixelRatio(ratio)
        picture.fill(Qt.GlobalColor.transparent)
        unlit, lit = painting.faded("grey", 0.25), painting.faded(_LIT, 0.35)
        with painting.smooth_painter(picture) as painter:
            for reel, on in enumerate(line):
                for row in range(height):
                    box = QRectF(reel * cell, row * cell, cell - 1, cell - 1)
                    painter.fillRect(box, lit if row == on else unlit)
            pen = QPen(QColor(_LIT), 2.5, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin)
            painter.setPen(pen)
            middle = QPointF(cell - 1, cell - 1) / 2
            painter.drawPolyline([QPointF(*at) * cell + middle for at in enumerate(line)])
        return QIcon(picture)


def _column() -> tuple[QWidget, QVBoxLayout]:
    page = QWidget()
    column = QVBoxLayout(page)
    column.setContentsMargins(0, 0, 0, 0)
    column.setSpacing(10)
    return page, column


def _page(table: ReportTable) -> QWidget:
    page, column = _column()
    if isinstance(table, PaylineTable):
        column.addWidget(PaylineView(table))
        return page
    column.addWidget(TableView(table), 1)
    if table.note:
        column.addWidget(plain_label(table.note))
    return page


def _overview(paytable: Paytable, odds: Odds, own: OwnReturn) -> QWidget:
    figures = [
        Figure(f"{caption}\n{figure.interval}".strip(), figure.text)
        for caption, figure in headline(odds).items()
    ]
    page, column = _column()
    column.addLayout(figure_row(*figures))
    column.addWidget(sizes := Chart(win_size_plot(paytable, odds)), 2)
    column.addWidget(own, 3)
    for chart in (sizes, own.chart):
        chart.setMinimumHeight(_LOWEST_CHART)
    column.addWidget(plain_label(method_note(odds)))
    return page
