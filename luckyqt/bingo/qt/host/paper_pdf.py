"""Numbered cards as a PDF file, for players without a device."""

from pathlib import Path

from PySide6.QtCore import QBuffer, QLocale, QMarginsF, QRectF
from PySide6.QtGui import QColor, QPageLayout, QPageSize, QPainter, QPdfWriter

from luckyqt.bingo.game.cards import FREE, LETTERS, paper_card
from luckyqt.bingo.qt.display import LETTER_COLOURS, THEME
from luckyqt.language import tr
from luckyqt.storage.files import replacing
from luckyqt.widgets import painting

CARDS_ON_A_PAGE = 4


def write_cards(path: Path, set_code: str, numbers: range) -> None:
    """Raises `StorageError`."""
    # Drawn in memory, because Qt does not say why it could not write a file.
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(tr("Bingo cards, set {code}", code=set_code))
    writer.setResolution(300)
    in_us = QLocale().measurementSystem() == QLocale.MeasurementSystem.ImperialUSSystem
    writer.setPageSize(QPageSize.PageSizeId.Letter if in_us else QPageSize.PageSizeId.A4)
    writer.setPageMargins(QMarginsF(8, 8, 8, 8), QPageLayout.Unit.Millimeter)
    width, height = writer.width() / 2, writer.height() / 2
    with QPainter(writer) as painter:
        for index, number in enumerate(numbers):
            row, column = divmod(index % CARDS_ON_A_PAGE, 2)
            if index and not (row or column):
                writer.newPage()
            room = QRectF(column * width, row * height, width, height)
            _draw_card(painter, room, set_code, number)
    with replacing(path) as scratch:
        scratch.write_bytes(buffer.data().data())


def _draw_card(painter: QPainter, room: QRectF, set_code: str, number: int) -> None:
    size = min(room.width() / 5.7, room.height() / 7.3)
    left, top = room.center().x() - size * 2.5, room.center().y() - size * 3.3

    def cell(row: int, column: int) -> QRectF:
        square = QRectF(left + column * size, top + row * size, size, size)
        return painting.inset(square, size * 0.035)

    frame = painting.inset(QRectF(left, top, size * 5, size * 6.55), -size * 0.12)
    painting.outline_rounded(painter, frame, size * 0.25, THEME.cabinet, size * 0.05)
    for column, colour in enumerate(LETTER_COLOURS):
        painting.fill_rounded(painter, cell(0, column), size * 0.12, QColor(colour))
        painting.draw_text(painter, cell(0, column), LETTERS[column], size * 0.7, "white")
    for row, balls in enumerate(paper_card(set_code, number), 1):
        for column, ball in enumerate(balls):
            square = cell(row, column)
            painting.outline_rounded(
                painter, square, size * 0.12, LETTER_COLOURS[column], size * 0.016
            )
            text, scale = (tr("FREE"), 0.26) if ball == FREE else (str(ball), 0.5)
            painting.draw_text(painter, square, text, size * scale, "black")
    foot = QRectF(left + size * 0.08, top + size * 6.03, size * 4.84, size * 0.5)
    name, code = tr("Card {number}", number=number), tr("Set {code}", code=set_code)
    painting.draw_text(painter, foot, name, size * 0.3, "black", painting.Align.AlignLeft)
    painting.draw_text(
        painter, foot, code, size * 0.22, "black", painting.Align.AlignRight, bold=False
    )
