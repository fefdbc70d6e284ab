"""What is behind a machine: its own picture, or the body of a cabinet."""

from contextlib import suppress
from functools import cached_property
from pathlib import Path

from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from luckyqt.engine.errors import PaytableError
from luckyqt.engine.paytable import Theme
from luckyqt.registry.discovery import is_bundled_file
from luckyqt.ui.slot.cabinets.sprites import users_image
from luckyqt.widgets import painting

_SIDE = 2_048


class Backdrop(painting.Layer):
    def __init__(self, theme: Theme) -> None:
        super().__init__(self._paint_backdrop)
        self._theme = theme

    def _paint_backdrop(self, painter: QPainter, rect: QRectF) -> None:
        path = self._theme.backdrop
        painting.draw_backdrop(painter, rect, self._theme.cabinet)
        if path and is_bundled_file(Path(path)):
            renderer = QSvgRenderer(str(path))
            renderer.render(painter, _covering(rect, QSizeF(renderer.defaultSize())))
        elif image := self._image:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(_covering(rect, QSizeF(image.size())), image)

    @cached_property
    def _image(self) -> QImage | None:
        with suppress(PaytableError):
            return users_image(Path(self._theme.backdrop), _SIDE) if self._theme.backdrop else None
        return None


def _covering(rect: QRectF, size: QSizeF) -> QRectF:
    box = QRectF(rect)
    box.setSize(size.scaled(rect.size(), Qt.AspectRatioMode.KeepAspectRatioByExpanding))
    box.moveCenter(rect.center())
    return box
