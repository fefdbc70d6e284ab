"""A still picture of a machine, in its colours and with its symbols."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QColor, QIcon, QImage, QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QWidget

from luckyqt.drafts.strips import strips_in
from luckyqt.drafts.window_size import reels_in, rows_in
from luckyqt.engine.paytable import Theme
from luckyqt.formats.keys import Keys, value_at
from luckyqt.language import tr
from luckyqt.ui.studio.bench import Bench
from luckyqt.widgets import painting
from luckyqt.widgets.marquee import draw_title

_SIZE = QSize(270, 240)
_MARGIN, _TITLE_SHARE, _RIM, _GAP = 14, 0.13, 3, 2


class Preview(QWidget):
    def __init__(self, bench: Bench) -> None:
        super().__init__()
        self._bench = bench
        self.setFixedSize(_SIZE)
        self.setAccessibleName(tr("Preview"))

    def paintEvent(self, event: QPaintEvent) -> None:
        keys, pictures = self._bench.draft.keys, self._bench.pictures
        name = self._bench.draft.name
        with painting.smooth_painter(self) as painter:
            draw_machine(
                painter, QRectF(self.rect()), name, keys, pictures.icon, pictures.backdrop()
            )


def draw_machine(
    painter: QPainter,
    rect: QRectF,
    name: str,
    keys: Keys,
    icon_of: Callable[[str], QIcon],
    backdrop: QImage | None = None,
) -> None:
    outline, room = QPainterPath(), painting.inset(rect, _MARGIN)
    outline.addRoundedRect(rect, 8, 8)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.setClipPath(outline)
    painting.draw_backdrop(painter, rect, theme_colour(keys, "cabinet"))
    if backdrop:
        fill = Qt.AspectRatioMode.KeepAspectRatioByExpanding
        painter.drawImage(
            _centred(QSizeF(backdrop.size()).scaled(rect.size(), fill), rect), backdrop
        )
    title = QRectF(room.left(), room.top(), room.width(), _TITLE_SHARE * room.height())
    draw_title(painter, title, name, theme_colour(keys, "trim"))
    _draw_window(painter, room.adjusted(0, title.height() + _MARGIN - _RIM, 0, 0), keys, icon_of)


def theme_colour(keys: Keys, key: str) -> str:
    colour = str(value_at(keys, ("theme", key)))
    return colour if QColor.isValidColorName(colour) else getattr(Theme, key)


def _draw_window(
    painter: QPainter, room: QRectF, keys: Keys, icon_of: Callable[[str], QIcon]
) -> None:
    reels, rows = reels_in(keys), rows_in(keys)
    side = min((room.width() - 2 * _RIM) / max(1, reels), (room.height() - 2 * _RIM) / rows)
    window = _centred(QSizeF(side * reels, side * rows), room)
    rim = painting.inset(window, -_RIM)
    painting.fill_rounded(painter, rim, 5, painting.metal(rim, theme_colour(keys, "trim")))
    for reel, (symbols, _) in enumerate(strips_in(keys)[:reels]):
        drum = QRectF(window.left() + reel * side, window.top(), side, window.height())
        drum.adjust(_GAP / 2, 0, -_GAP / 2, 0)
        painting.fill_rounded(painter, drum, 2, QColor(theme_colour(keys, "reel")))
        for row in range(rows if symbols else 0):
            cell = QRectF(window.left() + reel * side, window.top() + row * side, side, side)
            icon = icon_of(symbols[(reel + row) % len(symbols)])
            icon.paint(painter, painting.inset(cell, side * 0.08).toRect())


def _centred(size: QSizeF, around: QRectF) -> QRectF:
    box = QRectF(0, 0, size.width(), size.height())
    box.moveCenter(around.center())
    return box
