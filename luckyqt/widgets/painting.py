"""The brush strokes that all painted widgets share."""

import math
from collections.abc import Callable, Hashable
from functools import partial

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QFont,
    QFontMetricsF,
    QLinearGradient,
    QPainter,
    QPen,
    QPixmap,
    QPolygonF,
    QRadialGradient,
)
from PySide6.QtWidgets import QWidget

Align = Qt.AlignmentFlag
Colour = QColor | str
CREAM = "#fff4d6"
INK = "#241017"


def mix(first: Colour, second: Colour, share: float) -> QColor:
    """`first`, moved `share` of the way to `second`."""
    a, b = QColor(first), QColor(second)
    return QColor(
        round(a.red() + (b.red() - a.red()) * share),
        round(a.green() + (b.green() - a.green()) * share),
        round(a.blue() + (b.blue() - a.blue()) * share),
    )


def darker(colour: Colour, share: float) -> QColor:
    return mix(colour, "black", share)


def lighter(colour: Colour, share: float) -> QColor:
    return mix(colour, "white", share)


def faded(colour: Colour, opacity: float) -> QColor:
    result = QColor(colour)
    result.setAlphaF(opacity)
    return result


def downward(rect: QRectF, *stops: tuple[float, Colour]) -> QLinearGradient:
    gradient = QLinearGradient(rect.topLeft(), rect.bottomLeft())
    for position, colour in stops:
        gradient.setColorAt(position, QColor(colour))
    return gradient


def outward(centre: QPointF, radius: float, *stops: tuple[float, Colour]) -> QRadialGradient:
    gradient = QRadialGradient(centre, radius)
    for position, colour in stops:
        gradient.setColorAt(position, QColor(colour))
    return gradient


def metal(rect: QRectF, colour: Colour) -> QLinearGradient:
    """A polished-metal gradient of `colour` down `rect`."""
    return downward(
        rect,
        (0, lighter(colour, 0.7)),
        (0.35, colour),
        (0.62, darker(colour, 0.35)),
        (0.85, lighter(colour, 0.15)),
        (1, darker(colour, 0.3)),
    )


def inset(rect: QRectF, by: float) -> QRectF:
    return rect.adjusted(by, by, -by, -by)


def star(centre: QPointF, radius: float, points: int = 4, waist: float = 0.25) -> QPolygonF:
    """With a point at the top. Between points it comes in to `waist` of the radius."""
    corners = []
    for corner in range(2 * points):
        turn, reach = corner * math.pi / points, radius * (waist if corner % 2 else 1)
        corners.append(centre + QPointF(math.sin(turn), -math.cos(turn)) * reach)
    return QPolygonF(corners)


def smooth_painter(device: QWidget | QPixmap) -> QPainter:
    painter = QPainter(device)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    return painter


def fill_rounded(
    painter: QPainter, rect: QRectF, radius: float, fill: QColor | QLinearGradient | QRadialGradient
) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QBrush(fill))
    painter.drawRoundedRect(rect, radius, radius)


def outline_rounded(
    painter: QPainter, rect: QRectF, radius: float, colour: Colour, width: float
) -> None:
    painter.setPen(QPen(QColor(colour), width))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(rect, radius, radius)


def draw_plate(
    painter: QPainter, rect: QRectF, trim: Colour, face: Colour, rim: float, radius: float
) -> None:
    """A sunken panel in a metal rim."""
    fill_rounded(painter, rect, radius, metal(rect, trim))
    shade = downward(rect, (0, darker(face, 0.55)), (0.3, face), (1, darker(face, 0.2)))
    fill_rounded(painter, inset(rect, rim), max(0, radius - rim), shade)


def draw_backdrop(painter: QPainter, rect: QRectF, colour: Colour) -> None:
    """The body of a cabinet, lit from above its middle."""
    centre = QPointF(rect.center().x(), rect.height() * 0.38)
    stops = ((0, lighter(colour, 0.06)), (0.55, darker(colour, 0.3)), (1, darker(colour, 0.82)))
    painter.fillRect(rect, outward(centre, max(rect.width(), rect.height()) * 0.72, *stops))


def fill_with_glow(painter: QPainter, rect: QRectF, *stops: tuple[float, Colour]) -> None:
    """An oval gradient out to the corners. Drawn small and stretched, it is far quicker."""
    small = blank_pixmap(QSize(96, 96), 1)
    with QPainter(small) as brush:
        brush.fillRect(small.rect(), outward(QPointF(48, 48), 68, *stops))
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.drawPixmap(rect, small, QRectF(small.rect()))


