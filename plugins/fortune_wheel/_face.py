"""Painting the wheel: turning rings between two cached layers that stand still."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QLinearGradient,
    QPainter,
    QPainterPath,
    QPen,
    QPixmap,
    QPolygonF,
    QRadialGradient,
)
from PySide6.QtSvg import QSvgRenderer

from luckyqt import Win
from luckyqt.cabinet import CabinetContext

from ._geometry import DEGREES_A_SECTOR, Geometry
from ._ring import SEAM, SECTORS, Ring

LOGO = str(Path(__file__).parent / "art" / "logo.svg")
_BLURRED_FROM_SPEED = 0.35
_SPOKES_GONE_AT_SPEED = 0.7
_BULBS = 32
_SHORT_LABEL = 5


def polished(box: QRectF, colour: str) -> QBrush:
    gradient, base = QLinearGradient(box.topLeft(), box.bottomRight()), QColor(colour)
    for index, brightness in enumerate((150, 100, 62, 118, 70, 105, 55)):
        gradient.setColorAt(index / 6, base.lighter(brightness))
    return QBrush(gradient)


class Face:
    """For one size and pixel ratio."""

    def __init__(self, context: CabinetContext, geometry: Geometry, ratio: float) -> None:
        self._context, self._theme = context, context.paytable.theme
        self.geometry, self.ratio = geometry, ratio
        tiles = {name: art.label for name, art in context.paytable.symbols.items() if not art.image}
        self._worded = {*tiles} if any(len(text) > _SHORT_LABEL for text in tiles.values()) else ()
        self._under, self._over = self._layer(self._paint_base), self._layer(self._paint_light)
        self._at_rest: tuple[object, QPixmap] | None = None

    def unlit_picture(self, rings: Sequence[Ring]) -> QPixmap:
        """Of rings at rest, for each frame of the popup to have underneath."""
        if self._at_rest is None or self._at_rest[0] != [*rings]:
            self._at_rest = [*rings], self._layer(lambda own: self.paint(own, rings, ()))
        return self._at_rest[1]

    def paint(self, painter: QPainter, rings: Sequence[Ring], wins: Sequence[Win]) -> None:
        painter.drawPixmap(0, 0, self._under)
        now, still = self._context.clock.now(), self._context.reduced_motion()
        for index, ring in enumerate(rings):
            position = 0 if still else ring.position(now)
            speed = float(ring.is_turning) if still else ring.speed(now)
            self._paint_spokes(painter, index, position, speed)
            for cell in {cell for win in wins for cell in win.cells if cell[0] == index}:
                self._paint_winning_cell(painter, *cell)
            self._paint_items(painter, index, ring.items(position), speed > _BLURRED_FROM_SPEED)
        painter.drawPixmap(0, 0, self._over)

    def _paint_spokes(self, painter: QPainter, ring: int, position: float, speed: float) -> None:
        """The spokes between sectors, which blur away to nothing as the ring speeds up."""
        colour = QColor(self._theme.trim).darker(150)
        colour.setAlphaF(min(1, max(0, 1 - speed / _SPOKES_GONE_AT_SPEED)))
        if colour.alpha():
            geometry = self.geometry
            painter.setPen(QPen(colour, geometry.radius * 0.005))
            for sector in range(SECTORS):
                offset = sector + 0.5 - position
                ends = (geometry.point(geometry.edge(edge), offset) for edge in (ring, ring + 1))
                painter.drawLine(QLineF(*ends))

    def _paint_winning_cell(self, painter: QPainter, ring: int, row: int) -> None:
        geometry, top = self.geometry, self.geometry.lit[0] + row
        cell = geometry.wedge(geometry.edge(ring), geometry.edge(ring + 1), top, top + 1)
        painter.fillPath(cell, QColor("#ffd21f"))

    def _paint_items(
        self, painter: QPainter, ring: int, items: list[tuple[float, str]], blurred: bool
    ) -> None:
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, not blurred)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        item, label = self.geometry.item_box(ring, 0), self.geometry.label_box(ring)
        for offset, symbol in items:
            box = (label if symbol in self._worded else item).translated(-self.geometry.centre)
            painter.resetTransform()
            painter.translate(self.geometry.centre)
            painter.rotate(-offset * DEGREES_A_SECTOR)
            painter.setOpacity(min(1, 2 * (offset - SEAM), 2 * (SEAM + SECTORS - offset)))
            self._context.sprites.draw(painter, symbol, box, blurred)
        painter.restore()

    def _layer(self, paint: Callable[[QPainter], None]) -> QPixmap:
        pixmap = QPixmap((self.geometry.area.size() * self.ratio).toSize())
        pixmap.setDevicePixelRatio(self.ratio)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            paint(painter)
        return pixmap

    def _paint_base(self, painter: QPainter) -> None:
        geometry, theme = self.geometry, self._theme
        rim = geometry.radius - geometry.edge(0)
        whole = geometry.circle(geometry.radius - 1)
        discs = [
            (geometry.radius - 1, polished(whole, theme.trim)),
            (geometry.radius - rim * 0.2, QBrush(QColor(theme.cabinet).darker(135))),
            (geometry.edge(0) + rim * 0.18, polished(whole, theme.trim)),
        ]
        for ring in range(geometry.rings):
            colour = QColor(theme.cabinet).lighter(150 - ring % 2 * 25)
            discs.append((geometry.edge(ring), QBrush(colour)))
        for radius, brush in discs:
            painter.setBrush(brush)
            painter.drawEllipse(geometry.circle(radius))
        beam = geometry.wedge(geometry.edge(0), geometry.edge(geometry.rings), *geometry.lit)
        painter.fillPath(beam, QColor(theme.reel))
        for bulb in range(_BULBS):
            centre = geometry.point(geometry.edge(0) + rim / 2, bulb * SECTORS / _BULBS)
            glow = QRadialGradient(centre, rim * 0.45)
            for at, tint in ((0.2, "white"), (0.42, theme.trim), (1, "transparent")):
                glow.setColorAt(at, QColor(tint))
            painter.setBrush(glow)
            painter.drawEllipse(centre, rim * 0.45, rim * 0.45)

    def _paint_light(self, painter: QPainter) -> None:
        geometry, theme = self.geometry, self._theme
        (top, bottom), outer, hub = geometry.lit, geometry.edge(0), geometry.edge(geometry.rings)
        shade = QColor(theme.cabinet).darker(150)
        shade.setAlphaF(0.38)
        painter.fillPath(geometry.wedge(outer, hub, bottom, top + SECTORS), shade)
        gold = polished(geometry.circle(outer), theme.trim)
        for ring in range(1, geometry.rings + 1):
            circle = QPainterPath()
            circle.addEllipse(geometry.circle(geometry.edge(ring)))
            painter.strokePath(circle, QPen(gold, geometry.radius * 0.007))
        beam = geometry.wedge(outer, hub, top, bottom)
        for width, alpha in ((0.06, 0.14), (0.036, 0.3), (0.016, 1)):
            colour = QColor(theme.trim).lighter(125)
            colour.setAlphaF(alpha)
            painter.strokePath(
                beam, QPen(colour, geometry.radius * width, j=Qt.PenJoinStyle.RoundJoin)
            )
        painter.setBrush(gold)
        painter.drawEllipse(geometry.circle(hub))
        QSvgRenderer(LOGO).render(painter, geometry.circle(hub * 0.98))
        tips = ((geometry.radius - 1, -0.17), (outer * 0.985, 0), (geometry.radius - 1, 0.17))
        painter.setPen(QPen(QColor(theme.trim).lighter(130), geometry.radius * 0.008))
        painter.setBrush(QColor("#e01e3c"))
        painter.drawPolygon(QPolygonF([geometry.point(*tip) for tip in tips]))
