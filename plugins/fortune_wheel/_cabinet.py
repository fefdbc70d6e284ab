"""The wheel cabinet: boot, turn, stop, popup."""

from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QResizeEvent

from luckyqt import Spin, Win, tr
from luckyqt.cabinet import Cabinet, CabinetContext, strips_showing

from . import _durations as durations
from ._boot import BootScene
from ._face import Face
from ._geometry import Geometry
from ._popup import Popup
from ._ring import Ring


class WheelCabinet(Cabinet):
    has_stop_button = True
    is_tall = True

    def __init__(self, context: CabinetContext) -> None:
        super().__init__(context)
        self._clock, self._paytable = context.clock, context.paytable
        self.rings = [Ring(reel, 0) for reel in self._paytable.reels]
        self._wins: tuple[Win, ...] = ()
        self._spin: Spin | None = None
        self._at_full_speed = self._automatic = self._loaded = self._is_under_the_popup = False
        self._face: Face | None = None
        self.popup = Popup(context, self)
        self.popup.landed.connect(self._popup_landed)
        self.popup.closed.connect(self._popup_closed)
        self.boot = BootScene(
            context, [partial(self._load, s) for s in self._paytable.symbols], self
        )
        self.boot.done.connect(self._booted)
        self.setAccessibleDescription(
            tr("Space starts the rings, stops them once at full speed, and hurries the result.")
        )
        self._describe()

    def is_ready(self) -> bool:
        return self._loaded

    def can_stop(self) -> bool:
        return self._at_full_speed and any(r.is_turning and not r.is_landing for r in self.rings)

    def show_spin(self, spin: Spin) -> None:
        for call in (self._advance, self._reach_full_speed, self._stop_all):
            self._clock.cancel(call)
        self.popup.dismiss()
        self.rings = [Ring(*goal) for goal in strips_showing(self._paytable, spin)]
        self._light(spin.wins)
        self._describe()
        self.changed.emit()

    def start(self, spin: Spin, automatic: bool) -> None:
        self._spin = spin
        self._light(())
        self._at_full_speed, self._automatic = False, automatic
        for index, (ring, goal) in enumerate(
            zip(self.rings, strips_showing(self._paytable, spin), strict=True)
        ):
            ring.start(*goal, at=self._clock.now() + index * durations.BETWEEN_RING_STARTS)
        last_starts = (len(self.rings) - 1) * durations.BETWEEN_RING_STARTS
        delay = 0 if self.context.reduced_motion() else last_starts + durations.SPEEDING_UP
        self._clock.after(self, delay, self._reach_full_speed)
        self._clock.every_frame(self, self._advance)
        self.popup.prepare()

    def stop(self, reel: int | None) -> None:
        if self.popup.isVisibleTo(self):
            self.popup.hurry()
        elif self.can_stop():
            spread = (durations.LONGEST_STOP - durations.SHORTEST_STOP) / max(
                1, len(self.rings) - 1
            )
            for index, ring in enumerate(self.rings):
                if reel in (None, index) and ring.is_turning and not ring.is_landing:
                    ring.land(self._clock.now(), durations.SHORTEST_STOP + index * spread)
            self.changed.emit()

    def lit_columns(self) -> tuple[tuple[str, ...], ...]:
        """The symbols whose middles are under the light now."""
        (top, bottom), now = self._geometry().lit, self._clock.now()
        return tuple(
            tuple(
                symbol
                for offset, symbol in ring.items(ring.position(now))
                if top <= offset < bottom
            )
            for ring in self.rings
        )

    def _load(self, symbol: str) -> None:
        geometry, ratio = self._geometry(), self.devicePixelRatioF()
        for ring in range(geometry.rings):
            self.context.sprites.pixmap(symbol, int(geometry.item_side(ring)), ratio, blurred=True)

    def _booted(self) -> None:
        self._loaded = True
        self.update()
        self.changed.emit()

    def _reach_full_speed(self) -> None:
        self._at_full_speed = True
        self.changed.emit()
        if self._automatic:
            self._clock.after(self, durations.BEFORE_AUTO_STOP, self._stop_all)

    def _stop_all(self) -> None:
        if self.can_stop():
            self.stop(None)

    def _advance(self) -> bool:
        now, still = self._clock.now(), self.context.reduced_motion()
        for index, ring in enumerate(self.rings):
            if ring.has_landed(now) or (still and ring.is_landing):
                self.rings[index] = ring.rested()
                self.reel_stopped.emit(index)
        self.update()
        if any(ring.is_turning for ring in self.rings):
            return True
        self._describe()
        self._is_under_the_popup = True
        self.popup.open(self.lit_columns(), self._spin)
        return False

    def _popup_landed(self) -> None:
        for step in self._spin.steps if self._spin else ():
            if step.kind == "win":
                self.step_shown.emit(step)

    def _popup_closed(self) -> None:
        self._clock.after(self, durations.BEFORE_WINS_ARE_LIT, self._light_the_wins)
        self.finished.emit()

    def _light_the_wins(self) -> None:
        self._light(self._spin.wins if self._spin else ())

    def _light(self, wins: tuple[Win, ...]) -> None:
        self._clock.cancel(self._light_the_wins)
        self._wins, self._is_under_the_popup = wins, False
        self.update()

    def _describe(self) -> None:
        rows = zip(*self.lit_columns(), strict=True)
        words = "; ".join(", ".join(self._paytable.symbols[s].label for s in row) for row in rows)
        self.setAccessibleName(tr("Wheel, showing {symbols}", symbols=words))
        self.popup.setAccessibleDescription(words)

    def _geometry(self) -> Geometry:
        return Geometry(QRectF(self.rect()), len(self.rings), self._paytable.rows)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.stop(None)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.boot.setGeometry(self.rect())
        self.popup.setGeometry(self.rect())

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._loaded:
            return
        wanted = (self._geometry(), self.devicePixelRatioF())
        if self._face is None or (self._face.geometry, self._face.ratio) != wanted:
            self._face = Face(self.context, *wanted)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self._is_under_the_popup:
                painter.drawPixmap(0, 0, self._face.unlit_picture(self.rings))
            else:
                self._face.paint(painter, self.rings, self._wins)
