"""Lighting a spin's wins: all together, then one by one, then all again."""

from collections.abc import Callable
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPixmap, QPolygonF

from luckyqt.engine.round import Spin
from luckyqt.engine.rules import Win
from luckyqt.engine.window import Cell
from luckyqt.ui.slot import durations
from luckyqt.ui.slot.cabinets.cabinet import CabinetContext
from luckyqt.widgets import painting

_LINE_COLOURS = ("#ffc400", "#19d3ff", "#ff4fa3", "#5dea5d", "#ff8a1f", "#b98aff")


class WinTrace:
    """The show for the wins of a spin, or of none. It starts when this is made."""

    def __init__(self, context: CabinetContext, spin: Spin | None) -> None:
        wins, feature = list(spin.wins if spin else ()), context.paytable.free_spins
        if spin and spin.awarded and feature:
            # The symbols that award free spins light up too, whether or not they pay.
            awards = [s for s in spin.steps if s.awarded and s.window == spin.window]
            cells = [step.cells for step in awards]
            for lit in cells if spin.steps else [spin.window.cells(feature.symbol)]:
                wins.append(Win(-1, feature.symbol, 1, lit))
        self._context, self._wins = context, wins
        self._started = context.clock.now()
        maximum = int(durations.LONGEST_TRACE / durations.ONE_WIN_TRACED)
        self._traced = sorted(wins, key=lambda win: -win.credits)[:maximum]
        self._opening = durations.ALL_WINS_LIT if len(wins) > 1 else 0.0

    def is_running(self) -> bool:
        """Whether it still needs frames. After that it paints all wins, still."""
        return self._step() < len(self._traced)

    def paint(self, painter: QPainter, area: QRectF, cell_box: Callable[[Cell], QRectF]) -> None:
        """Dim `area`, but for the winning cells, each of which is at `cell_box((reel, row))`."""
        if not self._wins:
            return
        paytable, step = self._context.paytable, self._step()
        tracing = 0 <= step < len(self._traced)
        wins = [self._traced[int(step)]] if tracing else self._wins
        lit = {cell: _colour(win) for win in reversed(wins) for cell in win.cells}
        side = min(cell_box((0, 0)).width(), cell_box((0, 0)).height())
        shadow = QPainterPath()
        shadow.addRect(area)
        for cell in lit:
            shadow.addRoundedRect(
                painting.inset(cell_box(cell), side * 0.04), side * 0.1, side * 0.1
            )
        painter.fillPath(shadow, painting.faded(painting.darker(paytable.theme.cabinet, 0.6), 0.45))
        for win in wins:
            # With a single payline, its marker is always there and a line would hide the art.
            if win.payline is not None and len(paytable.paylines) > 1:
                boxes = [cell_box(cell) for cell in enumerate(paytable.paylines[win.payline])]
                progress = min(1.0, step % 1 * 2.5) if tracing else 1.0
                _draw_line(
                    painter, boxes, _colour(win), progress, side * (0.05 if tracing else 0.03)
                )
        ratio = painter.device().devicePixelRatioF()
        for cell, colour in lit.items():
            box = cell_box(cell)
            if tracing:
                _draw_frame(painter, box, colour, swell=1 + (1 - step % 1) * 0.8)
            else:  # There may be dozens.
                frame = _frame(round(box.width()), round(box.height()), colour, ratio)
                painter.drawPixmap(box.topLeft(), frame)

    def _step(self) -> float:
        """Which win is being traced, and how far along it is."""
        if self._context.reduced_motion():
            return len(self._traced)
        elapsed = self._context.clock.now() - self._started
        return (elapsed - self._opening) / durations.ONE_WIN_TRACED


def _colour(win: Win) -> str:
    return _LINE_COLOURS[(win.payline or 0) % len(_LINE_COLOURS)]


def _draw_frame(painter: QPainter, cell: QRectF, colour: str, swell: float = 1) -> None:
    side = min(cell.width(), cell.height())
    box = painting.inset(cell, side * 0.04)
    for stroke, width in (
        (painting.faded(colour, 0.28), 0.075 * swell),
        (QColor(colour), 0.035),
        (painting.lighter(colour, 0.8), 0.01),
    ):
        painting.outline_rounded(painter, box, side * 0.1, stroke, side * width)


@lru_cache(len(_LINE_COLOURS))
def _frame(width: int, height: int, colour: str, ratio: float) -> QPixmap:
    picture = painting.blank_pixmap(QSize(width, height), ratio)
    with painting.smooth_painter(picture) as painter:
        _draw_frame(painter, QRectF(0, 0, width, height), colour)
    return picture


def _draw_line(
    painter: QPainter, boxes: list[QRectF], colour: str, progress: float, width: float
) -> None:
    points = [
        QPointF(boxes[0].left(), boxes[0].center().y()),
        *(box.center() for box in boxes),
        QPointF(boxes[-1].right(), boxes[-1].center().y()),
    ]
    reach = progress * (len(points) - 1)
    drawn = points[: int(reach) + 1]
    if len(drawn) < len(points):
        drawn.append(drawn[-1] + (points[len(drawn)] - drawn[-1]) * (reach % 1))
    for stroke, scale in ((painting.faded("black", 0.55), 1.6), (QColor(colour), 1.0)):
        pen = QPen(stroke, width * scale, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin)
        painter.setPen(pen)
        painter.drawPolyline(QPolygonF(drawn))