def draw_bulb(painter: QPainter, centre: QPointF, radius: float, colour: Colour, lit: bool) -> None:
    """A light bulb, with a halo if it is lit."""
    painter.setPen(Qt.PenStyle.NoPen)
    if lit:
        painter.setBrush(
            outward(centre, radius * 3, (0, faded(colour, 0.7)), (1, faded(colour, 0)))
        )
        painter.drawEllipse(centre, radius * 3, radius * 3)
    core, edge = ("white", colour) if lit else (darker(colour, 0.15), darker(colour, 0.65))
    painter.setBrush(outward(centre, radius, (0.25, core), (1, edge)))
    painter.drawEllipse(centre, radius, radius)


def font_of(pixels: float, bold: bool = True) -> QFont:
    font = QFont()
    font.setPixelSize(max(1, round(pixels)))
    font.setBold(bold)
    return font


def width_of(text: str, pixels: float, bold: bool = True) -> float:
    return QFontMetricsF(font_of(pixels, bold)).horizontalAdvance(text)


def draw_text(
    painter: QPainter,
    rect: QRectF,
    text: str,
    pixels: float,
    colour: Colour,
    align: Align = Align.AlignHCenter,
    bold: bool = True,
) -> None:
    """One line of plain text, shrunk and at worst shortened until it fits `rect`."""
    width = width_of(text, pixels, bold)
    if width > rect.width():
        pixels = max(min(pixels, 7), int(pixels * rect.width() / width) - 1)
    painter.setFont(font_of(pixels, bold))
    painter.setPen(QColor(colour))
    text = QFontMetricsF(painter.font()).elidedText(
        text, Qt.TextElideMode.ElideRight, rect.width() + 2
    )
    painter.drawText(rect, align | Align.AlignVCenter | Qt.TextFlag.TextDontClip, text)


def fitting_font(text: str, rect: QRectF, pixels: float, bold: bool = True) -> QFont:
    """The largest font, up to `pixels`, in which wrapped `text` fits `rect`."""
    for size in range(round(pixels), 8, -1):
        font = font_of(size, bold)
        needed = QFontMetricsF(font).boundingRect(rect, Qt.TextFlag.TextWordWrap, text)
        if needed.height() <= rect.height() and needed.width() <= rect.width():
            return font
    return font_of(8, bold)


def draw_wrapped(painter: QPainter, rect: QRectF, text: str, pixels: float, colour: Colour) -> None:
    """Plain text in the middle of `rect`, on as many lines as suit it, and at worst shortened."""
    painter.setFont(font := fitting_font(text, rect, pixels))
    painter.setPen(QColor(colour))
    needed = partial(QFontMetricsF(font).boundingRect, rect)
    wrap = Qt.TextFlag.TextWordWrap
    if needed(wrap, text).width() > rect.width():
        wrap = Qt.TextFlag.TextWrapAnywhere
    room = max(rect.height(), needed(wrap, "…").height())
    while len(text) > 1 and needed(wrap, text).height() > room:
        text = text[: min(len(text) - 2, len(text) * 9 // 10)] + "…"
    painter.drawText(rect, Align.AlignCenter | wrap | Qt.TextFlag.TextDontClip, text)


def blank_pixmap(size: QSize, ratio: float) -> QPixmap:
    pixmap = QPixmap((size * ratio).expandedTo(QSize(1, 1)))
    pixmap.setDevicePixelRatio(ratio)
    pixmap.fill(Qt.GlobalColor.transparent)
    return pixmap


class Layer:
    """A picture as large as a widget, painted again only for a new size, pixel ratio or key."""

    def __init__(self, paint: Callable[[QPainter, QRectF], None]) -> None:
        self._paint = paint
        self._painted_for: tuple[Hashable, ...] = ()
        self._pixmap = QPixmap()

    def of(self, widget: QWidget, key: Hashable = None) -> QPixmap:
        wanted = (widget.width(), widget.height(), widget.devicePixelRatioF(), key)
        if wanted != self._painted_for:
            if wanted[:3] == self._painted_for[:3]:  # New memory takes longer than the painting.
                self._pixmap.fill(Qt.GlobalColor.transparent)
            else:
                self._pixmap = blank_pixmap(widget.size(), widget.devicePixelRatioF())
            with smooth_painter(self._pixmap) as painter:
                self._paint(painter, QRectF(widget.rect()))
            self._painted_for = wanted
        return self._pixmap
