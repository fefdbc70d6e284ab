"""The dialog that prints paper cards, with a picture of the first page."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QLocale, QPointF, QRectF, QSizeF, Qt, Signal
from PySide6.QtGui import QColor, QPageSize, QPaintEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFormLayout,
    QHBoxLayout,
    QLineEdit,
    QSpinBox,
    QWidget,
)

from luckyqt.bingo.cards.paper import MAX_PAPER_CARDS, as_runs, new_set_code
from luckyqt.bingo.cards.variants import Variant
from luckyqt.bingo.game.plans import LONGEST_TEXT
from luckyqt.bingo.qt.paper.pdf import Sheet, draw_page, write_cards
from luckyqt.bingo.qt.paper.set_code import SetCodeField
from luckyqt.bingo.qt.parts.fields import VariantBox
from luckyqt.language import tr, tr_count
from luckyqt.widgets import painting
from luckyqt.widgets.dialogs import Dialog, choose_file, plain_label

_MAX_IN_A_FILE = 1_000
_PAPERS = (QPageSize.PageSizeId.A4, QPageSize.PageSizeId.Letter)
_PREVIEW_SCALE = 4


class _Preview(QWidget):
    def __init__(self, first_page: Callable[[], tuple[Sheet, range]]) -> None:
        super().__init__(accessibleName=tr("The first page"))
        self._first_page = first_page
        self.setMinimumSize(240, 240)

    def paintEvent(self, event: QPaintEvent) -> None:
        sheet, numbers = self._first_page()
        size = QPageSize(sheet.paper).size(QPageSize.Unit.Point) * _PREVIEW_SCALE
        page = QRectF(QPointF(), size.transposed() if sheet.is_sideways else size)
        fitted = page.size().scaled(QSizeF(self.size()), Qt.AspectRatioMode.KeepAspectRatio)
        with painting.smooth_painter(self) as painter:
            painter.translate(QRectF(self.rect()).center())
            painter.scale(*[fitted.width() / page.width() * 0.99] * 2)
            painter.translate(-page.center())
            painter.fillRect(page, QColor("white"))
            painting.outline_rounded(painter, page, 0, "gray", page.width() / fitted.width())
            each = sheet.on_a_page * sheet.cards_together
            draw_page(painter, painting.inset(page, page.width() * 0.035), sheet, numbers[:each])


class PrintDialog(Dialog):
    saved = Signal(str, int, object, str)
    """The set's code, the variant, the cards' numbers and the file's name."""

    def __init__(
        self,
        set_code: str,
        title: str,
        variant: Variant,
        printed: Callable[[str, Variant], frozenset[int]],
        parent: QWidget,
    ) -> None:
        super().__init__(tr("Print Paper Cards"), parent)
        self._printed = printed
        self.code = SetCodeField(set_code or new_set_code())
        self.title = QLineEdit(title, maxLength=LONGEST_TEXT)
        self.variant = VariantBox(variant)
        self.first, self.count = QSpinBox(minimum=1), QSpinBox(minimum=1)
        self.on_a_page, self.paper = QComboBox(), QComboBox()
        self.paper.addItems([tr("A4"), tr("US Letter")])
        in_us = QLocale().measurementSystem() == QLocale.MeasurementSystem.ImperialUSSystem
        self.paper.setCurrentIndex(in_us)
        self.large_print = QCheckBox(tr("&Large print"))
        self.black_and_white = QCheckBox(tr("Black and &white"))
        self.note, self._preview = plain_label(), _Preview(lambda: (self.sheet(), self.numbers()))
        self._lay_out()
        self.add_button(tr("&New Set Code"), lambda: self.code.setText(new_set_code()))
        self._save_button = self.add_button(tr("Save &PDF…"), self._choose_file)
        self._save_button.setDefault(True)
        self._offer_for_the_variant()
        self.variant.currentIndexChanged.connect(self._offer_for_the_variant)
        self.code.textChanged.connect(self._start_after_the_printed)
        for changed in (
            *(self.title.textChanged, self.first.valueChanged, self.count.valueChanged),
            *(self.on_a_page.currentIndexChanged, self.paper.currentIndexChanged),
            *(self.large_print.toggled, self.black_and_white.toggled),
        ):
            changed.connect(self._refresh)
        self.resize_within_screen(760, 480)
        self.count.setFocus()

    def _lay_out(self) -> None:
        form, columns = QFormLayout(), QHBoxLayout()
        form.addRow(tr("&Title:"), self.title)
        form.addRow(tr("&Set code:"), self.code)
        form.addRow(tr("&Balls:"), self.variant)
        form.addRow(tr("Start &from:"), self.first)
        form.addRow(tr("&How many:"), self.count)
        form.addRow(tr("&On a page:"), self.on_a_page)
        form.addRow(tr("Pap&er:"), self.paper)
        for row in (self.large_print, self.black_and_white, self.note):
            form.addRow(row)
        columns.addLayout(form, 1)
        columns.addWidget(self._preview, 1)
        self.body.addLayout(columns)

    def sheet(self) -> Sheet:
        return Sheet(
            self.code.set_code,
            self.variant.variant,
            self.title.text().strip(),
            self.on_a_page.currentData() or 1,
            self.large_print.isChecked(),
            not self.black_and_white.isChecked(),
            _PAPERS[self.paper.currentIndex()],
        )

    def numbers(self) -> range:
        together, first = self.sheet().cards_together, self.first.value() - 1
        return range(first * together + 1, (first + self.count.value()) * together + 1)

    def _offer_for_the_variant(self) -> None:
        in_strips = self.variant.variant == 90
        self.on_a_page.clear()
        for count in (1, 2) if in_strips else (4, 2, 1):
            strips = tr_count("{count} strip of six", "{count} strips of six", count)
            cards = tr_count("{count} card", "{count} cards", count)
            self.on_a_page.addItem(strips if in_strips else cards, count)
        self.first.setPrefix((tr("strip") if in_strips else tr("card")) + " ")
        self.count.setSuffix(" " + (tr("strips") if in_strips else tr("cards")))
        self.first.setMaximum(MAX_PAPER_CARDS // self.sheet().cards_together)
        self.count.setMaximum(_MAX_IN_A_FILE)
        self.count.setValue(10 if in_strips else 40)
        self._start_after_the_printed()

    def _start_after_the_printed(self) -> None:
        """Or two guests could hold the same card."""
        last = max(self._printed(self.code.set_code, self.variant.variant), default=0)
        self.first.setValue(-(-last // self.sheet().cards_together) + 1)
        self._refresh()

    def _refresh(self) -> None:
        sheet = self.sheet()
        left = self.first.maximum() + 1 - self.first.value()
        self.count.setMaximum(min(_MAX_IN_A_FILE // sheet.cards_together, left))
        lines = [tr("This prints cards {numbers}.", numbers=as_runs(self.numbers()))]
        if before := self._printed(sheet.set_code, sheet.variant):
            lines.append(tr("Printed before: {numbers}.", numbers=as_runs(before)))
        lines.append(tr("The same code and number always give the same card."))
        self.note.setText(" ".join(lines))
        self._save_button.setEnabled(bool(sheet.set_code))
        self._preview.update()

    def _choose_file(self) -> None:
        name = f"bingo-{self.code.set_code}-{self.variant.variant}-ball.pdf"
        choose_file(self, tr("Save Paper Cards"), {"pdf": tr("PDF files")}, self._save, name)

    def _save(self, path: Path) -> None:
        sheet, numbers = self.sheet(), self.numbers()
        write_cards(path, sheet, numbers)
        self.saved.emit(sheet.set_code, sheet.variant, numbers, path.name)
        self.accept()
