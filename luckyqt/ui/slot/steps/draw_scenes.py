"""The scenes in which something is drawn: a symbol, or a prize on a wheel."""

import math

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from luckyqt.engine.features import Bonus, Choice
from luckyqt.ui.slot.steps.canvas import Canvas, overshoot, progress, slowing, swell
from luckyqt.ui.slot.steps.cue import Cue
from luckyqt.ui.slot.steps.scene import Scene
from luckyqt.widgets import painting

_PAGES_TURNED = 11
_MOST_SECTORS = 12
_TURNS = 4
_WHEEL_ARRIVES, _WHEEL_TURNS_FOR = 0.1, 2.4
"""It turns for as long as its sound ticks."""
_SECTOR_COLOURS = ("#b3202f", "#1d5fb8", "#177a3c", "#b85f06", "#6a35a8")


class Choosing(Scene):
    """A card turns over and over, and slows to the symbol."""

    effect: Choice
    seconds, reveals_at, at_rest = 3.5, 2.4, 1.6

    def paint(self, time: float) -> None:
        canvas, centre = self.canvas, self.canvas.area.center()
        canvas.symbols(self.cue.before)
        canvas.dim(0.8 * progress(time, 0, 0.25))
        left = _PAGES_TURNED * (1 - slowing(progress(time, 0, self.reveals_at)))
        others = [name for name in self.effect.among if name != self.effect.symbol] or [
            self.effect.symbol
        ]
        name = others[round(left) % len(others)] if round(left) else self.effect.symbol
        side, settled = min(canvas.area.width(), canvas.area.height()) * 0.8, time - self.reveals_at
        canvas.glow(centre, side * 0.95, progress(settled, 0, 0.3))
        scale = overshoot(progress(time, 0, 0.3)) + 0.08 * swell(progress(settled, 0, 0.4))
        with canvas.at(centre, scale) as painter:
            painter.scale(max(0.02, abs(math.cos(math.pi * left))), 1)
            canvas.stamp(("card", self.effect_name), QSizeF(side * 0.82, side), self._paint_card)
            place = QRectF(-side * 0.38, -side * 0.32, side * 0.76, side * 0.76)
            if round(left):  # It flashes by, so the reels' picture will do, and is ready.
                cell = QRectF(canvas.box((0, 0)))
                cell.moveCenter(place.center())
                canvas.symbol(name, cell, place.height() / canvas.side)
            else:
                canvas.symbol(name, place)
        canvas.sparks(centre, side, progress(settled, 0, 0.8))

    def _paint_card(self, painter: QPainter, rect: QRectF) -> None:
        theme, unit = self.canvas.theme, rect.height()
        face = painting.darker(theme.cabinet, 0.2)
        painting.draw_plate(painter, rect, theme.trim, face, unit * 0.025, unit * 0.08)
        words = QRectF(unit * 0.06, unit * 0.06, rect.width() - unit * 0.12, unit * 0.1)
        painting.draw_text(painter, words, self.effect_name.upper(), unit * 0.07, painting.CREAM)


