"""A table of past rounds."""

from collections.abc import Sequence
from decimal import Decimal

from PySide6.QtCore import (
    QAbstractTableModel,
    QDateTime,
    QLocale,
    QModelIndex,
    QObject,
    QPersistentModelIndex,
    Qt,
)
from PySide6.QtGui import QFont, QShowEvent
from PySide6.QtWidgets import QTableView

from luckyqt.engine.paytable import Paytable
from luckyqt.engine.round import Round
from luckyqt.language import language_in_use, number, tr, tr_count
from luckyqt.storage.past_rounds import PastRound
from luckyqt.ui.slot.banners.tiers import STAKES_IN_A_BIG_WIN

_Index = QModelIndex | QPersistentModelIndex
_Role, _Align = Qt.ItemDataRole, Qt.AlignmentFlag
_ROOT = QModelIndex()
_NUMBER_COLUMNS = (1, 2, 3)
_NARROWEST_COLUMN, _WIDEST_COLUMN, _PADDING = 64, 150, 14


class RoundList(QTableView):
    def __init__(self, title: str, paytable: Paytable) -> None:
        super().__init__()
        self._model = _Model(paytable, self)
        self.rounds = self._model.rounds
        self.setModel(self._model)
        self.setAccessibleName(title)
        self.setAlternatingRowColors(True)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 12)
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setStretchLastSection(True)
        self.horizontalHeader().setResizeContentsPrecision(100)

    @property
    def chosen(self) -> PastRound | None:
        index = self.currentIndex()
        return self.rounds[index.row()] if index.isValid() else None

    def extend(self, rounds: Sequence[PastRound]) -> None:
        if rounds:
            self._model.extend(rounds)
            if not self.chosen:
                self.setCurrentIndex(self._model.index(0, 0))
            if self.isVisible():
                self._fit_columns()

    def showEvent(self, event: QShowEvent) -> None:
        self._fit_columns()
        super().showEvent(event)

    def _fit_columns(self) -> None:
        for column in (0, *_NUMBER_COLUMNS):
            need = min(self.sizeHintForColumn(column), _WIDEST_COLUMN)
            heading = self.horizontalHeader().sectionSizeHint(column)
            self.setColumnWidth(column, max(need + _PADDING, heading, _NARROWEST_COLUMN))


def remarks(past: PastRound, round: Round | None) -> str:
    """What sets a round apart. Only the `round` itself knows what its features did."""
    kinds = {step.kind for spin in round.spins for step in spin.steps} if round else set()
    spins = past.stored.free_spins
    found = (
        "jackpot" in kinds and tr("Jackpot"),
        "bonus" in kinds and tr("Bonus"),
        "respin" in kinds and tr("Respins"),
        spins and tr_count("{count} free spin", "{count} free spins", spins),
        past.stored.bought and tr("Bought"),
    )
    return " · ".join(words for words in found if isinstance(words, str))


class _Model(QAbstractTableModel):
    def __init__(self, paytable: Paytable, parent: QObject) -> None:
        super().__init__(parent)
        self.rounds: list[PastRound] = []
        self._paytable = paytable
        self._headings = (tr("Time"), tr("Stake"), tr("Win"), tr("× stake"), "")
        self._bold = QFont()
        self._bold.setBold(True)
        self._remarks: dict[int, str] = {}
        self._locale = _locale_for_dates()

    def extend(self, rounds: Sequence[PastRound]) -> None:
        self.beginInsertRows(_ROOT, len(self.rounds), len(self.rounds) + len(rounds) - 1)
        self.rounds += rounds
        self.endInsertRows()

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.rounds)

    def columnCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self._headings)

    def data(self, index: _Index, role: int = _Role.DisplayRole) -> object:
        if role == _Role.DisplayRole:
            return self._text(self.rounds[index.row()], index.column())
        if role == _Role.FontRole and self.rounds[index.row()].times >= STAKES_IN_A_BIG_WIN:
            return self._bold
        return _alignment(index.column()) if role == _Role.TextAlignmentRole else None

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole
    ) -> object:
        if orientation != Qt.Orientation.Horizontal:
            return None
        if role == _Role.DisplayRole:
            return self._headings[section]
        return _alignment(section) if role == _Role.TextAlignmentRole else None

    def _text(self, past: PastRound, column: int) -> str:
        won = past.stored.won
        match column:
            case 0:
                when = QDateTime.fromSecsSinceEpoch(int(past.time.timestamp()))
                return self._locale.toString(when, QLocale.FormatType.ShortFormat)
            case 1:
                return number(past.stake)
            case 2:
                return number(won)
            case 3:
                times = Decimal(past.times.numerator) / past.times.denominator
                return number(times, ",.2f") if won else "–"
        if past.stored.id not in self._remarks:
            has_more_to_tell = won and self._paytable.features
            round = past.stored.played_again(self._paytable) if has_more_to_tell else None
            self._remarks[past.stored.id] = remarks(past, round)
        return self._remarks[past.stored.id]


def _locale_for_dates() -> QLocale:
    """The system's if it will do, as it has the country, and so the order of day and month."""
    system, spoken = QLocale.system(), QLocale(language_in_use())
    if spoken.language() not in (system.language(), QLocale.Language.English):
        return spoken
    return QLocale("en_GB") if system.language() == QLocale.Language.C else system


def _alignment(column: int) -> Qt.AlignmentFlag:
    sides = {0: _Align.AlignLeft, **dict.fromkeys(_NUMBER_COLUMNS, _Align.AlignRight)}
    return sides.get(column, _Align.AlignHCenter) | _Align.AlignVCenter
