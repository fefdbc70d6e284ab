"""Pictures of a paytable's symbols, cached for each size and pixel ratio."""

import math
from collections.abc import Mapping

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen, QPixmap, QPolygonF
from PySide6.QtSvg import QSvgRenderer

from luckyqt.engine.paytable import SymbolArt
from luckyqt.widgets import painting

_MAX_CACHED_PIXELS = 24_000_000
_ROWS_IN_A_BLUR = 8
_GOLDEN_ANGLE = 137.5


class Sprites:
    """Draws symbols: from their art or, where they have none, as generated tiles."""

    def __init__(self, symbols: Mapping[str, SymbolArt]) -> None:
        self._symbols = symbols
        self._cache: dict[tuple[str, int, float, bool], QPixmap] = {}
        self._cached_pixels = 0

    def draw(self, painter: QPainter, symbol: str, box: QRectF, blurred: bool = False) -> None:
        """Draw `symbol` as large as fits in `box`. If `blurred`, it smears up and down."""
        ratio = painter.device().devicePixelRatioF()
        pixmap = self.pixmap(symbol, int(min(box.width(), box.height())), ratio, blurred)
        half = pixmap.deviceIndependentSize() / 2
        painter.drawPixmap(box.center() - QPointF(half.width(), half.height()), pixmap)

    def pixmap(self, symbol: str, side: int, ratio: float, blurred: bool = False) -> QPixmap:
        """A picture `side` wide. It is square, unless `blurred` makes it taller."""
        key = (symbol, side, ratio, blurred)
        if key not in self._cache:
            if self._cached_pixels > _MAX_CACHED_PIXELS:
                self._cache.clear()
                self._cached_pixels = 0
            pixmap = (self._blurred if blurred else self._sharp)(symbol, max(1, side), ratio)
            self._cache[key] = pixmap
            self._cached_pixels += pixmap.width() * pixmap.height()
        return self._cache[key]

    def _sharp(self, symbol: str, side: int, ratio: float) -> QPixmap:
        pixmap = painting.blank_pixmap(QSize(side, side), ratio)
        art, box = self._symbols.get(symbol, SymbolArt(symbol)), QRectF(0, 0, side, side)
        with painting.smooth_painter(pixmap) as painter:
            if not _draw_image(painter, art, box, ratio):
                index = list(self._symbols).index(symbol) if symbol in self._symbols else 0
                _draw_tile(painter, art.label, index, box)
        return pixmap

    def _blurred(self, symbol: str, side: int, ratio: float) -> QPixmap:
        # Squashing a picture averages its rows, and stretching it back smears them.
        smooth = (Qt.AspectRatioMode.IgnoreAspectRatio, Qt.TransformationMode.SmoothTransformation)
        margin = side // 6
        padded = painting.blank_pixmap(QSize(side, side + 2 * margin), ratio)
        with QPainter(padded) as painter:
            painter.drawPixmap(0, margin, self.pixmap(symbol, side, ratio))
        pixmap = padded.scaled(padded.width(), _ROWS_IN_A_BLUR, *smooth)
        pixmap = pixmap.scaled(padded.width(), round(padded.height() * 1.2), *smooth)
        pixmap.setDevicePixelRatio(ratio)
        return pixmap


def _draw_image(painter: QPainter, art: SymbolArt, box: QRectF, ratio: float) -> bool:
    if art.image is None or not art.image.is_file():
        return False
    if art.image.suffix.lower() == ".svg":
        renderer = QSvgRenderer(str(art.image))
        renderer.setAspectRatioMode(Qt.AspectRatioMode.KeepAspectRatio)
        renderer.render(painter, box)
        return renderer.isValid()
    image = QImage(str(art.image))
    if image.isNull():
        return False
    image = image.scaled(
        (box.size() * ratio).toSize(),
        Qt.AspectRatioMode.KeepAspectRatio,
        Qt.TransformationMode.SmoothTransformation,
    )
    target = QRectF(0, 0, image.width() / ratio, image.height() / ratio)
    target.moveCenter(box.center())
    painter.drawImage(target, image)
    return True


def _draw_tile(painter: QPainter, label: str, index: int, box: QRectF) -> None:
    """A cut gem with the symbol's label. Neighbours differ in shape as well as in colour."""
    side, corners = box.width(), (6, 4, 8, 5, 24)[index % 5]
    colour = QColor.fromHsv(round(index * _GOLDEN_ANGLE + 350) % 360, 205, 200)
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
