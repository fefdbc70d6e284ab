"""A machine's credits and the record of its rounds."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from fractions import Fraction

from luckyqt.engine.jackpots import Growth, fed, paid_out
from luckyqt.engine.paytable import Paytable
from luckyqt.engine.round import Round


@dataclass(frozen=True)
class Statistics:
    """Totals over the finished rounds that had a bet."""

    wins: int = 0
    losses: int = 0
    staked: int = 0
    won: int = 0

    @property
    def games(self) -> int:
        return self.wins + self.losses

    @property
    def average_net(self) -> Fraction:
        """Credits won less credits staked, for each game; 0 before the first."""
        return Fraction(self.won - self.staked, self.games or 1)


def counting(totals: Statistics, stake: int, won: int) -> Statistics:
    """`totals` with one more round."""
    return Statistics(
        totals.wins + (won > 0), totals.losses + (won == 0), totals.staked + stake, totals.won + won
    )


class Wallet(ABC):
    """The credits of one machine. A change happens whole, or raises and does not happen."""

    balance: int
    """All the credits: a bet not yet spun, and a win not yet shown, are in it."""
    statistics: Statistics
    growth: Growth

    @abstractmethod
    def refresh(self) -> None:
        """Catch up with what another copy of the program may have changed."""

    @abstractmethod
    def add(self, credits: int) -> None: ...

    @abstractmethod
    def restart(self, credits: int) -> None:
        """Begin a new game with `credits`, empty statistics and jackpots at their start."""

    @abstractmethod
    def record(self, round: Round) -> tuple[Round, Growth]:
        """Take the stake, feed the jackpots and pay the win, but count nothing in the statistics.

        Returns the round with what its jackpots really pay, and their growth before they did.
        """

    @abstractmethod
    def reveal(self, round: Round) -> None:
        """Count the recorded round, which the player has now seen."""

    def recover(self) -> Round | None:
        """Reveal any round that the last run recorded and never showed, and return it."""
        return None


class MemoryWallet(Wallet):
    """A wallet that lasts as long as its machine, and keeps only totals."""

    def __init__(self, paytable: Paytable) -> None:
        self._paytable = paytable
        self.restart(paytable.starting_credits)

    def refresh(self) -> None:
        """Nobody else can change it."""

    def add(self, credits: int) -> None:
        self.balance += credits

    def restart(self, credits: int) -> None:
        self.balance = credits
        self.statistics = Statistics()
        self.growth = {}

    def record(self, round: Round) -> tuple[Round, Growth]:
        before = fed(self._paytable, self.growth, round.stake)
        round, self.growth = paid_out(round, before)
        self.balance += round.won - round.stake
        return round, before

    def reveal(self, round: Round) -> None:
        self.statistics = counting(self.statistics, round.stake, round.won)
