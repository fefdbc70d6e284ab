"""Paints a `Plot` at any size. Qt Charts is not used, as its open licence is the GPL."""

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

from PySide6.QtCore import QByteArray, QDataStream, QLineF, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPalette, QPen, QPolygonF, QTransform

from luckyqt.odds.arrays import Array
from luckyqt.reports.plot import Hue, Plot, Point, Series
from luckyqt.widgets import painting
from luckyqt.widgets.painting import Align

# Okabe and Ito's, which those who are colour-blind can tell apart.
_ON_LIGHT, _ON_DARK = ("#0072b2", "#d55e00"), ("#56b4e9", "#e69f00")
_LETTERS_ACROSS, _LINES_DOWN = 56, 30
_BARS_WIDTH = 0.76
_FROM_THE_BACK = ("band", "bars", "thread", "dashes", "line")
_LARGE_TYPE = 22
"""In the pixels of the screen."""
_FAR_OFF = 20
"""In heights of the frame. Qt is slow to draw, or cannot draw, to a point that is very far."""


class Drawing:
    """All lengths are in `em`, the size of the type, which grows with the picture."""

    def __init__(self, plot: Plot, rect: QRectF, palette: QPalette, smallest_type: float) -> None:
        self.plot, self.rect = plot, rect
        fitting = min(rect.width() / _LETTERS_ACROSS, rect.height() / _LINES_DOWN)
        self.em = round(max(smallest_type, fitting))
        self.paper, self.ink = palette.base().color(), palette.text().color()
        self._soft = painting.mix(self.ink, self.paper, 0.25)
        hues = _ON_DARK if self.paper.lightness() < self.ink.lightness() else _ON_LIGHT
        self._colours = [*map(QColor, hues), self.ink, painting.mix(self.ink, self.paper, 0.5)]
        self._hairlines = [QPen(painting.faded(colour, 0.45), 0) for colour in self._colours]
        self._is_crowded = any(series.look == "thread" for series in plot.series)
        self._is_low = rect.height() < 18 * self.em

    def width_of(self, text: str, bold: bool = False) -> float:
        return QFontMetricsF(painting.font_of(self.em, bold)).horizontalAdvance(text) + 1

    @cached_property
    def frames(self) -> list[QRectF]:
        """One for each panel."""
        plot, em = self.plot, self.em
        labels = max((self.width_of(text) for _, text in plot.y.ticks), default=0)
        left = min(labels, 8 * em) + em * (2.8 if plot.y.title else 1.3)
        top = max([self._heading.bottom(), *(box.bottom() for box, _, _ in self._legend)])
        top += em * (2 if any(plot.panels) else 0.8)
        bottom = self.rect.height() - em * (2 if self._is_low else 3.6)
        gap, count = 2.6 * em, len(plot.panels)
        width = (self.rect.width() - left - 2 * em - gap * (count - 1)) / count
        return [
            QRectF(left + panel * (width + gap), top, max(1, width), max(1, bottom - top))
            for panel in range(count)
        ]

    def at(self, point: Point, panel: int = 0) -> QPointF:
        return self._placings[panel][0].map(QPointF(*point))

    def paint(self, painter: QPainter) -> None:
        plot, em = self.plot, self.em
        painting.fill_rounded(painter, self.rect, 8, self.paper)
        if not plot.series:
            room = self.rect.adjusted(3 * em, em, -3 * em, -em)
            painter.setFont(painting.fitting_font(plot.title, room, em * 1.15, bold=False))
            painter.setPen(self._soft)
            painter.drawText(room, Align.AlignCenter | Qt.TextFlag.TextWordWrap, plot.title)
            return
        self._paint_heading(painter)
        for panel in range(len(plot.panels)):
            self._paint_axes(painter, panel)
        for series in sorted(plot.series, key=lambda series: _FROM_THE_BACK.index(series.look)):
            self.paint_series(painter, series)

    def paint_series(self, painter: QPainter, series: Series) -> None:
        if not series.values:
            return
        frame, (place, clip) = self.frames[series.panel], self._placings[series.panel]
        points = place.map(_polygon(self.plot.shape(series).clip(-_FAR_OFF, _FAR_OFF)))
        painter.setClipRect(clip)
        if series.look == "bars":
            self._paint_bars(painter, series, points)
        else:
            self._stroke(painter, series, points)
        painter.setClipping(False)
        is_marked = series.ending or series.look == "line"
        if is_marked and frame.top() - 1 <= points.last().y() <= frame.bottom() + 1:
            if series.ending:
                self._paint_cross(painter, points.last())
            else:
                self.paint_dot(painter, series, points.last())

    def paint_dot(self, painter: QPainter, series: Series, centre: QPointF) -> None:
        """The second colour has a square, so that a print in grey tells them apart too."""
        radius = self.em * 0.42
        painter.setPen(QPen(self.paper, self.em / 8))
        painter.setBrush(self._colours[series.hue])
        box = QRectF(centre.x() - radius, centre.y() - radius, 2 * radius, 2 * radius)
        (painter.drawRect if series.hue == Hue.ORANGE else painter.drawEllipse)(box)

    def paint_sample(self, painter: QPainter, series: Series, box: QRectF) -> None:
        """A little of a series, to stand before its name."""
        middle, half = box.center(), self.em * 0.4
        patch = QRectF(box.left(), middle.y() - half, box.width(), 2 * half)
        if series.look == "bars":
            painter.fillRect(patch, self._colours[series.hue])
        elif series.look == "band":
            self._stroke(painter, series, QPolygonF(patch))
        else:
            ends = [QPointF(x, middle.y()) for x in (box.left(), box.right())]
            self._stroke(painter, series, QPolygonF(ends))
        if series.ending:
            self._paint_cross(painter, middle)
        elif series.look == "line":
            self.paint_dot(painter, series, middle)

    def write(
        self, painter: QPainter, box: QRectF, text: str, align: Align, bold: bool = False
    ) -> None:
        painting.draw_text(painter, box, text, self.em, self.ink, align, bold)

    @cached_property
    def _placings(self) -> list[tuple[QTransform, QRect]]:
        """For each panel, what takes a `Point` to its pixel, and where shapes are cut off."""
        return [
            (
                QTransform(frame.width(), 0, 0, -frame.height(), frame.left(), frame.bottom()),
                frame.adjusted(-self.em, -2, self.em, 2).toRect(),
            )
            for frame in self.frames
        ]

    def _stroke(self, painter: QPainter, series: Series, points: QPolygonF) -> None:
        colour = self._colours[series.hue]
        if series.look == "band":
            painter.setPen(QPen(painting.faded(colour, 0.55), 0))
            painter.setBrush(painting.faded(colour, 0.17))
            painter.drawPolygon(points)
        elif series.look == "thread":
            # Qt draws a hairline over twenty times as fast as any other, so a thick one is two.
            painter.setPen(self._hairlines[series.hue])
            painter.drawPolyline(points)
            if self.em * (ratio := painter.device().devicePixelRatioF()) >= _LARGE_TYPE:
                painter.drawPolyline(points.translated(0.6 / ratio, 0.9 / ratio))
        elif series.look == "dashes":
            painter.setPen(QPen(colour, self.em / 7, Qt.PenStyle.DashLine, Qt.PenCapStyle.FlatCap))
            painter.drawPolyline(points)
        else:
            # Piece by piece, as the outline of a whole jagged line is slow to fill.
            pieces = [QLineF(*pair) for pair in pairwise(points.toList())]
            if self._is_crowded:
                painter.setPen(QPen(self.paper, self.em / 2.2, c=Qt.PenCapStyle.FlatCap))
                painter.drawLines(pieces)
            painter.setPen(QPen(colour, self.em / 4.5, c=Qt.PenCapStyle.RoundCap))
            painter.drawLines(pieces)

    def _paint_cross(self, painter: QPainter, centre: QPointF) -> None:
        painter.setPen(QPen(self.ink, self.em / 9))
        arms = QPointF(1, 1) * self.em * 0.27, QPointF(1, -1) * self.em * 0.27
        painter.drawLines([QLineF(centre - arm, centre + arm) for arm in arms])

    def _paint_bars(self, painter: QPainter, series: Series, tops: QPolygonF) -> None:
        frame, group = self.frames[series.panel], self.plot.series
        width = _BARS_WIDTH * frame.width() / len(self.plot.xs) / len(group)
        shift = (group.index(series) - len(group) / 2) * width
        for top in tops.toList():
            bar = QRectF(top.x() + shift, top.y(), width, frame.bottom() - top.y())
            painter.fillRect(bar, self._colours[series.hue])

    @property
    def _heading(self) -> QRectF:
        em = self.em
        return QRectF(
            em, em * 0.5, self.rect.width() - 2 * em, em * (3.1 if self.plot.note else 1.6)
        )

    @cached_property
    def _legend(self) -> list[tuple[QRectF, str, Series]]:
        """In rows below the heading or, where height is short, beside it."""
        em, room = self.em, self._heading
        keyed: dict[str, Series] = {}
        for series in self.plot.series:
            if key := series.name if series.key is None else series.key:
                keyed.setdefault(key, series)
        widths = [min(self.width_of(key) + 3.4 * em, room.width()) for key in keyed]
        x, y = room.left(), room.bottom()
        if (
            self._is_low
            and sum(widths) + 1.15 * self.width_of(self.plot.title, True) < room.width()
        ):
            x, y = room.right() - sum(widths) + em, room.top()
            room = room.adjusted(0, 0, 2 * em, 0)
        entries = []
        for (key, series), width in zip(keyed.items(), widths, strict=True):
            if x + width > room.right() + em:
                x, y = room.left(), y + 1.5 * em
            entries.append((QRectF(x, y, width, 1.6 * em), key, series))
            x += width
        return entries

    def _paint_heading(self, painter: QPainter) -> None:
        plot, em, left = self.plot, self.em, Align.AlignLeft
        line = QRectF(em, self._heading.top(), self._heading.width(), 1.6 * em)
        painting.draw_text(painter, line, plot.title, em * 1.12, self.ink, left)
        painting.draw_text(
            painter, line.translated(0, 1.5 * em), plot.note, em, self._soft, left, False
        )
        for box, key, series in self._legend:
            self.paint_sample(painter, series, QRectF(box.x(), box.y(), 1.7 * em, box.height()))
            self.write(painter, box.adjusted(2.2 * em, 0, 0, 0), key, left)

    def _paint_axes(self, painter: QPainter, panel: int) -> None:
        plot, em, frame, centre = self.plot, self.em, self.frames[panel], Align.AlignHCenter
        grid, rule = painting.faded(self.ink, 0.14), max(1, em // 14)
        for value, text in _thinned(plot.y.ticks, frame.height() / (1.2 * em)):
            level = round(self.at((0, plot.y.share(value))).y())
            painter.fillRect(QRectF(frame.left(), level, frame.width(), rule), grid)
            if not panel:
                box = QRectF(0, level - em, frame.left() - em / 2, 2 * em)
                self.write(painter, box, text, Align.AlignRight)
        widest = max((self.width_of(text) for _, text in plot.x.ticks), default=0) + em / 2
        for value, text in _thinned(plot.x.ticks, frame.width() / widest):
            x = round(self.at((plot.x.share(value), 0), panel).x())
            if not plot.x.is_named:
                painter.fillRect(QRectF(x, frame.top(), rule, frame.height()), grid)
            self.write(
                painter, QRectF(x - widest / 2, frame.bottom(), widest, 2 * em), text, centre
            )
        above = QRectF(frame.left(), frame.top() - 1.7 * em, frame.width(), 1.5 * em)
        self.write(painter, above, plot.panels[panel], centre, bold=True)
        if not self._is_low:
            below = QRectF(frame.left(), frame.bottom() + 1.7 * em, frame.width(), 1.5 * em)
            painting.draw_text(painter, below, plot.x.title, em, self._soft, bold=False)
        if not panel:
            painter.save()
            painter.translate(0.6 * em, frame.bottom())
            painter.rotate(-90)
            side = QRectF(0, 0, frame.height(), 1.5 * em)
            painting.draw_text(painter, side, plot.y.title, em, self._soft, bold=False)
            painter.restore()


def _polygon(points: Array) -> QPolygonF:
    """Through Qt's stream format, which is some six times as fast as making each point."""
    polygon, stored = QPolygonF(), len(points).to_bytes(4) + points.astype(">f8").tobytes()
    QDataStream(QByteArray(stored)) >> polygon
    return polygon


def _thinned(ticks: Sequence[tuple[float, str]], room: float) -> Sequence[tuple[float, str]]:
    """Every second or third, if there is room for only so many."""
    return ticks[:: int(max(0, len(ticks) - 1) / max(1, room)) + 1]
