"""Generated art: a tile for a symbol that has no picture, and a badge for any."""

import math

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetricsF,
    QPainter,
    QPainterPath,
    QPen,
    QPolygonF,
    QTransform,
)

from luckyqt.widgets import painting

_GOLDEN_ANGLE = 137.5
_LETTERS_ON_A_GEM = 8
_LONGEST_LABEL = 200
_LONGEST_BADGE = 20
_SMALLEST_TYPE = 7
_SHRUNK_BEFORE_WORDS_BREAK = 0.4


def needs_a_plaque(label: str) -> bool:
    return len(label) > _LETTERS_ON_A_GEM


def draw_tile(painter: QPainter, label: str, index: int, box: QRectF) -> None:
    """A cut gem in a square box. A plaque in a wide one, or for a label that a gem cannot hold."""
    colour = QColor.fromHsv(round(index * _GOLDEN_ANGLE + 350) % 360, 205, 200)
    if needs_a_plaque(label) or box.width() > box.height():
        _draw_plaque(painter, label[:_LONGEST_LABEL], colour, box)
    else:
        _draw_gem(painter, label, index, colour, box)


def draw_badge(painter: QPainter, text: str, box: QRectF, is_over_words: bool) -> None:
    """Dark letters with a pale edge, which can be read on any art."""
    letters, side = QPainterPath(), box.height()
    letters.addText(0, 0, painting.font_of(100), text[:_LONGEST_BADGE])
    bounds = letters.boundingRect()
    if bounds.isEmpty():
        return
    height = side * (0.19 if is_over_words else 0.24)
    scale = min(side * 0.62 / bounds.width(), height / bounds.height())
    letters = QTransform.fromScale(scale, scale).map(letters)
    centre = box.center() + QPointF(0, side * (0.33 if is_over_words else 0.01))
    letters.translate(centre - letters.boundingRect().center())
    edge = QPen(QColor(painting.CREAM), side * 0.05, j=Qt.PenJoinStyle.RoundJoin)
    painter.strokePath(letters, edge)
    painter.fillPath(letters, QColor(painting.INK))


def _draw_gem(painter: QPainter, label: str, index: int, colour: QColor, box: QRectF) -> None:
    """Neighbours differ in shape as well as in colour."""
    side, corners = box.width(), (6, 4, 8, 5, 24)[index % 5]
    turn = -math.pi / 2 + (math.pi / 8 if corners == 8 else 0)
    angles = [turn + math.tau * corner / corners for corner in range(corners)]
    for radius, width, top, bottom in ((0.47, 0.03, 0.55, 0.45), (0.36, 0.008, 0.1, 0.15)):
        points = [box.center() + QPointF(math.cos(a), math.sin(a)) * side * radius for a in angles]
        pen = QPen(painting.darker(colour, 0.7), side * width)
        pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
        painter.setPen(pen)
        painter.setBrush(
            painting.downward(
                box, (0, painting.lighter(colour, top)), (1, painting.darker(colour, bottom))
            )
        )
        painter.drawPolygon(QPolygonF(points))
    band = QRectF(side * 0.05, side * 0.35, side * 0.9, side * 0.3)
    painting.fill_rounded(
        painter, band, side * 0.08, painting.faded(painting.darker(colour, 0.75), 0.92)
    )
    painting.draw_text(painter, painting.inset(band, side * 0.04), label, side * 0.25, "white")


def _draw_plaque(painter: QPainter, label: str, colour: QColor, box: QRectF) -> None:
    side = box.height()
    rim, box = max(1.5, side * 0.04), painting.inset(box, side * 0.02)
    painting.fill_rounded(painter, box, side * 0.16, painting.metal(box, colour))
    face = painting.inset(box, rim)
    shades = ((0, painting.darker(colour, 0.5)), (1, painting.darker(colour, 0.75)))
    painting.fill_rounded(painter, face, side * 0.16 - rim, painting.downward(face, *shades))
    room = face.adjusted(side * 0.03, 0, -side * 0.03, 0)
    font, flags, text = _fitted(label, room, round(min(side * 0.42, box.width() * 0.2)))
    painter.setFont(font)
    painter.setPen(QColor("white"))
    painter.drawText(room, flags, text)


def _fitted(label: str, room: QRectF, pixels: int) -> tuple[QFont, int, str]:
    """The largest type that holds the label. Before it gets tiny, words break, then letters go."""

    def fits(text: str) -> bool:
        needed = QFontMetricsF(font).boundingRect(room, flags, text)
        return needed.height() <= room.height() and needed.width() <= room.width()

    breakable = label.replace("_", "_\u200b")
    smallest_for_each_wrap = {
        Qt.TextFlag.TextWordWrap: max(_SMALLEST_TYPE, round(pixels * _SHRUNK_BEFORE_WORDS_BREAK)),
        Qt.TextFlag.TextWrapAnywhere: _SMALLEST_TYPE,
    }
    for wrap, smallest in smallest_for_each_wrap.items():
        for size in range(max(pixels, smallest), smallest - 1, -1):
            font, flags = painting.font_of(size), painting.Align.AlignCenter | wrap
            if fits(breakable):
                return font, flags, breakable
    # Names that start alike tend to differ at their ends.
    shorter = (f"{label[:n]}…{label[-2 * n :]}" for n in range(len(label) // 3, 0, -1))
    return font, flags, next(filter(fits, shorter), label[:1])
