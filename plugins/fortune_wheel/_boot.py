"""The boot scene: the logo and a progress bar, while the art is drawn into the cache."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QRectF, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QProgressBar, QWidget

from luckyqt import tr
from luckyqt.cabinet import CabinetContext

from . import _durations as durations
from ._face import LOGO, polished
from ._geometry import square


class BootScene(QProgressBar):
    done = Signal()

    def __init__(
        self, context: CabinetContext, tasks: Sequence[Callable[[], object]], parent: QWidget
    ) -> None:
        super().__init__(parent)
        self._context, self._tasks = context, tasks
        self._logo = QSvgRenderer(LOGO, self)
        self.setAccessibleName(tr("Loading the wheel"))
        self.setRange(0, len(tasks))
        self.setValue(0)
        context.clock.every_frame(self, self._load_next)

    def _load_next(self) -> bool:
        self._tasks[self.value()]()
        self.setValue(self.value() + 1)
        self.update()
        if self.value() < self.maximum():
            return True
        self._context.clock.after(self, durations.LOGO_AFTER_LOADING, self._finish)
        return False

    def _finish(self) -> None:
        self.hide()
        self.done.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        side = min(self.width(), self.height()) * 0.62
        logo = square(QRectF(self.rect()).center(), side).translated(0, -side * 0.08)
        track = QRectF(logo.left(), logo.bottom() + side * 0.1, side, side * 0.045)
        filled = track.adjusted(0, 0, -side * (1 - self.value() / self.maximum()), 0)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._logo.render(painter, logo)
            painter.setPen(QColor(self._context.paytable.theme.trim))
            painter.setBrush(QColor(0, 0, 0, 150))
            painter.drawRoundedRect(track, track.height() / 2, track.height() / 2)
            painter.setBrush(polished(track, self._context.paytable.theme.trim))
            painter.drawRoundedRect(filled, track.height() / 2, track.height() / 2)
