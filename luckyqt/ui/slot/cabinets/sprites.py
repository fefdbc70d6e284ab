"""Pictures of a paytable's symbols, cached for each size and pixel ratio."""

from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QImage, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from luckyqt.drafts.bundled_art import is_bundled_art
from luckyqt.engine.errors import PaytableError
from luckyqt.engine.paytable import SymbolArt
from luckyqt.ui.slot.cabinets.tiles import draw_badge, draw_tile, needs_a_plaque
from luckyqt.widgets import painting

_MAX_CACHED_PIXELS = 24_000_000
_ROWS_IN_A_BLUR = 8
_WIDEST_PLAQUE = 4
_WIDE_BOX = 2
# Users' art is drawn at few sizes and scaled down, as each drawing takes a frame or more.
_MASTER_SIDES = (256, 512, 1_024)


class Sprites:
    """Draws symbols: from their art or, where they have none, as generated tiles."""

    def __init__(self, symbols: Mapping[str, SymbolArt]) -> None:
        self._symbols = symbols
        self._cache: dict[tuple[str, int, int, float, bool], QPixmap] = {}
        self._cached_pixels = 0
        self._badges: Mapping[str, str] = {}
        self._masters: dict[Path, tuple[int, QImage | None]] = {}

    def draw(self, painter: QPainter, symbol: str, box: QRectF, blurred: bool = False) -> None:
        """Draw `symbol` as large as fits in `box`. If `blurred`, it smears up and down.

        A generated tile uses the width of a wide `box` for its label.
        """
        ratio, art = painter.device().devicePixelRatioF(), self._art(symbol)
        width = side = int(min(box.width(), box.height()))
        if not art.image and (needs_a_plaque(art.label) or box.width() >= _WIDE_BOX * side):
            width = min(int(box.width()), _WIDEST_PLAQUE * side)
        pixmap = self._cached(symbol, width, side, ratio, blurred)
        half = pixmap.deviceIndependentSize() / 2
        painter.drawPixmap(box.center() - QPointF(half.width(), half.height()), pixmap)

    def pixmap(self, symbol: str, side: int, ratio: float, blurred: bool = False) -> QPixmap:
        """A picture `side` wide. It is square, unless `blurred` makes it taller."""
        return self._cached(symbol, side, side, ratio, blurred)

    def _set_badges(self, badges: Mapping[str, str]) -> None:
        """The app's own: from now on, these few letters are written on these symbols."""
        if badges != self._badges:
            stale = {*badges, *self._badges}
            self._cache = {
                key: pixmap for key, pixmap in self._cache.items() if key[0] not in stale
            }
            self._badges = badges

    def _art(self, symbol: str) -> SymbolArt:
        return self._symbols.get(symbol) or SymbolArt(symbol)

    def _cached(self, symbol: str, width: int, height: int, ratio: float, blurred: bool) -> QPixmap:
        key = (symbol, width, height, ratio, blurred)
        if key not in self._cache:
            if self._cached_pixels > _MAX_CACHED_PIXELS:
                self._cache.clear()
                self._cached_pixels = 0
            size = QSize(max(1, width), max(1, height))
            pixmap = (self._blurred if blurred else self._sharp)(symbol, size, ratio)
            self._cache[key] = pixmap
            self._cached_pixels += pixmap.width() * pixmap.height()
        return self._cache[key]

    def _sharp(self, symbol: str, size: QSize, ratio: float) -> QPixmap:
        pixmap = painting.blank_pixmap(size, ratio)
        art, box = self._art(symbol), QRectF(0, 0, size.width(), size.height())
        with painting.smooth_painter(pixmap) as painter:
            if not (art.image and self._draw_image(painter, art.image, box, ratio)):
                index = list(self._symbols).index(symbol) if symbol in self._symbols else 0
                draw_tile(painter, art.label, index, box)
            if badge := self._badges.get(symbol):
                draw_badge(painter, badge, box, is_over_words=not art.image)
        return pixmap

    def _blurred(self, symbol: str, size: QSize, ratio: float) -> QPixmap:
        # Squashing a picture averages its rows, and stretching it back smears them.
        smooth = (Qt.AspectRatioMode.IgnoreAspectRatio, Qt.TransformationMode.SmoothTransformation)
        margin = size.height() // 6
        padded = painting.blank_pixmap(size + QSize(0, 2 * margin), ratio)
        with QPainter(padded) as painter:
            sharp = self._cached(symbol, size.width(), size.height(), ratio, blurred=False)
            painter.drawPixmap(0, margin, sharp)
        pixmap = padded.scaled(padded.width(), _ROWS_IN_A_BLUR, *smooth)
        pixmap = pixmap.scaled(padded.width(), round(padded.height() * 1.2), *smooth)
        pixmap.setDevicePixelRatio(ratio)
        return pixmap

    def _draw_image(self, painter: QPainter, path: Path, box: QRectF, ratio: float) -> bool:
        if is_bundled_art(path):  # Our own art keeps to what Qt can draw, far faster.
            renderer = _renderer(path.read_bytes())
            renderer.render(painter, box)
            return renderer.isValid()
        master = self._master(path, box.height() * ratio)
        if master is None:
            return False
        image = master.scaled(
            (box.size() * ratio).toSize(),
            Qt.AspectRatioMode.KeepAspectRatio,
            Qt.TransformationMode.SmoothTransformation,
        )
        target = QRectF(0, 0, image.width() / ratio, image.height() / ratio)
        target.moveCenter(box.center())
        painter.drawImage(target, image)
        return True

    def _master(self, path: Path, pixels: float) -> QImage | None:
        side = next((side for side in _MASTER_SIDES if side >= pixels), _MASTER_SIDES[-1])
        drawn_at, master = self._masters.get(path, (0, None))
        if drawn_at < side:
            with suppress(PaytableError):
                master = users_image(path, side)
            self._masters[path] = (side, master)
        return master


@lru_cache(32)
def _renderer(svg: bytes) -> QSvgRenderer:
    """Each picture is drawn at several sizes, and reading it takes as long as drawing it."""
    renderer = QSvgRenderer(svg)
    renderer.setAspectRatioMode(Qt.AspectRatioMode.KeepAspectRatio)
    return renderer


def users_image(path: Path, side: int) -> QImage:
    from luckyqt.formats.art import draw_image

    image = draw_image(path, side)
    return QImage(image.tobytes(), *image.size, QImage.Format.Format_RGBA8888).copy()
