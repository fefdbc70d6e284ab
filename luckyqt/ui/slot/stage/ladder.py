"""A feature's ladder of multipliers, with a light that climbs it."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QLabel

from luckyqt.engine.features import Multiplier
from luckyqt.engine.paytable import Paytable, lineup_of
from luckyqt.engine.prizes import ladder_of
from luckyqt.engine.round import Spin
from luckyqt.language import tr
from luckyqt.ui.slot import durations
from luckyqt.ui.slot.cabinets.cabinet import CabinetContext
from luckyqt.widgets import painting

_RUNGS_IN_SIGHT = 7


def ladders_of(paytable: Paytable) -> list[tuple[int, ...]]:
    """For a paid spin and for a free one: that of the first feature to have any."""
    lineups = (lineup_of(paytable, free).features for free in (False, True))
    return [next(filter(None, (ladder_of(f) for _, f in features)), ()) for features in lineups]


class Ladder(QLabel):
    """Its `text()` is the factor that is lit."""

    def __init__(self, context: CabinetContext) -> None:
        super().__init__()
        self._context, self._ladders = context, ladders_of(context.paytable)
        self._rung: int | None = None
        self._from, self._arrives = 0, 0.0
        self.rest()

    @property
    def factor(self) -> int:
        return 1 if self._rung is None else self._factors[self._rung]

    def rest(self) -> None:
        self._factors = self._ladders[0] or self._ladders[1]
        self._light(0 if self._ladders[0] else None)

    def begin(self, spin: Spin) -> None:
        """Light the rung on which `spin` starts."""
        self._stand(spin, 0)

    def end(self, spin: Spin) -> None:
        self._stand(spin, -1)

    def climb(self, multiplier: Multiplier) -> None:
        if self._has(multiplier):
            clock = self._context.clock
            self._from = self._rung or 0
            self._light(multiplier.rung)
            if not self._context.reduced_motion():
                self._arrives = clock.now() + durations.LADDER_CLIMBING
                clock.every_frame(self, self._advance)

    def _stand(self, spin: Spin, which: int) -> None:
        self._factors = self._ladders[spin.free] or self._factors
        effects = (step.effect for step in spin.steps)
        rungs = [e.rung for e in effects if isinstance(e, Multiplier) and self._has(e)]
        self._light(rungs[which] if rungs else None)

    def _has(self, multiplier: Multiplier) -> bool:
        rung = multiplier.rung
        return rung is not None and self._factors[rung : rung + 1] == (multiplier.factor,)

    def _light(self, rung: int | None) -> None:
        self._rung, self._arrives = rung, 0.0
        self.setText("" if rung is None else tr("×{n:,}", n=self._factors[rung]))
        self.setAccessibleName(tr("Multiplier: {factor}", factor=self.text() or tr("none")))
        self.update()

    def _advance(self) -> bool:
        self.update()
        return self._context.clock.now() < self._arrives

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, rect, height = self._context.paytable.theme, QRectF(self.rect()), self.height()
        count, room = min(len(self._factors), _RUNGS_IN_SIGHT), painting.inset(rect, height * 0.14)
        first = max(0, min((self._rung or 0) - count // 2, len(self._factors) - count))
        to_go = max(0.0, self._arrives - self._context.clock.now()) / durations.LADDER_CLIMBING
        lit = None if self._rung is None else self._rung + (self._from - self._rung) * to_go**2

        def box_at(place: float) -> QRectF:
            width = room.width() / count
            return QRectF(room.left() + (place - first) * width, room.top(), width, room.height())

        with painting.smooth_painter(self) as painter:
            face = painting.darker(theme.cabinet, 0.75)
            painting.draw_plate(painter, rect, theme.trim, face, height * 0.05, height * 0.25)
            if lit is not None:
                lamp = painting.inset(box_at(lit), -height * 0.07 * to_go)
                shades = ((0, painting.lighter(theme.trim, 0.7)), (1, theme.trim))
                painting.fill_rounded(
                    painter, lamp, height * 0.16, painting.downward(lamp, *shades)
                )
            for place in range(first, first + count):
                is_lit = lit is not None and abs(lit - place) <= 0.5
                colour = painting.INK if is_lit else painting.mix(face, painting.CREAM, 0.7)
                text, box = tr("×{n:,}", n=self._factors[place]), painting.inset(box_at(place), 2)
                painting.draw_text(painter, box, text, height * (0.46 if is_lit else 0.36), colour)
