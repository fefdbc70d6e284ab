"""The scenes that light some cells and put up a figure."""

import math
from dataclasses import replace

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainter

from luckyqt.engine.features import Bonus, Jackpot, Multiplier
from luckyqt.engine.round import Spin
from luckyqt.language import number, tr, tr_count
from luckyqt.ui.slot.cabinets.win_trace import WinTrace
from luckyqt.ui.slot.steps.canvas import progress, swell
from luckyqt.ui.slot.steps.scene import Scene
from luckyqt.widgets import painting

_RAYS = 14


class Winning(Scene):
    seconds = 0.75

    def paint(self, time: float) -> None:
        canvas, step = self.canvas, self.step
        cells = {cell for win in step.wins for cell in win.cells}
        canvas.symbols(step.window, but=cells)
        for cell in cells:
            canvas.symbol(
                step.window.at(cell), canvas.box(cell), 1 + 0.12 * swell(time / self.seconds)
            )
        canvas.still("wins", self._light_all_at_once)
        if step.pay and self.cue.bet:
            factor = tr("× {factor:,}", factor=step.multiplier) if step.multiplier > 1 else ""
            middle = canvas.middle_of(max(step.wins, key=lambda win: win.credits).cells)
            canvas.plaque(middle, self.credits(step.pay), factor, progress(time, 0.2, 0.2), 0.62)

    def _light_all_at_once(self) -> None:
        canvas, spin = self.canvas, Spin((), self.step.window, self.step.wins, False, 1, 0)
        trace = WinTrace(replace(canvas.context, reduced_motion=lambda: True), spin)
        trace.paint(canvas.painter, canvas.area, canvas.box)


class _Announcing(Scene):
    """The step's cells throb over a dimmed window, and then a plaque comes up."""

    seconds, reveals_at, at_rest = 1.5, 0.45, 1.2

    def words(self) -> tuple[str, str]:
        """The plaque's figure and caption."""
        raise NotImplementedError

    def paint(self, time: float) -> None:
        canvas, window = self.canvas, self.step.window
        canvas.symbols(window, but=self.step.cells)
        canvas.dim(0.6 * progress(time, 0, 0.2))
        for cell in self.step.cells:
            throb = swell(progress(time, 0, 0.6))
            canvas.glow(canvas.box(cell).center(), canvas.side * 0.75, 0.55 + 0.45 * throb)
            canvas.symbol(window.at(cell), canvas.box(cell), 1 + 0.2 * throb)
        self.paint_plaque(time)

    def paint_plaque(self, time: float) -> None:
        canvas, centre = self.canvas, self.canvas.area.center()
        canvas.sparks(centre, canvas.area.width() * 0.35, progress(time, self.reveals_at, 0.7))
        canvas.plaque(centre, *self.words(), progress(time, self.reveals_at, 0.3))


class Awarding(_Announcing):
    def words(self) -> tuple[str, str]:
        return number(self.step.awarded), tr_count("Free spin", "Free spins", self.step.awarded)


class Multiplying(_Announcing):
    effect: Multiplier
    seconds, reveals_at, at_rest = 1.1, 0.25, 0.9

    def words(self) -> tuple[str, str]:
        return tr("× {factor:,}", factor=self.effect.factor), self.effect_name


class Paying(_Announcing):
    effect: Bonus

    def words(self) -> tuple[str, str]:
        return self.credits(self.step.pay), self.effect_name


class WinningTheJackpot(_Announcing):
    effect: Jackpot
    seconds, reveals_at, at_rest = 4.0, 0.7, 2.5

    def words(self) -> tuple[str, str]:
        return number(self.effect.credits), self.effect_name

    def paint_plaque(self, time: float) -> None:
        canvas, area = self.canvas, self.canvas.area
        shown = progress(time, self.reveals_at, 0.4)
        with canvas.at(area.center(), shown * area.width() / 300, shown) as painter:
            painter.rotate(time * 20)
            canvas.stamp("rays", QSizeF(400, 400), self._paint_rays)
        for index in range(12):
            spot = QPointF(
                math.cos(index * 2.4) * area.width(), math.sin(index * 2.4) * area.height()
            )
            share = progress(time, self.reveals_at + index * 0.2, 0.8)
            canvas.sparks(area.center() + spot * 0.36, area.width() * 0.16, share)
        canvas.plaque(area.center(), *self.words(), shown, 1.5)

    def _paint_rays(self, painter: QPainter, rect: QRectF) -> None:
        light = painting.lighter(self.canvas.theme.trim, 0.4)
        stops = ((0, painting.faded(light, 0.9)), (1, painting.faded(light, 0)))
        painter.setBrush(painting.outward(rect.center(), rect.width() / 2, *stops))
        sixteenths = 360 * 16 // _RAYS
        for ray in range(_RAYS):
            painter.drawPie(rect, ray * sixteenths, sixteenths // 2)
