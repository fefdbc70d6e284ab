"""One reel on screen. It is a button, as pressing it stops it."""

import math
from collections.abc import Callable, Iterator
from functools import partial

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QWidget

from luckyqt.engine.paytable import Paytable
from luckyqt.engine.reel import Reel
from luckyqt.language import tr
from luckyqt.ui.slot.cabinets.cabinet import CabinetContext
from luckyqt.ui.slot.cabinets.motion import ReelMotion
from luckyqt.ui.slot.cabinets.tape import Tape
from luckyqt.widgets import painting


def peek(paytable: Paytable) -> float:
    """How much of a neighbouring symbol shows above and below the window."""
    if paytable.features:  # They change only the window, and the strip around it would look stale.
        return 0
    return 0.52 if paytable.rows == 1 else 0.18


class Drum(QAbstractButton):
    rested = Signal()

    def __init__(self, context: CabinetContext, index: int, parent: QWidget) -> None:
        super().__init__(parent)
        self._context = context
        self._rows, self._peek = context.paytable.rows, peek(context.paytable)
        self._motion: ReelMotion | None = None
        self.face, self._shade = (
            painting.Layer(self._paint_face),
            painting.Layer(self._paint_shade),
        )
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setAccessibleName(tr("Reel {number}", number=index + 1))
        self.rest(context.paytable.reels[index], 0)

    @property
    def is_turning(self) -> bool:
        return self._motion is not None

    @property
    def can_stop(self) -> bool:
        return self._motion is not None and not self._motion.is_landing

    def rest(self, reel: Reel, stop: int) -> None:
        self._goal, self._tape, self._motion = (reel, stop), Tape(reel, stop), None
        labels = (self._context.paytable.symbols[name].label for name in self.shown())
        self.setAccessibleDescription(", ".join(labels))
        self.unsetCursor()
        self.update()

    def start(self, reel: Reel, stop: int, delay: float) -> None:
        self._goal = (reel, stop)
        self._motion = ReelMotion(self._context.clock.now() + delay, speed=20 + 2.5 * self._rows)
        self.setAccessibleDescription(tr("Turning. Press to stop it."))
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self._context.clock.every_frame(self, self._advance)

    def stop(self) -> None:
        if not (self._motion and self.can_stop):
            return
        above, below = self._reach()
        clock = self._context.clock
        origin, landing = self._motion.land(clock.now(), min_travel=above + below)
        self._tape.splice(math.floor(origin - above) + 1, *self._goal, landing)
        clock.every_frame(self, self._advance)

    def shown(self) -> tuple[str, ...]:
        """The symbols now nearest to each row of the window."""
        top = round(self._position()) - self._rows // 2
        return tuple(self._tape[top + row] for row in range(self._rows))

    def row_box(self, row: float) -> QRectF:
        height = self.height() / (self._rows + 2 * self._peek)
        return QRectF(0, (row + self._peek) * height, self.width(), height)

    def chores(self) -> Iterator[Callable[[], object]]:
        """Each draws a symbol for the first time, sharp and blurred."""
        for symbol in self._context.paytable.symbols:
            side, ratio = int(self._symbol_box().height()), self.devicePixelRatioF()
            yield partial(self._context.sprites.pixmap, symbol, side, ratio, blurred=True)

    def _symbol_box(self) -> QRectF:
        cell = self.row_box(0)
        return QRectF(0, 0, cell.width() * 0.86, min(cell.width(), cell.height()) * 0.86)

    def _reach(self) -> tuple[float, float]:
        """How far above and below its position a symbol can still be partly seen."""
        margin = self._peek + 1
        return self._rows // 2 + margin, self._rows - 1 - self._rows // 2 + margin

    def _position(self) -> float:
        if self._motion is None or self._context.reduced_motion():
            return 0
        return self._motion.position(self._context.clock.now())

    def _advance(self) -> bool:
        if self._motion is None:
            return False
        still = self._context.reduced_motion()
        if self._motion.is_over(self._context.clock.now()) or (still and self._motion.is_landing):
            self.rest(*self._goal)
            self.rested.emit()
            return False
        self.update()
        return True

    def paintEvent(self, event: QPaintEvent) -> None:
        position, (above, below) = self._position(), self._reach()
        blurred = self._motion is not None and (
            self._context.reduced_motion() or self._motion.is_fast(self._context.clock.now())
        )
        box = self._symbol_box()
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self.face.of(self))
            for place in range(math.ceil(position - above), math.floor(position + below) + 1):
                box.moveCenter(self.row_box(place - position + self._rows // 2).center())
                self._context.sprites.draw(painter, self._tape[place], box, blurred)
            if self._peek:
                painter.drawPixmap(0, 0, self._shade.of(self))

    def _paint_face(self, painter: QPainter, rect: QRectF) -> None:
        colour = self._context.paytable.theme.reel
        edge = painting.darker(colour, 0.22)
        stops = ((0, edge), (0.35, colour), (0.5, painting.lighter(colour, 0.1)), (0.65, colour))
        painter.fillRect(rect, painting.downward(rect, *stops, (1, edge)))
        rim = rect.width() * 0.018
        for left in (0, rect.width() - rim):
            painter.fillRect(QRectF(left, 0, rim, rect.height()), painting.faded("black", 0.22))

    def _paint_shade(self, painter: QPainter, rect: QRectF) -> None:
        """The shadow that makes a flat strip look like a drum curving away."""
        colour = painting.darker(self._context.paytable.theme.cabinet, 0.8)
        edge = self.row_box(0).top() / rect.height()
        upper = [(0, 0.92), (edge * 0.45, 0.5), (edge, 0.1), (edge + 0.09, 0)]
        both = [*upper, *((1 - at, opacity) for at, opacity in upper)]
        painter.fillRect(
            rect, painting.downward(rect, *((at, painting.faded(colour, o)) for at, o in both))
        )
