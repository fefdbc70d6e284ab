"""Where the parts of the wheel are. The light shines to the left, so reels read left to right."""

import math
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainterPath

from ._ring import SECTORS

DEGREES_A_SECTOR = 360 / SECTORS
_RIM, _HUB = 0.085, 0.25


@dataclass(frozen=True)
class Geometry:
    area: QRectF
    rings: int
    rows: int

    @property
    def centre(self) -> QPointF:
        return self.area.center()

    @property
    def radius(self) -> float:
        return min(self.area.width(), self.area.height()) / 2

    @property
    def band(self) -> float:
        """The width of a ring."""
        return self.radius * (1 - _RIM - _HUB) / self.rings

    @property
    def lit(self) -> tuple[float, float]:
        """The edges of the light, in sectors below its middle row."""
        return -(self.rows // 2) - 0.5, self.rows - self.rows // 2 - 0.5

    def edge(self, ring: float) -> float:
        """The outer radius of a ring, which is the inner one of the ring before it."""
        return self.radius * (1 - _RIM) - ring * self.band

    def circle(self, radius: float) -> QRectF:
        return square(self.centre, 2 * radius)

    def point(self, radius: float, offset: float) -> QPointF:
        angle = math.radians(offset * DEGREES_A_SECTOR)
        return self.centre + QPointF(-math.cos(angle), math.sin(angle)) * radius

    def item_side(self, ring: int) -> float:
        return min(self.band, math.tau * self.edge(ring + 0.5) / SECTORS) * 0.88

    def item_box(self, ring: int, offset: float) -> QRectF:
        return square(self.point(self.edge(ring + 0.5), offset), self.item_side(ring))

    def label_box(self, ring: int) -> QRectF:
        """The longest that fits in a sector on the light's middle row, for a name in words."""
        outer = self.edge(ring) - self.band * 0.03
        inner = max(self.edge(ring + 1) + self.band * 0.03, outer * 0.45)
        box = QRectF(0, 0, outer - inner, min(outer - inner, math.tau * inner / SECTORS))
        box.moveCenter(self.point((outer + inner) / 2, 0))
        return box

    def wedge(self, outer: float, inner: float, start: float, end: float) -> QPainterPath:
        """The shape between two radii and two offsets."""
        first, sweep = 180 + start * DEGREES_A_SECTOR, (end - start) * DEGREES_A_SECTOR
        path = QPainterPath(self.point(outer, start))
        path.arcTo(self.circle(outer), first, sweep)
        path.arcTo(self.circle(inner), first + sweep, -sweep)
        path.closeSubpath()
        return path


def square(centre: QPointF, side: float) -> QRectF:
    return QRectF(centre.x() - side / 2, centre.y() - side / 2, side, side)
