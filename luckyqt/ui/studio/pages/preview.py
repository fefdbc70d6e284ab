"""A still picture of a machine, in its colours and with its symbols."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPainterPath, QPaintEvent, QPixmap
from PySide6.QtWidgets import QWidget

from luckyqt.drafts.strips import strips_in
from luckyqt.drafts.window_size import reels_in, rows_in
from luckyqt.engine.paytable import Theme
from luckyqt.formats.keys import Keys, value_at
from luckyqt.language import tr
from luckyqt.ui.studio.bench import Bench
from luckyqt.widgets import painting
from luckyqt.widgets.marquee import draw_title

_SHAPE = QSizeF(270, 220)
_NARROWEST = 140
_MARGIN, _TITLE, _RIM, _GAP = 0.06, 0.12, 0.014, 0.009
"""As shares of the picture's height."""
PictureOf = Callable[[str, int], QPixmap]
"""Of a symbol, for a square of so many pixels a side."""


class Preview(QWidget):
    def __init__(self, bench: Bench) -> None:
        super().__init__()
        self._bench = bench
        self.setMinimumWidth(_NARROWEST)
        self.setAccessibleName(tr("Preview"))

    def paintEvent(self, event: QPaintEvent) -> None:
        draft, pictures = self._bench.draft, self._bench.pictures
        size = _SHAPE.scaled(self.size().toSizeF(), Qt.AspectRatioMode.KeepAspectRatio)
        box = QRectF((self.width() - size.width()) / 2, 0, size.width(), size.height())
        with painting.smooth_painter(self) as painter:
            draw_machine(painter, box, draft.name, draft.keys, pictures.pixmap, pictures.backdrop())


def draw_machine(
    painter: QPainter,
    rect: QRectF,
    name: str,
    keys: Keys,
    picture_of: PictureOf,
    backdrop: QImage | None = None,
) -> None:
    unit, outline = rect.height(), QPainterPath()
    room = painting.inset(rect, _MARGIN * unit)
    outline.addRoundedRect(rect, 8, 8)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.setClipPath(outline)
    painting.draw_backdrop(painter, rect, theme_colour(keys, "cabinet"))
    if backdrop:
        fill = Qt.AspectRatioMode.KeepAspectRatioByExpanding
        painter.drawImage(
            _centred(QSizeF(backdrop.size()).scaled(rect.size(), fill), rect), backdrop
        )
    title = QRectF(room.left(), room.top(), room.width(), _TITLE * unit)
    draw_title(painter, title, name, theme_colour(keys, "trim"))
    room.setTop(title.bottom() + (_MARGIN - _RIM) * unit)
    _draw_window(painter, painting.inset(room, _RIM * unit), unit, keys, picture_of)


def theme_colour(keys: Keys, key: str) -> str:
    colour = str(value_at(keys, ("theme", key)))
    return colour if QColor.isValidColorName(colour) else getattr(Theme, key)


def _draw_window(
    painter: QPainter, room: QRectF, unit: float, keys: Keys, picture_of: PictureOf
) -> None:
    reels, rows = reels_in(keys), rows_in(keys)
    side = min(room.width() / max(1, reels), room.height() / rows)
    pixels = round(0.84 * side * painter.device().devicePixelRatioF())
    window = _centred(QSizeF(side * reels, side * rows), room)
    rim = painting.inset(window, -_RIM * unit)
    painting.fill_rounded(
        painter, rim, 1.6 * _RIM * unit, painting.metal(rim, theme_colour(keys, "trim"))
    )
    for reel, (symbols, _) in enumerate(strips_in(keys)[:reels]):
        drum = QRectF(window.left() + reel * side, window.top(), side, window.height())
        drum.adjust(_GAP * unit / 2, 0, -_GAP * unit / 2, 0)
        painting.fill_rounded(painter, drum, _GAP * unit, QColor(theme_colour(keys, "reel")))
        for row in range(rows if symbols else 0):
            cell = QRectF(window.left() + reel * side, window.top() + row * side, side, side)
            picture = picture_of(symbols[(reel + row) % len(symbols)], pixels)
            painter.drawPixmap(painting.inset(cell, side * 0.08), picture, QRectF(picture.rect()))


def _centred(size: QSizeF, around: QRectF) -> QRectF:
    box = QRectF(0, 0, size.width(), size.height())
    box.moveCenter(around.center())
    return box
