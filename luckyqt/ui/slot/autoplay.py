"""Plays a number of rounds at one bet, unless something that the player named happens first."""

from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from luckyqt.engine.round import Round
from luckyqt.language import tr, tr_count
from luckyqt.ui.slot import durations
from luckyqt.ui.slot.banners.presenter import Presenter
from luckyqt.ui.slot.banners.tiers import tier_of
from luckyqt.ui.slot.controller import Controller
from luckyqt.widgets.clock import Clock

_BONUS_STEPS = ("bonus", "respin", "jackpot")


class AutoplayOrder(NamedTuple):
    rounds: int
    bet: int
    stops_on_bonus: bool = False
    stops_on_big_win: bool = False
    loss_limit: int | None = None
    """No round starts that could take the loss since the first past this many credits."""


class Autoplay(QObject):
    changed = Signal()
    ended = Signal(str)
    """By itself, with the reason."""

    def __init__(self, controller: Controller, presenter: Presenter, clock: Clock) -> None:
        super().__init__(controller)
        self._controller, self._presenter, self._clock = controller, presenter, clock
        self._lost = 0
        self.order = AutoplayOrder(10, 0)
        """The last that was given."""
        self.rounds_left = 0
        """Counts the round in play too."""
        controller.failed.connect(self.stop)
        controller.game_restarted.connect(self.stop)

    def start(self, order: AutoplayOrder) -> None:
        self.order, self._lost, self.rounds_left = order, 0, order.rounds
        self.changed.emit()
        if reason := self._reason_not_to_stake():
            self._end(reason)
        else:
            self._play()

    def stop(self) -> None:
        """No further stake is taken. A round in play is already paid for, and runs out."""
        self.rounds_left = 0
        self._clock.cancel(self._play)
        self.changed.emit()

    def count(self, round: Round) -> None:
        """The round has finished, and its result has been told."""
        if not self.rounds_left:
            return
        self.rounds_left -= 1
        self._lost += round.stake - round.won
        if reason := self._reason_to_end_after(round):
            self._end(reason)
        else:
            pause = durations.AFTER_WINNING_SPIN if round.won else durations.AFTER_LOSING_SPIN
            self._clock.after(self, pause, self._play)
            self.changed.emit()

    def _play(self) -> None:
        if self._presenter.poster:
            self._clock.after(self, 0, self._play)
            return
        if not self._controller.machine.spinning:
            self._controller.bet_and_spin(self.order.bet)
        if not self._controller.machine.spinning:
            self.stop()

    def _end(self, reason: str) -> None:
        self.stop()
        self.ended.emit(reason)

    def _reason_to_end_after(self, round: Round) -> str:
        if not self.rounds_left:
            return tr("Autoplay has finished.")
        if self.order.stops_on_bonus and _had_a_bonus(round):
            return tr("Autoplay stopped for the bonus.")
        if self.order.stops_on_big_win and tier_of(round):
            return tr("Autoplay stopped for the big win.")
        return self._reason_not_to_stake()

    def _reason_not_to_stake(self) -> str:
        machine, limit = self._controller.machine, self.order.loss_limit
        stake = self.order.bet * machine.paytable.cost
        if limit is not None and self._lost + stake > limit:
            return tr_count(
                "Autoplay stopped, so as to lose no more than {count} credit.",
                "Autoplay stopped, so as to lose no more than {count} credits.",
                limit,
            )
        if stake > machine.credits + machine.stake:
            return tr("Autoplay stopped: too few credits are left.")
        return ""


def _had_a_bonus(round: Round) -> bool:
    steps = (step for spin in round.spins for step in spin.steps)
    return round.spins[-1].free or any(step.kind in _BONUS_STEPS for step in steps)
