"""Numbered cards as a PDF file, for players without a device."""

from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import QBuffer, QMarginsF, QRectF
from PySide6.QtGui import QColor, QPageLayout, QPageSize, QPainter, QPdfWriter

from luckyqt.bingo.cards.paper import paper_card
from luckyqt.bingo.cards.tickets import TICKETS_IN_A_STRIP
from luckyqt.bingo.cards.variants import FREE, LETTERS, Variant
from luckyqt.bingo.qt.parts.look import THEME, column_colour
from luckyqt.language import tr
from luckyqt.storage.files import replacing
from luckyqt.widgets import painting

_LEFT, _RIGHT = painting.Align.AlignLeft, painting.Align.AlignRight


@dataclass(frozen=True)
class Sheet:
    """How the pages look."""

    set_code: str
    variant: Variant = 75
    title: str = ""
    on_a_page: int = 4
    """Cards or, in 90-ball, strips of six tickets."""
    large_print: bool = False
    in_colour: bool = True
    paper: QPageSize.PageSizeId = QPageSize.PageSizeId.A4

    @property
    def cards_together(self) -> int:
        return TICKETS_IN_A_STRIP if self.variant == 90 else 1

    @property
    def is_sideways(self) -> bool:
        """Two cards stand side by side, as they are taller than wide."""
        return (self.variant, self.on_a_page) == (75, 2)

    def ink(self, colour: str) -> str:
        return colour if self.in_colour else "black"


def write_cards(path: Path, sheet: Sheet, numbers: range) -> None:
    """Raises `StorageError`."""
    # Drawn in memory, because Qt does not say why it could not write a file.
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(tr("Bingo cards, set {code}", code=sheet.set_code))
    writer.setResolution(300)
    writer.setPageSize(sheet.paper)
    if sheet.is_sideways:
        writer.setPageOrientation(QPageLayout.Orientation.Landscape)
    writer.setPageMargins(QMarginsF(8, 8, 8, 8), QPageLayout.Unit.Millimeter)
    each = sheet.on_a_page * sheet.cards_together
    with QPainter(writer) as painter:
        for first in range(0, len(numbers), each):
            if first:
                writer.newPage()
            page = QRectF(0, 0, writer.width(), writer.height())
            draw_page(painter, page, sheet, numbers[first : first + each])
    with replacing(path) as scratch:
        scratch.write_bytes(buffer.data().data())


def draw_page(painter: QPainter, page: QRectF, sheet: Sheet, numbers: range) -> None:
    across, down = min(sheet.on_a_page, 2), 2 if sheet.on_a_page == 4 else 1
    width, height = page.width() / across, page.height() / down
    for index, first in enumerate(numbers[:: sheet.cards_together]):
        row, column = divmod(index, across)
        room = QRectF(page.left() + column * width, page.top() + row * height, width, height)
        draw = _draw_card if sheet.variant == 75 else _draw_strip
        draw(painter, painting.inset(room, width * 0.03), sheet, first)


def _draw_card(painter: QPainter, room: QRectF, sheet: Sheet, number: int) -> None:
    heading = 0.65 if sheet.title else 0
    size = min(room.width() / 5.3, room.height() / (6.85 + heading))
    left, top = room.center().x() - size * 2.5, room.center().y() - size * (3.275 - heading / 2)

    def cell(row: int, column: int) -> QRectF:
        square = QRectF(left + column * size, top + row * size, size, size)
        return painting.inset(square, size * 0.035)

    inside = QRectF(left, top - size * heading, size * 5, size * (6.55 + heading))
    frame, navy = painting.inset(inside, -size * 0.12), sheet.ink(THEME.cabinet)
    painting.outline_rounded(painter, frame, size * 0.25, navy, size * 0.05)
    title = QRectF(left, inside.top(), size * 5, size * heading * 0.92)
    painting.draw_wrapped(painter, title, sheet.title, size * 0.38, navy)
    for column, letter in enumerate(LETTERS):
        head = cell(0, column)
        if sheet.in_colour:
            painting.fill_rounded(painter, head, size * 0.12, QColor(column_colour(column)))
        painting.draw_text(
            painter, head, letter, size * 0.7, "white" if sheet.in_colour else "black"
        )
    for row, balls in enumerate(paper_card(sheet.set_code, number), 1):
        for column, ball in enumerate(balls):
            _draw_square(painter, cell(row, column), sheet, ball, column)
    foot = QRectF(left + size * 0.08, top + size * 6.03, size * 4.84, size * 0.5)
    _draw_label(painter, foot, sheet, number)


def _draw_strip(painter: QPainter, room: QRectF, sheet: Sheet, first: int) -> None:
    heading = room.height() * 0.04 if sheet.title else 0
    title = QRectF(room.left(), room.top(), room.width(), heading)
    painting.draw_wrapped(painter, title, sheet.title, heading * 0.62, sheet.ink(THEME.cabinet))
    pitch = (room.height() - heading) / TICKETS_IN_A_STRIP
    width, height = room.width() / 9, pitch / 3.75
    for place in range(TICKETS_IN_A_STRIP):
        top = room.top() + heading + place * pitch
        label = QRectF(room.left(), top + height * 0.14, room.width(), height * 0.56)
        _draw_label(painter, label, sheet, first + place)
        for row, balls in enumerate(paper_card(sheet.set_code, first + place, 90)):
            for column, ball in enumerate(balls):
                corner = room.left() + column * width, top + (row + 0.72) * height
                square = painting.inset(QRectF(*corner, width, height), height * 0.03)
                _draw_square(painter, square, sheet, ball, column)


def _draw_square(painter: QPainter, square: QRectF, sheet: Sheet, ball: int, column: int) -> None:
    size, colour = square.height(), sheet.ink(column_colour(column))
    if ball == FREE and sheet.variant == 90 and sheet.in_colour:
        painting.fill_rounded(painter, square, size * 0.13, painting.lighter(colour, 0.85))
    painting.outline_rounded(painter, square, size * 0.13, colour, size * 0.018)
    if ball != FREE:
        _draw_number(painter, square, ball, sheet.large_print)
    elif sheet.variant == 75:
        painting.draw_text(painter, square, tr("FREE"), size * 0.28, "black")


def _draw_number(painter: QPainter, square: QRectF, ball: int, is_large: bool) -> None:
    """Large digits are narrowed, or those of neighbouring squares would run together."""
    height, width = square.height(), square.width()
    pixels = min(height * 0.95, width * 0.78) if is_large else min(height * 0.62, width * 0.52)
    narrowing = min(1.0, width * 0.56 / pixels)
    painter.save()
    painter.translate(square.center())
    painter.scale(narrowing, 1)
    room = QRectF(-width, -height / 2, width * 2, height)
    painting.draw_text(painter, room, str(ball), pixels, "black")
    painter.restore()


def _draw_label(painter: QPainter, band: QRectF, sheet: Sheet, number: int) -> None:
    name, code = tr("Card {number}", number=number), tr("Set {code}", code=sheet.set_code)
    pixels = band.height() * (0.75 if sheet.large_print or sheet.variant == 90 else 0.6)
    painting.draw_text(painter, band, name, pixels, "black", _LEFT)
    painting.draw_text(painter, band, code, pixels * 0.75, "black", _RIGHT, bold=False)
