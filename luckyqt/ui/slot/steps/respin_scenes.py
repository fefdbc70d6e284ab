"""The scenes in which coins hold while the other cells spin."""

from itertools import product

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainter

from luckyqt.engine.features import Respin
from luckyqt.engine.window import Cell
from luckyqt.ui.slot.steps.canvas import Canvas, overshoot, progress, swell
from luckyqt.ui.slot.steps.scene import Scene
from luckyqt.ui.slot.steps.win_scenes import Paying
from luckyqt.widgets import painting

_STREAKS, _STREAKS_A_SECOND = 6, 4
_MOST_LAMPS = 10


class Holding(Scene):
    """The coins lock, and all else goes dark."""

    effect: Respin
    seconds, reveals_at, at_rest = 1.2, 0.3, 1.0

    def paint(self, time: float) -> None:
        canvas, share = self.canvas, progress(time, 0.1, 0.45)
        canvas.symbols(self.cue.before, but=self.effect.coins)
        with canvas.at(QPointF(), opacity=share):
            _paint_sockets(canvas)
        for cell, coin in self.effect.coins.items():
            _paint_coin(canvas, cell, coin, swell(progress(time, 0, 0.7)), share)
        _paint_count(canvas, self.effect.left, self.effect.left, progress(time, 0.5, 0.3))


class Respinning(Scene):
    effect: Respin
    seconds, reveals_at = 1.3, 0.85

    def paint(self, time: float) -> None:
        canvas, held, reels = self.canvas, self.cue.coins or {}, len(self.step.window.columns)
        _paint_sockets(canvas)
        for cell in self.step.window.cells():
            stops_at = self.reveals_at - 0.4 * (1 - (cell[0] + 1) / reels)
            if cell in held:
                _paint_coin(canvas, cell, held[cell])
            elif time < stops_at:
                self._paint_turning(cell, time)
            elif cell in self.effect.coins:
                share = progress(time, stops_at, 0.42)
                _paint_coin(
                    canvas, cell, self.effect.coins[cell], swell(share), progress(share, 0, 0.6)
                )
                canvas.sparks(canvas.box(cell).center(), canvas.side * 0.8, share)
        has_stopped = time >= self.reveals_at
        is_reset = has_stopped and len(self.effect.coins) > len(held)
        left = self.effect.left if has_stopped else self.cue.respins[-1]
        flash = swell(progress(time, self.reveals_at, 0.4)) * is_reset
        _paint_count(canvas, left, max(left, *self.cue.respins), 1, flash)

    def _paint_turning(self, cell: Cell, time: float) -> None:
        """Only streaks of light go by: a coin that did would feign a near miss."""
        canvas = self.canvas
        box = painting.inset(canvas.box(cell), canvas.side * 0.08)
        for streak in range(_STREAKS):
            share = (time * _STREAKS_A_SECOND + streak * 0.618 + cell[0] * 0.37 + cell[1] * 0.2) % 1
            length, width = box.height() * 0.7 * swell(share), box.width() * 0.035
            left = box.left() + box.width() * (streak + 0.5) / _STREAKS - width / 2
            line = QRectF(left, box.top() + (box.height() - length) * share, width, length)
            tail, head = (painting.faded(canvas.theme.trim, opacity) for opacity in (0, 0.75))
            canvas.painter.fillRect(line, painting.downward(line, (0, tail), (1, head)))


class Collecting(Paying):
    """Each coin flashes in turn, and then their sum comes up."""

    seconds, reveals_at = 2.5, 1.1

    def paint(self, time: float) -> None:
        coins = self.cue.coins or {}
        _paint_sockets(self.canvas)
        for place, (cell, coin) in enumerate(sorted(coins.items())):
            flash = swell(progress(time, 0.75 * place / len(coins), 0.35))
            _paint_coin(self.canvas, cell, coin, flash)
        self.canvas.dim(0.35 * progress(time, self.reveals_at, 0.2))
        self.paint_plaque(time)


def _paint_sockets(canvas: Canvas) -> None:
    def paint() -> None:
        theme, paytable, side = canvas.theme, canvas.context.paytable, canvas.side
        canvas.painter.fillRect(canvas.area.toAlignedRect(), painting.darker(theme.cabinet, 0.35))
        rim, face = painting.darker(theme.trim, 0.55), painting.darker(theme.cabinet, 0.72)
        for cell in product(range(len(paytable.reels)), range(paytable.rows)):
            box = painting.inset(canvas.box(cell), side * 0.035)
            painting.draw_plate(canvas.painter, box, rim, face, side * 0.015, side * 0.12)

    canvas.still("sockets", paint)


def _paint_coin(canvas: Canvas, cell: Cell, coin: str, flash: float = 0, framed: float = 1) -> None:
    box = canvas.box(cell)
    canvas.glow(box.center(), canvas.side * (0.55 + 0.25 * flash), 0.45 + 0.55 * flash)
    canvas.symbol(coin, box, 1 + 0.2 * flash)
    canvas.frame(cell, 1.3 - 0.3 * overshoot(framed), framed)


def _paint_count(canvas: Canvas, left: int, of: int, shown: float, flash: float = 0) -> None:
    """A lamp for each respin, along the bottom edge. The marquee has the number."""
    lamps, theme = min(of, _MOST_LAMPS), canvas.theme
    side = min(canvas.side * 0.19, canvas.area.width() / (_MOST_LAMPS + 1))
    centre = QPointF(canvas.area.center().x(), canvas.area.bottom() - side * 0.55)

    def paint(painter: QPainter, rect: QRectF) -> None:
        face = painting.darker(theme.cabinet, 0.7)
        painting.draw_plate(painter, rect, theme.trim, face, side * 0.08, side / 2)
        for lamp in range(lamps):
            spot = QPointF(side * (lamp + 0.75), side / 2)
            painting.draw_bulb(painter, spot, side * 0.26, theme.trim, lamp < left)

    canvas.glow(centre, side * 4, flash)
    if lamps:
        with canvas.at(centre, overshoot(shown) + 0.3 * flash):
            canvas.stamp(("count", left, lamps), QSizeF(side * (lamps + 0.5), side), paint)
