"""Plays a number of rounds at one bet."""

from PySide6.QtCore import QObject, Signal

from luckyqt.engine.round import Round
from luckyqt.ui.slot import durations
from luckyqt.ui.slot.controller import Controller
from luckyqt.widgets.clock import Clock


class Autoplay(QObject):
    changed = Signal()

    def __init__(self, controller: Controller, clock: Clock) -> None:
        super().__init__(controller)
        self._controller, self._clock = controller, clock
        self._units = 0
        self.rounds_left = 0
        """Counts the round in play too."""
        controller.round_finished.connect(self._round_finished)
        controller.failed.connect(self.stop)
        controller.game_restarted.connect(self.stop)

    def start(self, rounds: int, units: int) -> None:
        self.rounds_left, self._units = rounds, units
        self.changed.emit()
        self._play()

    def stop(self) -> None:
        """No further stake is taken. A round in play is already paid for, and runs out."""
        self.rounds_left = 0
        self._clock.cancel(self._play)
        self.changed.emit()

    def _play(self) -> None:
        if not self._controller.machine.spinning:
            self._controller.bet_and_spin(self._units)
        if not self._controller.machine.spinning:
            self.stop()

    def _round_finished(self, round: Round) -> None:
        self.rounds_left = max(0, self.rounds_left - 1)
        if self.rounds_left:
            pause = durations.AFTER_WINNING_SPIN if round.won else durations.AFTER_LOSING_SPIN
            self._clock.after(self, pause, self._play)
        self.changed.emit()