class TurningTheWheel(Scene):
    """It stops in the middle of its prize, as an edge would feign a near miss."""

    effect: Bonus
    reveals_at = _WHEEL_ARRIVES + _WHEEL_TURNS_FOR
    seconds, at_rest = reveals_at + 1.3, 1.6

    def __init__(self, cue: Cue, canvas: Canvas) -> None:
        super().__init__(cue, canvas)
        self.sectors = _sectors(self.effect)

    def angle(self, time: float) -> float:
        """Clockwise in degrees, from where the first sector is under the pointer."""
        to_the_prize = 360 * (_TURNS - self.sectors.index(self.effect.credits) / len(self.sectors))
        return to_the_prize * slowing(progress(time, _WHEEL_ARRIVES, _WHEEL_TURNS_FOR))

    def paint(self, time: float) -> None:
        canvas, centre, window = self.canvas, self.canvas.area.center(), self.step.window
        canvas.symbols(window, but=self.step.cells)
        canvas.dim(0.75 * progress(time, 0, 0.25))
        for cell in self.step.cells:
            canvas.glow(canvas.box(cell).center(), canvas.side * 0.7, 0.7)
            canvas.symbol(
                window.at(cell), canvas.box(cell), 1 + 0.2 * swell(progress(time, 0, 0.4))
            )
        side = min(canvas.area.width(), canvas.area.height()) * 0.96
        if not (arrived := progress(time, 0.05, 0.4)):
            return
        with canvas.at(centre, overshoot(arrived)) as painter:
            painter.rotate(self.angle(time))
            canvas.stamp(
                ("wheel", *self.sectors, self.cue.bet), QSizeF(side, side), self._paint_wheel
            )
            painter.rotate(-self.angle(time))
            self._paint_pointer(painter, side)
        settled = time - self.reveals_at
        canvas.sparks(centre - QPointF(0, side * 0.33), side * 0.4, progress(settled, 0, 0.7))
        below = centre + QPointF(0, side * 0.12)
        prize = self.credits(self.step.pay)
        canvas.plaque(below, prize, self.effect_name, progress(settled, 0.1, 0.3))

    def _paint_wheel(self, painter: QPainter, rect: QRectF) -> None:
        trim, radius, sweep = self.canvas.theme.trim, rect.width() / 2, 360 / len(self.sectors)
        painting.fill_rounded(painter, rect, radius, painting.metal(rect, trim))
        painter.translate(rect.center())
        face = QRectF(-radius * 0.9, -radius * 0.9, radius * 1.8, radius * 1.8)
        for index, prize in enumerate(self.sectors):
            # The last would otherwise have its neighbour's colour, where there are 6 or 11.
            is_last = index == len(self.sectors) - 1
            colour = _SECTOR_COLOURS[2 if is_last and index % 5 == 0 else index % 5]
            shades = ((0.1, painting.darker(colour, 0.55)), (1, painting.lighter(colour, 0.12)))
            painter.setBrush(painting.outward(QPointF(), radius, *shades))
            painter.setPen(QPen(QColor(trim), radius * 0.012))
            painter.drawPie(face, round((90 - sweep / 2) * 16), round(sweep * 16))
            width = radius * min(0.9, 1.3 * math.tan(math.radians(min(sweep, 90) / 2)))
            words = QRectF(-width / 2, -radius * 0.82, width, radius * 0.22)
            painting.draw_text(painter, words, self.credits(prize), radius * 0.16, "white")
            for _ in range(2):
                painting.draw_bulb(painter, QPointF(0, -radius * 0.95), radius * 0.022, trim, True)
                painter.rotate(sweep / 2)
        hub = QRectF(-radius * 0.17, -radius * 0.17, radius * 0.34, radius * 0.34)
        painting.draw_plate(painter, hub, trim, self.canvas.theme.cabinet, radius * 0.04, radius)

    def _paint_pointer(self, painter: QPainter, side: float) -> None:
        corners = [(-0.045, -0.515), (0.045, -0.515), (0, -0.415)]
        painter.setPen(QPen(QColor(painting.INK), side * 0.008))
        painter.setBrush(QColor(painting.CREAM))
        painter.drawPolygon(QPolygonF([QPointF(x, y) * side for x, y in corners]))


def _sectors(bonus: Bonus) -> list[int]:
    """Of very many prizes, the one that is won and an even spread of the rest."""
    prizes = [*dict.fromkeys(bonus.wheel)]
    if len(prizes) > _MOST_SECTORS:
        others = sorted({*prizes} - {bonus.credits})
        places = (n * (len(others) - 1) // (_MOST_SECTORS - 2) for n in range(_MOST_SECTORS - 1))
        return sorted([bonus.credits, *(others[place] for place in places)])
    return prizes
