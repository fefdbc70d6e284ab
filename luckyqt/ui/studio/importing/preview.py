"""What a selection would import, or why it cannot."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QLabel, QStackedWidget, QVBoxLayout, QWidget

from luckyqt.formats.importing import Imported, Shape
from luckyqt.formats.importing.pays import Pays
from luckyqt.language import number, tr, tr_count
from luckyqt.ui.studio.importing.tables import TextTable
from luckyqt.ui.studio.payline_pictures import PaylinePictures
from luckyqt.widgets.dialogs import plain_label

_WARNINGS_SHOWN = 3
_LONGEST_NAME = 24


class Preview(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.summary = plain_label()
        self.table = TextTable(tr("What will be imported"))
        self.table.setSelectionMode(TextTable.SelectionMode.SingleSelection)
        self.pictures = PaylinePictures()
        self.message = _selectable_label(16)
        self.message.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.message.setFrameShape(QFrame.Shape.StyledPanel)
        self.warnings = _selectable_label(8)
        self.warnings.setStyleSheet("background: #ffe9a8; color: #3a2400")
        self._pages = QStackedWidget()
        for page in (self.message, self.table, self.pictures):
            self._pages.addWidget(page)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.summary)
        column.addWidget(self._pages, 1)
        column.addWidget(self.warnings)

    def show_waiting(self) -> None:
        self._show(self.message, tr("Preview"))
        self.message.setText(tr("Reading…"))

    def show_problem(self, problem: str) -> None:
        self._show(self.message, tr("This cannot be imported"))
        self.message.setText(problem)

    def show_taken(self, taken: Imported, warnings: Sequence[str], machine: Shape) -> None:
        if taken.paylines:
            self.pictures.fill(taken.paylines, machine.rows)
            summary = tr_count("{count} payline", "{count} paylines", len(taken.paylines))
            self._show(self.pictures, summary, warnings)
        elif taken.pays:
            self._show(self.table, self._fill_pays(taken.pays), warnings)
        else:
            reels = taken.reels or taken.free_reels or taken.weights or taken.free_weights
            self._show(self.table, self._fill_reels(reels or []), warnings)

    def _show(self, page: QWidget, summary: str, warnings: Sequence[str] = ()) -> None:
        self._pages.setCurrentWidget(page)
        self.summary.setText(summary)
        shown = [*warnings[:_WARNINGS_SHOWN]]
        if more := len(warnings) - len(shown):
            shown.append(
                tr_count("There is {count} more warning.", "There are {count} more warnings.", more)
            )
        self.warnings.setText("\n".join(shown))
        self.warnings.setVisible(bool(shown))
        self.message.clear()

    def _fill_pays(self, pays: Pays) -> str:
        counts = sorted({count for table in pays.values() for count in table})
        texts = [
            [number(table[n]) if n in table else "" for n in counts] for table in pays.values()
        ]
        names = [name[:_LONGEST_NAME] + "…" * (len(name) > _LONGEST_NAME) for name in pays]
        self.table.fill([f"{number(n)} ×" for n in counts], names, lambda row, at: texts[row][at])
        return tr_count("The pays of {count} symbol", "The pays of {count} symbols", len(pays))

    def _fill_reels(self, reels: Sequence[Sequence[str | int]]) -> str:
        def text(stop: int, reel: int) -> str:
            value = reels[reel][stop] if stop < len(reels[reel]) else ""
            return value if isinstance(value, str) else number(value)

        lengths = [*map(len, reels)]
        names = [tr("Reel {n}", n=n + 1) for n in range(len(reels))]
        self.table.fill(names, range(1, max(lengths) + 1), text)
        return tr_count(
            "{count} reel, of length {lengths}",
            "{count} reels, of length {lengths}",
            len(reels),
            lengths=" · ".join(map(number, lengths if len({*lengths}) > 1 else lengths[:1])),
        )


def _selectable_label(margin: int) -> QLabel:
    label = plain_label()
    label.setMargin(margin)
    label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    return label
