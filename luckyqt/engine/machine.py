"""The slot machine: bets, spins and stops."""

from luckyqt.engine.chance import Draws, Outcomes, RandomOutcomes
from luckyqt.engine.errors import (
    InvalidAmountError,
    MoveError,
    NoSuchReelError,
    NotEnoughCreditsError,
    NotSpinningError,
    OutcomeError,
    RuleError,
    SpinningError,
)
from luckyqt.engine.jackpots import Growth, meters
from luckyqt.engine.limits import is_whole
from luckyqt.engine.paytable import Paytable, buy_of
from luckyqt.engine.round import Round, play_round
from luckyqt.engine.wallet import MemoryWallet, Statistics, Wallet
from luckyqt.language import tr


class SlotMachine:
    """Plays a `Paytable` for credits.

    A round is decided when it is spun. Stopping the reels only reveals it.

    Invariants:
    - `credits` and `bet` are never negative.
    - While no reel turns, `credits + stake` is the starting credits, plus those added, plus
      `statistics.won`, less `statistics.staked`.
    - `credits`, `statistics`, `jackpots`, `last_round` and `is_winner` tell nothing of a round
      until its last reel has stopped.
    - A move with a broken precondition raises a `MoveError` and changes nothing.
    """

    def __init__(
        self,
        paytable: Paytable,
        *,
        seed: int | None = None,
        outcomes: Outcomes | None = None,
        draws: Draws | None = None,
        _wallet: Wallet | None = None,
    ) -> None:
        """Stops come from `outcomes` and draws from `draws`, else from `seed`, else from the OS.

        Postcondition: the machine has the paytable's starting credits and no bet, and is at rest.
        """
        self._paytable = paytable
        fair = RandomOutcomes(seed)
        self._outcomes = fair if outcomes is None else outcomes
        self._draws = fair if draws is None else draws
        self._wallet = _wallet or MemoryWallet(paytable)
        self._bet = 0
        self._turning: set[int] = set()
        self._hidden_round: Round | None = None
        self._growth_on_show: Growth = {}
        self._last_round = self._wallet.recover()

    @property
    def paytable(self) -> Paytable:
        return self._paytable

    @property
    def credits(self) -> int:
        """The credits left to bet."""
        held = self._hidden_round.won if self._hidden_round else self.stake
        # Another copy of the program may have spent the credits under a bet not yet spun.
        return max(0, self._wallet.balance - held)

    @property
    def bet(self) -> int:
        """The units bet on the coming or turning round."""
        return self._bet

    @property
    def stake(self) -> int:
        """The bet in credits or, while bought free spins turn, their price."""
        return self._hidden_round.stake if self._hidden_round else self._bet * self._paytable.cost

    @property
    def jackpots(self) -> dict[str, int]:
        """The credits on each jackpot's meter, by its name."""
        growth = self._growth_on_show if self._hidden_round else self._wallet.growth
        return meters(self._paytable, growth)

    @property
    def spinning(self) -> bool:
        """Whether any reel is turning."""
        return bool(self._turning)

    @property
    def turning_reels(self) -> tuple[int, ...]:
        """The reels yet to be stopped, from 0."""
        return tuple(sorted(self._turning))

    @property
    def last_round(self) -> Round | None:
        """The last finished round of this game, if there is one."""
        return self._last_round

    @property
    def statistics(self) -> Statistics:
        return self._wallet.statistics

    def is_winner(self) -> bool:
        """Whether the last round showed a winning combination, even with no bet on it.

        Precondition: no reel turns, else `SpinningError`.
        Postcondition: nothing changes. Before the first round the answer is False.
        """
        self._require_rest()
        spins = self._last_round.spins if self._last_round else ()
        return any(spin.wins or spin.jackpots for spin in spins)

    def set_bet(self, units: int) -> None:
        """Bet exactly `units`.

        Preconditions: no reel turns (`SpinningError`), `units` is a whole number of 0 or more
        (`InvalidAmountError`), and the credits cover it (`NotEnoughCreditsError`).
        Postcondition: `bet == units`, and `credits + stake` is as before.
        """
        self._require_rest()
        if not is_whole(units) or units < 0:
            raise InvalidAmountError(tr("A bet must be a whole number, 0 or more."))
        if units > self._affordable_bet():
            raise NotEnoughCreditsError(tr("Not enough credits for that bet."))
        self._bet = units

    def bet_one(self) -> None:
        """Raise the bet by one unit. The conditions are those of `set_bet`."""
        self.set_bet(self._bet + 1)

    def bet_max(self) -> None:
        """Raise the bet to the paytable's `max_bet`, or as far as the credits go.

        Precondition: no reel turns, else `SpinningError`.
        Postcondition: the bet is no lower than before.
        """
        self._require_rest()
        reach = min(self._paytable.max_bet, self._affordable_bet())
        self._bet = max(self._bet, reach)

    def reset_bet(self) -> None:
        """Return the bet to the credits.

        Precondition: no reel turns, else `SpinningError`. Postcondition: `bet == 0`.
        """
        self._require_rest()
        self._bet = 0

    def add_credits(self, amount: int) -> None:
        """Preconditions: no reel turns (`SpinningError`), and `amount` is a whole number above 0
        (`InvalidAmountError`).

        Postcondition: `credits` is higher by `amount`.
        """
        self._require_rest()
        if not is_whole(amount) or amount < 1:
            raise InvalidAmountError(tr("Credits to add must be a whole number above 0."))
        self._wallet.add(amount)

    def new_game(self) -> None:
        """Precondition: no reel turns, else `SpinningError`.

        Postcondition: the starting credits, no bet, no last round, empty statistics, and each
        jackpot at its starting value.
        """
        self._require_rest()
        self._wallet.restart(self._paytable.starting_credits)
        self._bet, self._last_round = 0, None

    def spin(self) -> Round:
        """Decide a round and start every reel. The bet may be 0.

        Precondition: no reel turns, else `SpinningError`. A failing rule or feature raises
        `RuleError`, and unplayable stops or draws raise `OutcomeError`; the stake then returns.
        Postcondition: all reels turn. The round is returned so that a display can head for it.
        """
        self.set_bet(self._bet)
        return self._start(bought=False)

    def buy(self) -> Round:
        """Like `spin`, but straight into free spins, for their price times the stake.

        Preconditions: those of `spin`, the paytable sells free spins (`MoveError`), and the
        credits cover the price (`NotEnoughCreditsError`).
        """
        self._require_rest()
        if not (buy := buy_of(self._paytable)):
            raise MoveError(tr("This machine has no free spins to buy."))
        if self._bet * buy.price > self._affordable_bet():
            price = self.stake * buy.price
            raise NotEnoughCreditsError(
                tr("Not enough credits: the free spins cost {n:,}.", n=price)
            )
        return self._start(bought=True)

    def _start(self, bought: bool) -> Round:
        try:
            round = play_round(self._paytable, self._bet, self._outcomes, self._draws, bought)
        except (RuleError, OutcomeError):
            self._bet = 0
            raise
        self._growth_on_show = self._wallet.growth
        if round.stake:
            round, self._growth_on_show = self._wallet.record(round)
        self._hidden_round = round
        self._turning = set(range(len(self._paytable.reels)))
        return round

    def stop(self, reel: int) -> None:
        """Stop one reel, counted from 0. The order does not matter.

        Preconditions: the reel exists (`NoSuchReelError`) and turns (`NotSpinningError`).
        Postcondition: it rests. If it was the last, the round with its free spins is paid and
        counted, it is `last_round`, and the bet is 0.
        """
        count = len(self._paytable.reels)
        if not (is_whole(reel) and 0 <= reel < count):
            raise NoSuchReelError(tr("There is no such reel: this machine has {n}.", n=count))
        if reel not in self._turning:
            raise NotSpinningError(tr("That reel is not turning."))
        self._turning.remove(reel)
        if not self._turning:
            self.stop_all()

    def stop_all(self) -> None:
        """Stop whichever reels still turn. Postcondition: none does."""
        self._turning.clear()
        if round := self._hidden_round:
            self._bet, self._last_round, self._hidden_round = 0, round, None
            if round.stake:
                self._wallet.reveal(round)

    def _require_rest(self) -> None:
        if self.spinning:
            raise SpinningError(tr("Wait until the reels have stopped."))

    def _affordable_bet(self) -> int:
        self._wallet.refresh()
        return self._wallet.balance // self._paytable.cost
