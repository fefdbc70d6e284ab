"""Takes a show through a round: the paid spin, then each free spin."""

from PySide6.QtCore import QObject, Signal

from luckyqt.engine.features import Jackpot
from luckyqt.engine.round import Round, Spin, credits_of
from luckyqt.ui.slot import durations
from luckyqt.ui.slot.spin_show import SpinShow
from luckyqt.ui.slot.steps.cue import Cue
from luckyqt.ui.slot.steps.script import result_of
from luckyqt.widgets.clock import Clock


class RoundShow(QObject):
    spin_started = Signal(object)
    spin_shown = Signal(object)
    """Not emitted for the last spin, which is told by `finished`."""
    free_spins_coming = Signal()
    free_spins_opened = Signal(int, object)
    """A moment later, with their number and multiplier. The first then follows."""
    finished = Signal()
    became_long = Signal()

    def __init__(self, spins: SpinShow, clock: Clock, spins_bought: int) -> None:
        super().__init__(spins)
        self.spins, self._clock, self._spins_bought = spins, clock, spins_bought
        self._round: Round | None = None
        self._place = self._won_before = 0
        self.free_spins_begun = 0
        self.free_spins_awarded = 0
        self._is_opening = False
        self.is_long = False
        """Whether the round has gone on for so long that a way out should be on show."""
        self.won = 0
        """The credits shown so far."""
        spins.step_revealed.connect(self._step_seen)
        spins.finished.connect(self._spin_seen)

    @property
    def in_free_spins(self) -> bool:
        return self._round is not None and self.free_spins_awarded > 0

    @property
    def has_opened_free_spins(self) -> bool:
        return self._round is not None and (self._is_opening or self.free_spins_begun > 0)

    def start(self, round: Round, automatic: bool) -> None:
        self._round, self._place = round, 0
        self.free_spins_begun = self.won = 0
        self.free_spins_awarded = self._spins_bought * round.bought
        self._clock.after(self, durations.UNTIL_SKIP_IS_OFFERED, self._become_long)
        if round.bought:
            self._herald_free_spins()
        else:
            self._start_spin(automatic)

    def go_on(self) -> None:
        """Cut the opening of the free spins short, if that is on show."""
        if self._is_opening:
            self._start_spin()

    def skip(self) -> None:
        """Straight to the result. It ends the round even if the cabinet does not work."""
        if self._round:
            self._stop_waiting()
            try:
                self.spins.show_spin(self._round.spins[-1])
            finally:
                self._finish()

    def take_up_again(self) -> None:
        """Another cabinet has come, and shows the spin from its start if it was still turning."""
        if self._round and self.spins.is_turning:
            self.won = self._won_before
        self.spins.take_up_again()

    def _become_long(self) -> None:
        self.is_long = True
        self.became_long.emit()

    def _herald_free_spins(self) -> None:
        self._clock.after(self, durations.BEFORE_THE_OPENING, self._open_free_spins)
        self.free_spins_coming.emit()

    def _open_free_spins(self) -> None:
        assert self._round
        self._is_opening = True
        self._clock.after(self, durations.FREE_SPINS_OPENING, self._start_spin)
        multiplier = self._round.spins[self._place].multiplier
        self.free_spins_opened.emit(self.free_spins_awarded, multiplier)

    def _stop_waiting(self) -> None:
        self._is_opening = False
        for call in (self._herald_free_spins, self._open_free_spins, self._start_spin):
            self._clock.cancel(call)

    def _start_spin(self, automatic: bool = True) -> None:
        self._stop_waiting()
        if self._round:
            spin, self._won_before = self._round.spins[self._place], self.won
            self.free_spins_begun += spin.free
            self.spin_started.emit(spin)
            self.spins.start(spin, self._round.bet, automatic or spin.free, not self._place)

    def _step_seen(self, cue: Cue) -> None:
        effect = cue.step.effect
        self.won += cue.step.pay * cue.bet + (effect.credits if isinstance(effect, Jackpot) else 0)

    def _spin_seen(self) -> None:
        if self._round is None:
            return
        spin = self._round.spins[self._place]
        self.won = self._won_before + credits_of(spin, self._round.bet)
        self.free_spins_awarded += spin.awarded
        self._place += 1
        if self._place == len(self._round.spins):
            self._finish()
        else:
            self.spin_shown.emit(spin)
            if spin.free:
                self._clock.after(self, _pause_after(spin), self._start_spin)
            else:
                self._clock.after(self, durations.AFTER_AN_AWARD, self._herald_free_spins)

    def _finish(self) -> None:
        self._round, self.is_long = None, False
        self._clock.cancel(self._become_long)
        self.finished.emit()


def _pause_after(spin: Spin) -> float:
    if spin.awarded:
        return durations.AFTER_AN_AWARD + durations.AFTER_WINNING_SPIN
    # After a cascade, its wins have had their time and are gone.
    return durations.AFTER_WINNING_SPIN if result_of(spin).wins else durations.AFTER_LOSING_SPIN
