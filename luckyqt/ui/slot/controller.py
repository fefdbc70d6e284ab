"""Between the window and the `SlotMachine`: moves come in as slots and news goes out as signals."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Signal, Slot

from luckyqt.engine.errors import LuckyQtError, NotEnoughCreditsError, SpinningError
from luckyqt.engine.machine import SlotMachine
from luckyqt.engine.round import Round
from luckyqt.language import tr


class Controller(QObject):
    changed = Signal()
    bet_changed = Signal()
    credits_added = Signal(object)  # Signal(int) would stop at 32 bits.
    game_restarted = Signal()
    round_started = Signal(object)
    round_finished = Signal(object)
    refused = Signal(str)
    """A move that the rules of play do not allow."""
    failed = Signal(str)
    """A move that a broken disk or plugin has prevented."""

    def __init__(self, machine: SlotMachine) -> None:
        super().__init__()
        self.machine = machine
        self.last_bet = machine.last_round.bet if machine.last_round else 0
        """The last that was not 0."""
        self.replayed: Round | None = None
        """A round of the history, while it is shown again. The machine takes no part in that."""

    @property
    def is_showing_a_round(self) -> bool:
        return self.machine.spinning or self.replayed is not None

    @property
    def usual_bet(self) -> int:
        """The bet that is placed, or else the last, or else the smallest."""
        return self.machine.bet or self.last_bet or 1

    @Slot()
    def bet_one(self) -> None:
        self._bet(self.machine.bet_one)

    @Slot()
    def bet_max(self) -> None:
        self._bet(self.machine.bet_max)

    @Slot()
    def reset_bet(self) -> None:
        self._bet(self.machine.reset_bet)

    def place_bet(self, units: int) -> None:
        self._bet(lambda: self.machine.set_bet(units))

    def set_bet(self, units: int) -> bool:
        return self._attempt(lambda: self.machine.set_bet(units))

    def add_credits(self, amount: int) -> None:
        if self._attempt(lambda: self.machine.add_credits(amount)):
            self.credits_added.emit(amount)

    @Slot()
    def new_game(self) -> None:
        if self._attempt(self.machine.new_game):
            self.last_bet = 0
            self.game_restarted.emit()

    @Slot()
    def spin(self) -> None:
        self._attempt(lambda: self.round_started.emit(self.machine.spin()))

    def buy(self, units: int) -> None:
        if self.set_bet(units):
            self._attempt(lambda: self.round_started.emit(self.machine.buy()))

    @Slot()
    def repeat_bet_and_spin(self) -> None:
        self.bet_and_spin(self.usual_bet)

    def bet_and_spin(self, units: int) -> None:
        if self.set_bet(units):
            self.spin()

    def replay(self, round: Round) -> None:
        if not self.is_showing_a_round:
            self.replayed = round
            self.round_started.emit(round)
            self.changed.emit()

    @Slot()
    def finish_round(self) -> None:
        """The player has seen the whole round."""
        if self.replayed:
            self.round_finished.emit(self.replayed)
            self.replayed = None
            self.changed.emit()
        elif self.machine.spinning:
            self.last_bet = self.machine.bet or self.last_bet
            # The round is over even if the disk fails now: its win was stored with its stake.
            self._attempt(self.machine.stop_all)
            self.round_finished.emit(self.machine.last_round)

    def _bet(self, move: Callable[[], None]) -> None:
        if self._attempt(move):
            self.bet_changed.emit()

    def _attempt(self, move: Callable[[], object]) -> bool:
        if self.replayed:
            self.refused.emit(tr("Wait until the reels have stopped."))
            return False
        try:
            move()
        except NotEnoughCreditsError as error:
            self.refused.emit(f"{error} " + tr("Game ▸ Add Credits gives you more."))
        except SpinningError as error:
            self.refused.emit(str(error))
        except LuckyQtError as error:
            self.failed.emit(str(error))
        else:
            return True
        finally:
            self.changed.emit()
        return False
