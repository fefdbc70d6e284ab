"""What is behind a dialog's contents: a cabinet's body in a metal rim, and the heading."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QFontMetricsF, QPainter

from luckyqt.widgets import painting
from luckyqt.widgets.look import Look

HEADING_HEIGHT = 42
_RIM, _TYPE, _BULB_GAP = 3, 18, 18
_BULBS_A_SIDE = 3


def paint_frame(painter: QPainter, rect: QRectF, look: Look, heading: str) -> None:
    painter.fillRect(rect, painting.metal(rect, look.trim))
    face = painting.inset(rect, _RIM)
    shade = painting.downward(face, (0, look.body), (1, painting.darker(look.body, 0.55)))
    painting.fill_rounded(painter, face, 5, shade)
    if heading:
        face.setHeight(HEADING_HEIGHT)
        _paint_heading(painter, face, look, heading.upper())


def _paint_heading(painter: QPainter, band: QRectF, look: Look, text: str) -> None:
    shade = painting.downward(band, (0, look.well), (1, painting.darker(look.body, 0.3)))
    painting.fill_rounded(painter, band, 5, shade)
    painter.fillRect(QRectF(band.left(), band.bottom() - 1, band.width(), 1), look.edge)
    painting.draw_text(painter, band.adjusted(16, 0, -16, 0), text, _TYPE, look.trim)
    half = QFontMetricsF(painting.font_of(_TYPE)).horizontalAdvance(text) / 2
    for bulb in range(1, _BULBS_A_SIDE + 1):
        if (away := half + bulb * _BULB_GAP + 4) < band.width() / 2 - 12:
            for side in (QPointF(away, 0), QPointF(-away, 0)):
                painting.draw_bulb(painter, band.center() + side, 3.4 - bulb / 2, look.trim, True)
