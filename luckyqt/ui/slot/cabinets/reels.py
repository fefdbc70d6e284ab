"""The reel cabinet: any number of drums in a frame."""

from functools import partial

from PySide6.QtCore import QRect, QRectF, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent

from luckyqt.engine.round import Spin
from luckyqt.engine.window import Cell
from luckyqt.language import tr
from luckyqt.ui.slot import durations
from luckyqt.ui.slot.cabinets.cabinet import Cabinet, CabinetContext
from luckyqt.ui.slot.cabinets.drum import Drum, peek
from luckyqt.ui.slot.cabinets.glass import Glass
from luckyqt.ui.slot.cabinets.tape import strips_showing
from luckyqt.widgets import painting

_MAX_REELS_STOPPED_BY_HAND = 3
_TALL_ROWS = 6
_WIDEST_CELL = 1.55
_TALLEST_CELL = 1.12


class ReelCabinet(Cabinet):
    """It is also the bed of the board that shows its steps."""

    laid_out = Signal()

    def __init__(self, context: CabinetContext) -> None:
        super().__init__(context)
        self.setAccessibleName(tr("Reels"))
        self.setAccessibleDescription(
            tr("Spin starts the reels. Click each one to stop it, or press Space for the next.")
        )
        self.is_tall = context.paytable.rows >= max(_TALL_ROWS, len(context.paytable.reels) - 1)
        self.drums = [Drum(context, index, self) for index in range(len(context.paytable.reels))]
        for index, drum in enumerate(self.drums):
            drum.pressed.connect(drum.stop)
            drum.rested.connect(partial(self._drum_rested, index))
        self._glass = Glass(context, self.cell_box, self)
        self._frame = painting.Layer(self._paint_frame)
        self._spin: Spin | None = None

    def show_spin(self, spin: Spin) -> None:
        self.context.clock.cancel(self._stop_by_itself)
        for drum, goal in zip(self.drums, strips_showing(self.context.paytable, spin), strict=True):
            drum.rest(*goal)
        self._glass.light(spin)

    def start(self, spin: Spin, automatic: bool) -> None:
        self._spin = spin
        self._glass.light(None)
        for index, goal in enumerate(strips_showing(self.context.paytable, spin)):
            self.drums[index].start(*goal, index * durations.BETWEEN_REEL_STARTS)
        if automatic or len(self.drums) > _MAX_REELS_STOPPED_BY_HAND:
            self.context.clock.after(self, durations.BEFORE_AUTO_STOP, self._stop_by_itself)

    def stop(self, reel: int | None) -> None:
        for index, drum in enumerate(self.drums):
            if drum.can_stop and reel in (None, index):
                drum.stop()
                return

    def can_stop(self) -> bool:
        return any(drum.can_stop for drum in self.drums)

    def _stop_by_itself(self) -> None:
        self.stop(None)
        if self.can_stop():
            pause = min(durations.BETWEEN_AUTO_STOPS, durations.ALL_AUTO_STOPS / len(self.drums))
            self.context.clock.after(self, pause, self._stop_by_itself)

    def _drum_rested(self, index: int) -> None:
        self.reel_stopped.emit(index)
        if self._spin and not any(drum.is_turning for drum in self.drums):
            self.show_spin(self._spin)
            self.finished.emit()

    def cell_box(self, cell: Cell) -> QRectF:
        drum = self.drums[cell[0]]
        return drum.row_box(cell[1]).translated(drum.pos())

    def board_box(self) -> QRect:
        return self.drums[0].geometry().united(self.drums[-1].geometry())

    def paint_bed(self, painter: QPainter) -> None:
        painter.drawPixmap(0, 0, self._frame.of(self, self.hasFocus()))
        for drum in self.drums:
            painter.drawPixmap(drum.pos(), drum.face.of(drum))

    def _rim(self) -> float:
        return min(self.width(), self.height()) * 0.036

    def resizeEvent(self, event: QResizeEvent) -> None:
        paytable, rim = self.context.paytable, self._rim()
        room = painting.inset(QRectF(self.rect()), rim)
        across, down = len(self.drums), paytable.rows + 2 * peek(paytable)
        width = min(room.width() / across, room.height() / down * _WIDEST_CELL)
        height = min(room.height() / down, width * _TALLEST_CELL)
        window = QRectF(0, 0, width * across, height * down)
        window.moveCenter(room.center())
        gap = max(1.0, width * 0.014)
        for index, drum in enumerate(self.drums):
            box = QRectF(window.left() + index * width, window.top(), width, window.height())
            drum.setGeometry(box.adjusted(gap, 0, -gap, 0).toRect())
        self._glass.window_box = window
        self._glass.setGeometry(self.rect())
        self.laid_out.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._frame.of(self, self.hasFocus()))

    def _paint_frame(self, painter: QPainter, rect: QRectF) -> None:
        theme, rim = self.context.paytable.theme, self._rim()
        box = painting.inset(self._glass.window_box, -rim)
        painting.draw_plate(
            painter, box, theme.trim, painting.darker(theme.cabinet, 0.8), rim * 0.6, rim * 1.3
        )
        groove = (
            painting.lighter(theme.trim, 0.9)
            if self.hasFocus()
            else painting.darker(theme.trim, 0.5)
        )
        painting.outline_rounded(painter, painting.inset(box, rim * 0.3), rim, groove, rim * 0.09)
        for drum in self.drums[1:]:
            bar = QRectF(drum.geometry())
            bar.setRight(bar.left())
            bar.setLeft(bar.left() - max(2.0, drum.width() * 0.029))
            painter.fillRect(bar, painting.metal(bar, painting.darker(theme.trim, 0.15)))
