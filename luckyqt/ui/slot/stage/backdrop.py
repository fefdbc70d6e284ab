"""What is behind a machine: its own picture or the body of a cabinet, lit anew in free spins."""

import math
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from random import Random

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPolygonF
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QWidget

from luckyqt.drafts.bundled_art import is_bundled_art
from luckyqt.engine.errors import PaytableError
from luckyqt.engine.paytable import Theme
from luckyqt.ui.slot.cabinets.sprites import users_image
from luckyqt.widgets import painting

_SIDE = 2_048
_RAYS = 20
_STARS = 260


class Backdrop(painting.Layer):
    def __init__(self, theme: Theme) -> None:
        super().__init__(self._paint_backdrop)
        self._theme = theme

    def _paint_backdrop(self, painter: QPainter, rect: QRectF) -> None:
        path = self._theme.backdrop
        painting.draw_backdrop(painter, rect, self._theme.cabinet)
        if path and is_bundled_art(Path(path)):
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


class FreeSpinsBackdrop(painting.Layer):
    """The usual one, in the light of a starburst of another colour."""

    def __init__(self, theme: Theme, usual: Backdrop, stage: QWidget) -> None:
        super().__init__(self._paint_backdrop)
        self._theme, self._usual, self._stage = theme, usual, stage

    def _paint_backdrop(self, painter: QPainter, rect: QRectF) -> None:
        colour, centre, reach = free_spins_colour(self._theme), rect.center(), 2 * rect.width()
        painter.drawPixmap(0, 0, self._usual.of(self._stage))
        opacity = 0.65 if self._theme.backdrop else 1
        shades = ((0.45, colour), (1, painting.darker(colour, 0.7)))
        painting.fill_with_glow(
            painter, rect, *((at, painting.faded(c, opacity)) for at, c in shades)
        )
        painter.setBrush(painting.faded(painting.CREAM, 0.12))
        for ray in range(_RAYS):
            turns = [(ray + edge) * math.tau / _RAYS for edge in (-0.25, 0.25)]
            tips = [centre + QPointF(math.sin(turn), math.cos(turn)) * reach for turn in turns]
            painter.drawPolygon(QPolygonF([centre, *tips]))
        painter.setBrush(QColor(painting.CREAM))
        die = Random(7).random
        for _ in range(_STARS):
            place = QPointF(die() * rect.width(), die() * rect.height())
            painter.drawPolygon(painting.star(place, rect.height() * (0.003 + die() ** 3 * 0.012)))


def free_spins_colour(theme: Theme) -> QColor:
    """Violet or, on a machine that is near to violet, teal."""
    return QColor("#008f9c" if 235 <= QColor(theme.cabinet).hue() <= 320 else "#8e1fc4")


def _covering(rect: QRectF, size: QSizeF) -> QRectF:
    box = QRectF(rect)
    box.setSize(size.scaled(rect.size(), Qt.AspectRatioMode.KeepAspectRatioByExpanding))
    box.moveCenter(rect.center())
    return box
