"""The widget on which scenes are played."""

from collections import deque
from collections.abc import Callable, Mapping, Sequence

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from luckyqt.engine.features import Bonus
from luckyqt.engine.round import Spin
from luckyqt.engine.window import Cell, Window
from luckyqt.ui.slot.cabinets.cabinet import CabinetContext
from luckyqt.ui.slot.cabinets.win_trace import WinTrace
from luckyqt.ui.slot.steps import draw_scenes, respin_scenes, symbol_scenes, win_scenes
from luckyqt.ui.slot.steps.bed import Bed
from luckyqt.ui.slot.steps.canvas import Canvas
from luckyqt.ui.slot.steps.cue import Cue
from luckyqt.ui.slot.steps.scene import Scene
from luckyqt.widgets import painting

_SCENES: dict[str, type[Scene]] = {
    "change": symbol_scenes.TurningOver,
    "expand": symbol_scenes.Growing,
    "hold": symbol_scenes.Locking,
    "fall": symbol_scenes.Falling,
    "win": win_scenes.Winning,
    "award": win_scenes.Awarding,
    "multiply": win_scenes.Multiplying,
    "jackpot": win_scenes.WinningTheJackpot,
    "choice": draw_scenes.Choosing,
}


def scene_for(cue: Cue) -> type[Scene]:
    step = cue.step
    if isinstance(step.effect, Bonus):
        if len({*step.effect.wheel}) > 1:
            return draw_scenes.TurningTheWheel
        return win_scenes.Paying if cue.coins is None else respin_scenes.Collecting
    if step.kind == "respin":
        return respin_scenes.Holding if cue.coins is None else respin_scenes.Respinning
    return _SCENES.get(step.kind, Scene)


class Board(QWidget):
    """Between scenes it is clear, but for held symbols and any result that it is told to keep."""

    started = Signal(object)
    revealed = Signal(object)
    """Each gives the `Cue`, once."""

    def __init__(self, context: CabinetContext, bed: Bed, parent: QWidget, solid: bool) -> None:
        """A `solid` bed fills the board, so that nothing under it need be painted."""
        super().__init__(parent)
        self._context, self._bed, self._is_solid = context, bed, solid
        self._canvas = Canvas(context, bed)
        self._waiting: deque[Cue] = deque()
        self._then: Callable[[], object] = lambda: None
        self._began, self._is_revealed = 0.0, False
        self._held: Mapping[Cell, str] = {}
        self._at_rest: Window | None = None
        self._trace: WinTrace | None = None
        self._under = painting.Layer(self._paint_bed)
        self.scene: Scene | None = None
        self.clear()
        self.lay_out()

    def lay_out(self) -> None:
        self._canvas.measure()
        self.setGeometry(self._bed.board_box())
        self.raise_()

    def prepare(self) -> None:
        self._under.of(self)
        self._canvas.stock_up(self.devicePixelRatioF())

    def play(self, cues: Sequence[Cue], then: Callable[[], object]) -> None:
        self._waiting, self._then = deque(cues), then
        self._next()

    def hurry(self) -> None:
        """On to what the scene reveals or, if it has, to the next."""
        if self.scene and not self._is_revealed:
            self._began = self._context.clock.now() - self.scene.reveals_at
            self._advance()
        elif self.scene:
            self._next()

    def clear(self, held: Mapping[Cell, str] | None = None, at_rest: Window | None = None) -> None:
        """`held` stand over turning reels or, given the window `at_rest`, are framed in it."""
        self._waiting.clear()
        self._held, self._at_rest, self._trace = held or {}, at_rest, None
        self._set_scene(None)

    def keep(self, result: Spin) -> None:
        """For a cabinet that may draw the stops, and so cannot show what they have become."""
        self.clear(self._held, result.window)
        self._trace = WinTrace(self._context, result)
        self.show()
        self._context.clock.every_frame(self, self._advance)

    def _next(self) -> None:
        if not self._waiting:
            self._set_scene(None)
            self._then()
            return
        cue = self._waiting.popleft()
        self._began, self._is_revealed, self._trace = self._context.clock.now(), False, None
        self._set_scene(scene_for(cue)(cue, self._canvas))
        self._context.clock.every_frame(self, self._advance)
        self.started.emit(cue)
        self._advance()

    def _set_scene(self, scene: Scene | None) -> None:
        self.scene = scene
        self._canvas.forget_stills()
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents, scene is None)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent, self._is_solid and bool(scene))
        self.setVisible(bool(scene or (self._held and self._is_solid)))
        self.update()

    def _advance(self) -> bool:
        scene, is_still = self.scene, self._context.reduced_motion()
        if scene is None:
            self.update()
            return bool(self._trace and self._trace.is_running())
        time = self._context.clock.now() - self._began
        if not self._is_revealed and (is_still or time >= scene.reveals_at - 1e-6):
            self._is_revealed = True
            self.revealed.emit(scene.cue)
        if self.scene is scene and time >= (scene.at_rest if is_still else scene.seconds):
            self._next()
        elif not is_still:
            self.update()
        return True

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.hurry()

    def paintEvent(self, event: QPaintEvent) -> None:
        with painting.smooth_painter(self) as painter:
            painter.translate(-QPointF(self.pos()))
            self._canvas.painter = painter
            if self.scene or self._trace:
                painter.drawPixmap(self.pos(), self._under.of(self))
                painter.setClipRect(self._canvas.area.toAlignedRect())
                self._paint_symbols()
            else:
                self._paint_held(self._held, self._at_rest)

    def _paint_bed(self, painter: QPainter, rect: QRectF) -> None:
        painter.translate(-QPointF(self.pos()))
        self._bed.paint_bed(painter)

    def _paint_symbols(self) -> None:
        canvas, scene = self._canvas, self.scene
        if scene:
            time = min(self._context.clock.now() - self._began, scene.seconds)
            self._paint_held(scene.cue.held, scene.step.window)
            scene.paint(scene.seconds if self._context.reduced_motion() else time)
        elif self._trace and self._at_rest:
            canvas.symbols(self._at_rest)
            self._trace.paint(canvas.painter, canvas.area, canvas.box)

    def _paint_held(self, held: Mapping[Cell, str], window: Window | None) -> None:
        canvas = self._canvas
        for cell, symbol in held.items():
            if window is None:
                face = painting.faded(canvas.theme.reel, 1)
                box = painting.inset(canvas.box(cell), canvas.side * 0.03)
                painting.fill_rounded(canvas.painter, box, canvas.side * 0.12, face)
                canvas.symbol(symbol, canvas.box(cell))
            if window is None or window.at(cell) == symbol:
                canvas.frame(cell, locked=True)
