"""Takes a cabinet through a round: the paid spin, then each free spin."""

from PySide6.QtCore import QObject, Signal

from luckyqt.engine.round import Round
from luckyqt.ui.slot import durations
from luckyqt.ui.slot.cabinet_driver import CabinetDriver
from luckyqt.widgets.clock import Clock


class RoundShow(QObject):
    spin_started = Signal(object)
    spin_shown = Signal(object)
    """Not emitted for the last spin, which is told by `finished`."""
    finished = Signal()
    became_long = Signal()

    def __init__(self, cabinet: CabinetDriver, clock: Clock) -> None:
        super().__init__(cabinet)
        self._cabinet, self._clock = cabinet, clock
        self._round: Round | None = None
        self.free_spins_begun = 0
        self.free_spins_awarded = 0
        self.is_long = False
        """Whether the round has gone on for so long that a way out should be on show."""
        self.won = 0
        """The credits of the spins shown so far."""
        cabinet.finished.connect(self._spin_seen)

    @property
    def in_free_spins(self) -> bool:
        return self._round is not None and self.free_spins_awarded > 0

    def start(self, round: Round, automatic: bool) -> None:
        self._round = round
        self.free_spins_begun = self.free_spins_awarded = self.won = 0
        self._clock.after(self, durations.UNTIL_SKIP_IS_OFFERED, self._become_long)
        self.spin_started.emit(round.spins[0])
        self._cabinet.start(round.spins[0], automatic)

    def skip(self) -> None:
        """Straight to the result. It ends the round even if the cabinet does not work."""
        if self._round:
            self._clock.cancel(self._start_free_spin)
            try:
                self._cabinet.show_spin(self._round.spins[-1])
            finally:
                self._finish()

    def _become_long(self) -> None:
        self.is_long = True
        self.became_long.emit()

    def _start_free_spin(self) -> None:
        if self._round:
            self.free_spins_begun += 1
            spin = self._round.spins[self.free_spins_begun]
            self.spin_started.emit(spin)
            self._cabinet.start(spin, True)

    def _spin_seen(self) -> None:
        if self._round is None:
            return
        spin = self._round.spins[self.free_spins_begun]
        self.won += spin.pay * self._round.bet
        self.free_spins_awarded += spin.awarded
        if self.free_spins_begun == self.free_spins_awarded:
            self._finish()
            return
        self.spin_shown.emit(spin)
        pause = durations.AFTER_WINNING_SPIN if spin.wins else durations.AFTER_LOSING_SPIN
        pause = durations.BEFORE_FREE_SPINS if spin.awarded else pause
        self._clock.after(self, pause, self._start_free_spin)

    def _finish(self) -> None:
        self._round, self.is_long = None, False
        self._clock.cancel(self._become_long)
        self.finished.emit()
