"""Shows a `Plot`, reads it out under the pointer or by keys, and exports it."""

from pathlib import Path

from PySide6.QtCore import QBuffer, QEvent, QRectF, QSize, Qt
from PySide6.QtGui import (
    QAccessible,
    QAccessibleAnnouncementEvent,
    QFocusEvent,
    QKeyEvent,
    QMouseEvent,
    QPaintEvent,
    QPalette,
    QPixmap,
)
from PySide6.QtWidgets import QLabel, QSizePolicy

from luckyqt.engine.errors import LuckyQtError
from luckyqt.language import tr
from luckyqt.reports.plot import Plot, export_plot
from luckyqt.storage.files import replacing
from luckyqt.widgets import painting
from luckyqt.widgets.charts.drawing import Drawing
from luckyqt.widgets.charts.readout import Spot, paint_readout, readout_text, spot_near
from luckyqt.widgets.dialogs import choose_file
from luckyqt.widgets.dialogs.style import palette_of
from luckyqt.widgets.look import look_of

_Key = Qt.Key
_PICTURE = QSize(1920, 1080)
_STEPS: dict[int, int] = {
    _Key.Key_Left: -1,
    _Key.Key_Right: 1,
    _Key.Key_PageUp: -10,
    _Key.Key_PageDown: 10,
    _Key.Key_Home: -(10**9),
    _Key.Key_End: 10**9,
}
_THREAD_STEPS: dict[int, int] = {_Key.Key_Up: -1, _Key.Key_Down: 1}


class Chart(QLabel):
    def __init__(self, plot: Plot) -> None:
        super().__init__()
        self.plot, self.file_name = plot, "chart"
        self._spot: Spot | None = None
        self._plots_shown = 0
        self._picture = painting.Layer(lambda painter, _: self._drawing().paint(painter))
        self.setMinimumSize(260, 170)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.addAction(tr("Export Chart…")).triggered.connect(self.export)
        self.show_plot(plot)

    @property
    def readout(self) -> str:
        return readout_text(self.plot, self._spot) if self._spot else ""

    def show_plot(self, plot: Plot) -> None:
        is_alike = plot.xs == self.plot.xs and len(plot.series) == len(self.plot.series)
        self.plot = plot
        self._plots_shown += 1
        self.setAccessibleName(plot.title)
        self.actions()[0].setEnabled(bool(plot.series))
        self._point_at(self._spot if is_alike else None)

    def export(self) -> None:
        # It is for paper and slides, so it does not take a cabinet's colours.
        palette = QPalette() if look_of(self) else self.palette()
        # Taken now, as the chart may move on while a name is being chosen.
        drawing = Drawing(self.plot, QRectF(0, 0, *_PICTURE.toTuple()), palette, 0)
        kinds = {"png": tr("Picture"), "csv": tr("CSV table")}
        title = tr("Export Chart")
        choose_file(self, title, kinds, lambda path: _export(drawing, path), self.file_name)

    def paintEvent(self, event: QPaintEvent) -> None:
        looks = (self._plots_shown, self.palette().cacheKey(), self.font().key(), look_of(self))
        picture = self._picture.of(self, looks)
        with painting.smooth_painter(self) as painter:
            painter.drawPixmap(0, 0, picture)
            if self._spot:
                paint_readout(painter, self._drawing(), self._spot)
            if self.hasFocus():
                ring = painting.inset(QRectF(self.rect()), 1)
                painting.outline_rounded(painter, ring, 7, self._palette().highlight().color(), 2)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._point_at(spot_near(self._drawing(), event.position()))

    def leaveEvent(self, event: QEvent) -> None:
        self._point_at(None)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._point_at(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, plot = event.key(), self.plot
        if not plot.series or key not in _STEPS | _THREAD_STEPS:
            event.ignore()
            return
        # With nothing read out yet, a step right reaches the first place, and any other the last.
        first = -1 if _STEPS.get(key, 0) > 0 else len(plot.xs)
        place, thread, panel = self._spot or Spot(first)
        place = max(0, min(place + _STEPS.get(key, 0), len(plot.xs) - 1))
        if key in _THREAD_STEPS:
            threads = [None, *(n for n, own in enumerate(plot.series) if own.look == "thread")]
            thread = threads[(threads.index(thread) + _THREAD_STEPS[key]) % len(threads)]
            panel = 0 if thread is None else plot.series[thread].panel
        self._point_at(Spot(place, thread, panel))
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, self.readout))

    def _point_at(self, spot: Spot | None) -> None:
        self._spot = spot
        self.setAccessibleDescription(self.readout or tr("The arrow keys read out its values."))
        self.update()

    def _drawing(self) -> Drawing:
        return Drawing(self.plot, QRectF(self.rect()), self._palette(), self.fontInfo().pixelSize())

    def _palette(self) -> QPalette:
        """A dialog's style sheet keeps its palette from the widgets in it."""
        return palette_of(look) if (look := look_of(self)) else self.palette()


def _export(drawing: Drawing, path: Path) -> None:
    if path.suffix.lower() == ".csv":
        export_plot(drawing.plot, path)
        return
    if path.suffix.lower() != ".png":
        raise LuckyQtError(tr("{name}: the name has to end in .png or .csv.", name=path.name))
    picture, encoded = QPixmap(_PICTURE), QBuffer()
    picture.fill(drawing.paper)
    with painting.smooth_painter(picture) as painter:
        drawing.paint(painter)
    picture.save(encoded, "PNG")
    with replacing(path) as scratch:
        scratch.write_bytes(encoded.data().data())
