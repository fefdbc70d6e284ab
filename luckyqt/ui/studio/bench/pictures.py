"""Pictures of a draft's symbols. Files are drawn in the background, a few at a time."""

import time
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QIcon, QImage, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from luckyqt.drafts.bundled_art import is_bundled_art
from luckyqt.drafts.strips import strips_in
from luckyqt.engine.errors import PaytableError
from luckyqt.formats.files import path_inside
from luckyqt.formats.keys import value_at
from luckyqt.ui.slot.cabinets.sprites import users_image
from luckyqt.ui.slot.cabinets.tiles import draw_tile
from luckyqt.ui.studio.bench.background import Background
from luckyqt.ui.studio.bench.draft import Draft
from luckyqt.widgets import painting
from luckyqt.widgets.clock import Clock

_SIDE, _LARGE_SIDE, _BACKDROP_SIDE = 160, 400, 960
_SECONDS_AT_A_TURN = 0.02
"""resvg holds the interpreter's lock, so the window gets a frame between turns."""
_Wanted = tuple[str, int]
"""A file's name and a side."""


class Pictures(QObject):
    changed = Signal()

    def __init__(self, draft: Draft, clock: Clock) -> None:
        super().__init__(draft)
        self._draft, self.background = draft, Background(clock, self)
        self._images: dict[_Wanted, QImage | None] = {}
        self._undrawn: list[_Wanted] = []
        self._made: dict[object, QIcon] = {}
        self._icons: dict[str, QIcon] = {}
        self._order: list[str] = []
        draft.changed.connect(self._forget)

    def draw_again(self) -> None:
        """For when their files may have changed. The old ones are shown meanwhile."""
        self._undrawn = [*self._images]
        self._draw_some()

    def _forget(self) -> None:
        self._icons, self._order = {}, []

    def icon(self, symbol: str) -> QIcon:
        if symbol not in self._icons:
            self._icons[symbol] = self._icon(symbol, _SIDE)
        return self._icons[symbol]

    def pixmap(self, symbol: str, side: int) -> QPixmap:
        """Of about that size. A large one is drawn only once it is wanted."""
        icon = self.icon(symbol)
        if side > _SIDE and not (large := self._icon(symbol, _LARGE_SIDE)).isNull():
            icon = large
        return icon.pixmap(QSize(side, side), 1)

    def backdrop(self) -> QImage | None:
        return self._image(value_at(self._draft.keys, ("theme", "backdrop")), _BACKDROP_SIDE)

    def _icon(self, symbol: str, side: int) -> QIcon:
        if symbol not in self._draft.symbols:
            return QIcon()
        entry = value_at(self._draft.keys, ("symbols", symbol))
        image = self._image(value_at(entry, ("image",)), side)
        if side > _SIDE and image is not None and image.isNull():
            return QIcon()
        label = str(value_at(entry, ("label",)) or symbol)
        look = (label, self._place_of(symbol), side) if image is None else image.cacheKey()
        if look not in self._made:
            pixmap = painting.blank_pixmap(QSize(side, side), 1)
            with painting.smooth_painter(pixmap) as painter:
                if image is None:
                    draw_tile(painter, label, self._place_of(symbol), QRectF(pixmap.rect()))
                elif not image.isNull():
                    _draw_in_the_middle(painter, image, pixmap)
            self._made[look] = QIcon(pixmap)
            self._made[look].addPixmap(pixmap, QIcon.Mode.Selected)
        return self._made[look]

    def _place_of(self, symbol: str) -> int:
        """As in play, where it gives a generated tile its colour."""
        if not self._order:
            names: dict[str, None] = {}
            for strip in strips_in(self._draft.keys):
                names |= dict.fromkeys(strip.symbols)
            self._order = [*(names | dict.fromkeys(self._draft.symbols))]
        return self._order.index(symbol)

    def _image(self, name: object, side: int) -> QImage | None:
        """Null until it has been drawn, and None if it cannot be."""
        if not isinstance(name, str):
            return None
        if (name, side) not in self._images:
            self._images[name, side] = QImage()
            self._undrawn.append((name, side))
            self._draw_some()
        return self._images[name, side]

    def _draw_some(self) -> None:
        if self._undrawn and self.background.is_idle:
            wanted, self._undrawn = self._undrawn, []
            work = partial(_first_drawn, self._draft.workspace.files, wanted)
            self.background.run(work, partial(self._take, wanted))

    def _take(self, wanted: list[_Wanted], images: list[QImage | None]) -> None:
        self._images.update(zip(wanted, images, strict=False))
        self._undrawn[:0] = wanted[len(images) :]
        self._icons.clear()
        self.changed.emit()
        self._draw_some()


def _first_drawn(folder: Path, wanted: list[_Wanted]) -> list[QImage | None]:
    images, end = [], time.perf_counter() + _SECONDS_AT_A_TURN
    for name, side in wanted:
        images.append(_drawn(folder, name, side))
        if time.perf_counter() > end:
            break
    return images


def _drawn(folder: Path, name: str, side: int) -> QImage | None:
    with suppress(PaytableError):
        file = path_inside(folder, name)
        return _drawn_by_qt(file, side) if is_bundled_art(file) else users_image(file, side)
    return None


def _drawn_by_qt(file: Path, side: int) -> QImage:
    renderer = QSvgRenderer(str(file))
    size = renderer.defaultSize().scaled(side, side, Qt.AspectRatioMode.KeepAspectRatio)
    image = QImage(size, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        renderer.render(painter)
    return image


def _draw_in_the_middle(painter: QPainter, image: QImage, pixmap: QPixmap) -> None:
    scale = pixmap.width() / max(image.width(), image.height())
    box = QRectF(0, 0, scale * image.width(), scale * image.height())
    box.moveCenter(QRectF(pixmap.rect()).center())
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.drawImage(box, image)
