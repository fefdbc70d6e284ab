"""The strokes that scenes are painted with."""

import math
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator
from contextlib import contextmanager
from itertools import product

from PySide6.QtCore import QEasingCurve, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPixmap

from luckyqt.engine.window import Cell, Window
from luckyqt.ui.slot.cabinets.cabinet import CabinetContext
from luckyqt.ui.slot.steps.bed import Bed
from luckyqt.widgets import painting
from luckyqt.widgets.marquee import draw_title

_SYMBOL_SHARE = 0.86
_SPARKS = 7
_MAX_STAMPS = 200
_STILLS_IN_A_SCENE = 2

overshoot = QEasingCurve(QEasingCurve.Type.OutBack).valueForProgress
slowing = QEasingCurve(QEasingCurve.Type.OutQuad).valueForProgress


def progress(time: float, start: float, length: float) -> float:
    """From 0 to 1, over `length` after `start`."""
    return max(0.0, min(1.0, (time - start) / length))


def swell(share: float) -> float:
    """From 0 up to 1 and back."""
    return math.sin(math.pi * share)


class Canvas:
    painter: QPainter
    """That of the frame being painted."""
    area: QRectF
    side: float
    """Of the largest square in a cell."""

    def __init__(self, context: CabinetContext, bed: Bed) -> None:
        self.context, self._bed = context, bed
        self._boxes: dict[Cell, QRectF] = {}
        self._stills: dict[Hashable, QPixmap] = {}
        self._spare_sheets: list[QPixmap] = []
        self.theme = context.paytable.theme
        trim, is_pale = QColor(self.theme.trim), QColor(self.theme.reel).lightnessF() > 0.6
        strong = QColor.fromHsvF(max(0, trim.hsvHueF()), 0.95, 1)
        self._light = strong if is_pale else painting.lighter(trim, 0.35)
        """What glows and sparks are made of, so that they show against the reels."""
        self._stamps: dict[Hashable, QPixmap] = {}

    def measure(self) -> None:
        """Call it whenever the bed may have moved."""
        reels, rows = len(self.context.paytable.reels), self.context.paytable.rows
        self._boxes = {
            cell: self._bed.cell_box(cell) for cell in product(range(reels), range(rows))
        }
        self._stills, self._spare_sheets = {}, []
        first = self.box((0, 0))
        self.area = first.united(self.box((reels - 1, rows - 1)))
        self.side = min(first.width(), first.height())

    def box(self, cell: Cell) -> QRectF:
        return self._boxes[cell]

    @contextmanager
    def at(self, centre: QPointF, scale: float = 1, opacity: float = 1) -> Iterator[QPainter]:
        """Paint about `centre`. Scaling one picture all the way fills no cache."""
        self.painter.save()
        self.painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        self.painter.translate(centre)
        self.painter.scale(scale, scale)
        self.painter.setOpacity(self.painter.opacity() * opacity)
        try:
            yield self.painter
        finally:
            self.painter.restore()

    def symbol(
        self, name: str, box: QRectF, scale: float = 1, opacity: float = 1, turned: float = 0
    ) -> None:
        """`turned` is about its upright axis, and 1 when it is seen edge on."""
        width, side = box.width() * _SYMBOL_SHARE, min(box.width(), box.height()) * _SYMBOL_SHARE
        place = QRectF(-width / 2, -side / 2, width, side)
        if (scale, opacity, turned) == (1, 1, 0):
            self.context.sprites.draw(self.painter, name, place.translated(box.center()))
        elif scale > 0 and opacity > 0 and turned < 1:
            with self.at(box.center(), scale, opacity) as painter:
                painter.scale(1 - turned, 1)
                self.context.sprites.draw(painter, name, place)

    def symbols(self, window: Window, but: Collection[Cell] = ()) -> None:
        def paint() -> None:
            for cell in {*window.cells()}.difference(but):
                self.symbol(window.at(cell), self.box(cell))

        self.still((window, frozenset(but)), paint)

    def still(self, key: Hashable, paint: Callable[[], None]) -> None:
        """What does not move in a scene is painted once, and then only copied."""
        rect, frames_painter = self.area.toAlignedRect(), self.painter
        if key not in self._stills:
            ratio = frames_painter.device().devicePixelRatioF()
            self._stills[key] = self._blank_sheet(ratio)
            with painting.smooth_painter(self._stills[key]) as self.painter:
                self.painter.translate(-rect.topLeft())
                paint()
            self.painter = frames_painter
        frames_painter.drawPixmap(rect.topLeft(), self._stills[key])

    def forget_stills(self) -> None:
        self._spare_sheets += self._stills.values()
        self._stills.clear()

    def stock_up(self, ratio: float) -> None:
        self._spare_sheets = [self._blank_sheet(ratio) for _ in range(_STILLS_IN_A_SCENE)]

    def _blank_sheet(self, ratio: float) -> QPixmap:
        """An old one if there is any, as new memory takes longer than the painting."""
        sheet = self._spare_sheets.pop() if self._spare_sheets else None
        if sheet is None or sheet.devicePixelRatio() != ratio:
            return painting.blank_pixmap(self.area.toAlignedRect().size(), ratio)
        sheet.fill(Qt.GlobalColor.transparent)
        return sheet

    def dim(self, strength: float) -> None:
        shadow = painting.darker(self.theme.cabinet, 0.8)
        self.painter.fillRect(self.area, painting.faded(shadow, strength))

    def stamp(self, key: Hashable, size: QSizeF, paint: Callable[[QPainter, QRectF], None]) -> None:
        """Draw about the origin a picture that is painted only once."""
        ratio = self.painter.device().devicePixelRatioF()
        whole = (key, size.toSize().toTuple(), ratio)
        if whole not in self._stamps:
            if len(self._stamps) > _MAX_STAMPS:
                self._stamps.clear()
            self._stamps[whole] = painting.blank_pixmap(size.toSize(), ratio)
            with painting.smooth_painter(self._stamps[whole]) as painter:
                paint(painter, QRectF(QPointF(), size.toSize()))
        self.painter.drawPixmap(QPointF(-size.width() / 2, -size.height() / 2), self._stamps[whole])

    def glow(self, centre: QPointF, radius: float, strength: float) -> None:
        def paint(painter: QPainter, rect: QRectF) -> None:
            light = self._light
            core, halo, edge = (
                painting.faded(*c) for c in (("white", 1), (light, 0.8), (light, 0))
            )
            stops = [(0, core), (0.35, halo), (1, edge)]
            painter.fillRect(rect, painting.outward(rect.center(), rect.width() / 2, *stops))

        if strength > 0 and radius > 0:
            with self.at(centre, radius / 48, min(1.0, strength)):
                self.stamp("glow", QSizeF(96, 96), paint)

    def sparks(self, centre: QPointF, reach: float, share: float) -> None:
        """A ring of them, which flies out and dies."""
        for index in range(_SPARKS) if 0 < share < 1 else ():
            angle = math.tau * index / _SPARKS + centre.x() + 2 * centre.y()
            way = QPointF(math.cos(angle), math.sin(angle)) * (0.7 + 0.15 * (index % 3))
            size = min(reach, self.side * 1.6) * 0.3 * swell(share**0.6)
            with self.at(centre + way * reach * (0.25 + 0.75 * slowing(share)), size / 64):
                self.stamp("spark", QSizeF(64, 64), self._paint_spark)

    def _paint_spark(self, painter: QPainter, rect: QRectF) -> None:
        painter.setBrush(painting.outward(rect.center(), 20, (0.15, "white"), (1, self._light)))
        painter.drawPolygon(painting.star(rect.center(), 31))

    def frame(self, cell: Cell, scale: float = 1, opacity: float = 1, locked: bool = False) -> None:
        """What marks a symbol as held."""

        def paint(painter: QPainter, rect: QRectF) -> None:
            side, trim = self.side, self.theme.trim
            box = painting.inset(rect, side * 0.045)
            for colour, width in ((painting.darker(trim, 0.7), 0.075), (trim, 0.045)):
                painting.outline_rounded(painter, box, side * 0.12, colour, side * width)
            if locked:
                _draw_padlock(painter, box.topRight() + QPointF(-0.13, 0.17) * side, side, trim)

        with self.at(self.box(cell).center(), scale, opacity):
            self.stamp(("frame", locked), self.box((0, 0)).size(), paint)

    def middle_of(self, cells: Iterable[Cell]) -> QPointF:
        centres = [self.box(cell).center() for cell in cells] or [self.area.center()]
        return sum(centres, QPointF()) / len(centres)

    def plaque(
        self, centre: QPointF, figure: str, caption: str, shown: float, size: float = 1
    ) -> None:
        """A large figure under a few small words. It pops up as `shown` goes to 1."""
        area = self.area
        height = min(area.height() * 0.3, max(area.width() * 0.14, area.height() * 0.19)) * size
        width = height * max(1.25, 0.5 + 0.4 * len(figure), 0.5 + 0.145 * len(caption))
        box = QSizeF(min(width, area.width()), height * (1.05 if caption else 0.8))

        def paint(painter: QPainter, rect: QRectF) -> None:
            face = painting.darker(self.theme.cabinet, 0.45)
            painting.draw_plate(painter, rect, self.theme.trim, face, height * 0.05, height * 0.26)
            room = rect.adjusted(height * 0.22, height * 0.18, -height * 0.22, -height * 0.18)
            if caption:
                words = QRectF(room.left(), height * 0.1, room.width(), height * 0.27)
                painting.draw_text(painter, words, caption.upper(), height * 0.19, painting.CREAM)
                room.setTop(words.bottom() + height * 0.06)
            draw_title(painter, room, figure, self.theme.trim, lining=True)

        room = area.adjusted(box.width() / 2, box.height() / 2, -box.width() / 2, -box.height() / 2)
        x, y = min(centre.x(), room.right()), min(centre.y(), room.bottom())
        if shown > 0:
            with self.at(QPointF(max(x, room.left()), max(y, room.top())), overshoot(shown)):
                self.stamp(("plaque", figure, caption), box, paint)


def _draw_padlock(painter: QPainter, centre: QPointF, side: float, trim: str) -> None:
    body = QRectF(centre.x() - side * 0.095, centre.y() - side * 0.04, side * 0.19, side * 0.15)
    shackle = QRectF(centre.x() - side * 0.055, centre.y() - side * 0.12, side * 0.11, side * 0.17)
    edge = painting.darker(trim, 0.8)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for colour, width in ((edge, 0.05), (painting.lighter(trim, 0.5), 0.025)):
        painter.setPen(QPen(colour, side * width))
        painter.drawEllipse(shackle)
    painting.fill_rounded(painter, body, side * 0.03, painting.metal(body, trim))
    painting.outline_rounded(painter, body, side * 0.03, edge, side * 0.014)
    painting.fill_rounded(
        painter,
        painting.inset(body, side * 0.06).adjusted(side * 0.02, 0, -side * 0.02, 0),
        side,
        edge,
    )
