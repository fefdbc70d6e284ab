"""Pictures of a draft's symbols. Files are drawn in the background, as one may take seconds."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QRectF, QSize, Signal
from PySide6.QtGui import QIcon, QImage, QPainter, QPixmap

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

_SIDE, _BACKDROP_SIDE = 160, 480


class Pictures(QObject):
    changed = Signal()

    def __init__(self, draft: Draft, clock: Clock) -> None:
        super().__init__(draft)
        self._draft, self.background = draft, Background(clock, self)
        self._images: dict[tuple[str, int], QImage | None] = {}
        self._made: dict[object, QIcon] = {}
        self._icons: dict[str, QIcon] = {}
        self._order: list[str] = []
        draft.changed.connect(self._forget)

    def draw_again(self) -> None:
        """For when their files may have changed. The old ones are shown meanwhile."""
        for name, side in [*self._images]:
            self._draw(name, side)

    def _forget(self) -> None:
        self._icons, self._order = {}, []

    def icon(self, symbol: str) -> QIcon:
        if symbol not in self._icons:
            self._icons[symbol] = self._icon(symbol)
        return self._icons[symbol]

    def backdrop(self) -> QImage | None:
        return self._image(value_at(self._draft.keys, ("theme", "backdrop")), _BACKDROP_SIDE)

    def _icon(self, symbol: str) -> QIcon:
        if symbol not in self._draft.symbols:
            return QIcon()
        entry = value_at(self._draft.keys, ("symbols", symbol))
        image = self._image(value_at(entry, ("image",)), _SIDE)
        label = str(value_at(entry, ("label",)) or symbol)
        look = (label, self._place_of(symbol)) if image is None else image.cacheKey()
        if look not in self._made:
            pixmap = painting.blank_pixmap(QSize(_SIDE, _SIDE), 1)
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
            self._draw(name, side)
        return self._images[name, side]

    def _draw(self, name: str, side: int) -> None:
        def arrived(image: QImage | None) -> None:
            self._images[name, side] = image
            self._icons.clear()
            self.changed.emit()

        self.background.run(partial(_drawn, self._draft.workspace.files, name, side), arrived)


def _drawn(folder: Path, name: str, side: int) -> QImage | None:
    with suppress(PaytableError):
        return users_image(path_inside(folder, name), side)
    return None


def _draw_in_the_middle(painter: QPainter, image: QImage, pixmap: QPixmap) -> None:
    scale = _SIDE / max(image.width(), image.height())
    box = QRectF(0, 0, scale * image.width(), scale * image.height())
    box.moveCenter(QRectF(pixmap.rect()).center())
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.drawImage(box, image)
