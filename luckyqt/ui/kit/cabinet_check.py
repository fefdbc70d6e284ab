"""Taking a cabinet through all that the app asks of one."""

import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from luckyqt.engine.machine import SlotMachine
from luckyqt.engine.paytable import Paytable
from luckyqt.engine.round import Spin
from luckyqt.ui.kit.waiting import CLOCK_SECONDS, run_until
from luckyqt.ui.slot.cabinets.cabinet import Cabinet, CabinetContext
from luckyqt.ui.slot.cabinets.event_guard import guard_events, release_painters
from luckyqt.ui.slot.cabinets.sprites import Sprites
from luckyqt.ui.slot.steps.script import Script, result_of, without_features_wins
from luckyqt.widgets.clock import ManualClock

_ROUNDS_SEARCHED = 2_000
_SECONDS_WATCHED_AFTER_A_SPIN = 15


class CabinetCheck:
    def __init__(self, qtbot: Any, paytable: Paytable) -> None:
        self._qtbot, self._paytable, self._clock = qtbot, paytable, ManualClock()
        self._reduced_motion = False
        self._finishes = 0
        self._failures: list[str] = []

    def run(self, make_cabinet: Callable[[CabinetContext], object]) -> None:
        paytable, sprites = self._paytable, Sprites(self._paytable.symbols)
        context = CabinetContext(paytable, self._clock, sprites, lambda: self._reduced_motion)
        with self._doing("being made"):
            cabinet = make_cabinet(context)
        if not isinstance(cabinet, Cabinet):
            raise AssertionError(f"{cabinet!r} is not a Cabinet.")
        cabinet.finished.connect(self._count_finish)
        guard_events(cabinet, self._noting_errors)
        try:
            self._take_through_its_paces(cabinet)
        finally:
            cabinet.hide()  # Or one that fails in painting would go on failing.
            self._qtbot.addWidget(cabinet)

    def _take_through_its_paces(self, cabinet: Cabinet) -> None:
        with self._doing("starting up"):
            cabinet.resize(760, 480)
            cabinet.show()
            is_ready = run_until(self._clock, lambda: self._failures or cabinet.is_ready())
            cabinet.grab()
        self._require(is_ready, f"was not ready after {CLOCK_SECONDS} seconds")
        for whole in _telling_spins(self._paytable):
            spin = result = whole
            if self._paytable.features and not cabinet.shows_steps:
                views = Script(whole, 1, whole.window, {}).first, result_of(whole)
                spin, result = (without_features_wins(view, self._paytable) for view in views)
            for self._reduced_motion in (False, True):
                self._play(cabinet, spin, automatic=True)
                if not spin.free:
                    self._play(cabinet, spin, automatic=False)
            self._skip(cabinet, spin, result)

    def _play(self, cabinet: Cabinet, spin: Spin, automatic: bool) -> None:
        self._finishes = 0
        call = f"start(spin, automatic={automatic})"
        with self._doing(f"{call}, or the spin that followed"):
            cabinet.start(spin, automatic)
            self._clock.advance(0.3)
            cabinet.can_stop()
            cabinet.grab()
            if not automatic:
                cabinet.stop(len(self._paytable.reels))  # A key for a reel that it does not have.
                QTest.mouseClick(cabinet, Qt.MouseButton.LeftButton)
            nudge = (lambda: None) if automatic else (lambda: cabinet.stop(None))
            run_until(self._clock, lambda: self._failures or self._finishes, nudge)
            cabinet.grab()
        self._require(self._finishes > 0, f"never emitted `finished` after {call}")
        with self._doing("the time after a spin"):
            cabinet.stop(None)  # One press too many.
            self._clock.advance(_SECONDS_WATCHED_AFTER_A_SPIN)
        self._require(self._finishes < 2, f"emitted `finished` more than once after {call}")

    def _skip(self, cabinet: Cabinet, spin: Spin, result: Spin) -> None:
        """As when the player skips free spins, or a stored round is shown at the start."""
        self._reduced_motion = False
        with self._doing("show_spin(spin)"):
            cabinet.start(spin, True)
            self._finishes = 0
            cabinet.show_spin(result)
            self._clock.advance(_SECONDS_WATCHED_AFTER_A_SPIN)
            cabinet.grab()
        self._require(not self._finishes, "emitted `finished` after show_spin(spin)")

    def _count_finish(self) -> None:
        self._finishes += 1

    def _require(self, holds: object, failure: str) -> None:
        if not holds:
            raise AssertionError(f"On “{self._paytable.name}”, the cabinet {failure}.")

    @contextmanager
    def _doing(self, what: str) -> Iterator[None]:
        """Also catches what is raised in a slot or an event, which Qt hands to the hook."""
        hook, sys.excepthook = sys.excepthook, lambda kind, error, trace: self._note(error)
        try:
            yield
            QApplication.processEvents()
        except (Exception, SystemExit) as error:
            self._note(error)
        finally:
            sys.excepthook = hook
        if self._failures:
            raise AssertionError(
                f"On “{self._paytable.name}”, the cabinet raised in {what}:\n{self._failures[0]}"
            )

    def _noting_errors(self, call: Callable[[], object]) -> object:
        try:
            return call()
        except (Exception, SystemExit) as error:
            release_painters(error)
            self._note(error)
            return None

    def _note(self, error: BaseException) -> None:
        self._failures.append("".join(traceback.format_exception(error)))


def _telling_spins(paytable: Paytable) -> list[Spin]:
    """One of each sort that comes up: free or paid, and by the kinds of its steps."""
    machine, spins = SlotMachine(paytable, seed=0), dict[object, Spin]()
    for _ in range(_ROUNDS_SEARCHED):
        for spin in machine.spin().spins:
            spins.setdefault((frozenset(step.kind for step in spin.steps), spin.free), spin)
        machine.stop_all()
    return list(spins.values())
