"""Every call into a cabinet. If a plugin's fails or gets stuck, the plain reels take its place."""

import sys
import traceback
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, Qt, Signal
from shiboken6 import isValid

from luckyqt.engine.errors import describe_exception
from luckyqt.engine.round import Spin
from luckyqt.language import printable, tr
from luckyqt.registry.catalogue import CabinetMaker
from luckyqt.ui.slot import durations
from luckyqt.ui.slot.cabinets.cabinet import Cabinet, CabinetContext
from luckyqt.ui.slot.cabinets.event_guard import guard_events, release_painters
from luckyqt.ui.slot.cabinets.reels import ReelCabinet
from luckyqt.widgets.clock import PacedClock


class CabinetDriver(QObject):
    reel_stopped = Signal()
    finished = Signal()
    """Emitted once for each `start`, whatever the cabinet does."""
    changed = Signal()
    step_shown = Signal(object)
    replaced = Signal()
    """`cabinet` is now the plain reels."""
    _failed = Signal()

    def __init__(self, make: CabinetMaker | None, context: CabinetContext) -> None:
        super().__init__()
        self._clock = context.clock  # Quick spin must not shorten a cabinet's time to finish.
        self.paced_clock = PacedClock(context.clock)
        self.paced_clock.setParent(self)
        self.bet = 0
        self._context = context = replace(context, clock=self.paced_clock, bet=lambda: self.bet)
        self._cause = ""
        self._spin: Spin | None = None
        self.is_turning = False
        self._waiting_since: float | None = None
        self._modules: set[str] = set()
        made = None if make is None else self._run(partial(_made_by, make, context))
        self._is_guarded = isinstance(made, Cabinet)
        self._adopt(made if isinstance(made, Cabinet) else ReelCabinet(context))
        if self._is_guarded:
            kinds = {*type(made).__mro__} - {*Cabinet.__mro__}
            self._modules = {kind.__module__ for kind in kinds}
            context.clock._run_through(self.cabinet, self._run)
            guard_events(self.cabinet, self._run)
            # Queued, as the failure may come in the middle of the cabinet's own painting.
            self._failed.connect(self._replace, Qt.ConnectionType.QueuedConnection)

    @property
    def failure(self) -> str:
        """Why the plain reels have taken the place of a plugin's cabinet, if they have."""
        return "" if self._is_guarded else self._cause

    def show_spin(self, spin: Spin) -> None:
        self._spin, self.is_turning = spin, False
        self._stop_waiting()
        self._tell(lambda: self.cabinet.show_spin(spin))

    def start(self, spin: Spin, automatic: bool) -> None:
        self._spin, self.is_turning = spin, True
        self._stop_waiting()
        if automatic:
            self._wait()
        self._tell(lambda: self.cabinet.start(spin, automatic))

    def stop(self, reel: int | None) -> None:
        if self.is_turning:
            self._wait()
        self._tell(lambda: self.cabinet.stop(reel))

    def stop_all(self) -> None:
        """A cabinet with a Stop button of its own knows what one press of it means."""
        for _ in range(1 if self.cabinet.has_stop_button else len(self._context.paytable.reels)):
            if self.is_turning:
                self.stop(None)

    def is_ready(self) -> bool:
        return bool(self._ask(lambda: self.cabinet.is_ready()))

    def can_stop(self) -> bool:
        return bool(self._ask(lambda: self.cabinet.can_stop()))

    def claim(self, error: BaseException) -> bool:
        """Takes an error that came up in a timer or slot of the plugin's own."""
        frames = traceback.walk_tb(error.__traceback__)
        is_its = any(frame.f_globals.get("__name__") in self._modules for frame, _ in frames)
        if is_its:
            self._note(error)
        return is_its

    def _adopt(self, cabinet: Cabinet) -> None:
        self.cabinet, self.shows_steps = cabinet, bool(cabinet.shows_steps)
        cabinet.reel_stopped.connect(self.reel_stopped)
        cabinet.changed.connect(self.changed)
        cabinet.step_shown.connect(self.step_shown)
        cabinet.finished.connect(self._finish)
        cabinet.step_shown.connect(self._has_got_on)

    def _finish(self) -> None:
        if self.is_turning:
            self.is_turning = False
            self._stop_waiting()
            self.finished.emit()

    def _has_got_on(self) -> None:
        """A long cascade is not a cabinet that is stuck."""
        if self._waiting_since is not None:
            self._stop_waiting()
            self._wait()

    def _ask(self, call: Callable[[], object]) -> object:
        return self._run(call) if self._is_guarded else call()

    def _tell(self, call: Callable[[], object]) -> None:
        self._ask(call)
        if self._is_guarded:
            self._run(lambda: guard_events(self.cabinet, self._run))

    def _run(self, call: Callable[[], object]) -> object:
        """Once a plugin's cabinet has failed, none of its code runs again."""
        if not self._cause:
            try:
                return call()
            except (Exception, SystemExit) as error:
                self._note(error)
        return None

    def _note(self, error: BaseException) -> None:
        if sys.stderr and not self._cause:
            sys.stderr.write(printable("".join(traceback.format_exception(error))))
        release_painters(error)
        self._fail(describe_exception(error))

    def _fail(self, cause: str) -> None:
        if not self._cause:
            self._cause = cause
            self._failed.emit()

    def _wait(self) -> None:
        """From now on the cabinet is waiting for nobody, and has to get on."""
        if self._is_guarded and self._waiting_since is None:
            self._waiting_since = self._clock.now()
            self._clock.after(self, durations.UNTIL_A_CABINET_IS_HURRIED, self._hurry)

    def _stop_waiting(self) -> None:
        self._waiting_since = None
        self._clock.cancel(self._hurry)

    def _hurry(self) -> None:
        """It may only want more presses from a player who has walked away."""
        assert self._waiting_since is not None
        limit = durations.UNTIL_A_CABINET_IS_STUCK
        if self._clock.now() - self._waiting_since < limit:
            self._clock.after(self, durations.BETWEEN_HURRIES, self._hurry)
            self.stop(None)
        else:
            self._fail(tr("It did not finish a spin in {seconds} seconds.", seconds=limit))

    def _replace(self) -> None:
        if isValid(self.cabinet):  # It may have deleted itself.
            self.cabinet.blockSignals(True)
            self.cabinet.hide()
            self.cabinet.deleteLater()
        self._is_guarded = False
        self._stop_waiting()
        self._adopt(ReelCabinet(self._context))
        self.replaced.emit()
        if self._spin and self.is_turning:
            self.start(self._spin, automatic=True)
        elif self._spin:
            self.show_spin(self._spin)
        self.changed.emit()


def _made_by(make: CabinetMaker, context: CabinetContext) -> Cabinet:
    cabinet = make(context)
    if not isinstance(cabinet, Cabinet):
        raise TypeError(f"{cabinet!r} is not a Cabinet")
    if not isValid(cabinet):
        raise TypeError(f"{type(cabinet).__name__} does not call super().__init__(context)")
    # Each may be a property that raises.
    bool(cabinet.is_tall), bool(cabinet.has_stop_button), bool(cabinet.shows_steps)
    return cabinet
