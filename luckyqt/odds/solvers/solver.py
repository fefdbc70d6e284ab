"""The seam between the odds and the methods that find them."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from luckyqt.engine.paytable import Paytable
from luckyqt.odds.arrays import Array
from luckyqt.odds.figures import Odds
from luckyqt.odds.wager import Wager

BLOCK = 32_768
"""So many spins at a time stay in the processor's cache."""


@dataclass(frozen=True)
class RoundSampler:
    wins: Callable[[np.random.Generator, int], Array]
    """Plays that many fair rounds, and gives the credits that each wins for one unit bet."""
    is_slow: bool
    """Whether it calls Python for each spin."""


class Solver(ABC):
    plays_whole_rounds = False
    """Whether its sampler goes through the engine, at some thousands of spins a second."""

    @abstractmethod
    def fits(self, paytable: Paytable, wager: Wager) -> bool:
        """Whether this method can give true figures for `paytable`."""

    @abstractmethod
    def odds(self, paytable: Paytable, wager: Wager) -> Odds:
        """Every figure: exact within the budget, and otherwise with its interval."""

    @abstractmethod
    def sampler(self, paytable: Paytable, wager: Wager) -> RoundSampler:
        """What simulations play."""

    def rough_odds(self, paytable: Paytable, wager: Wager) -> Odds:
        """The same, where a method can save time by a smaller sample."""
        return self.odds(paytable, wager)

    def exact_return(self, paytable: Paytable, wager: Wager) -> Fraction | None:
        """The return alone, or None if it cannot be exact. A method may have a shorter way."""
        return self.odds(paytable, wager).rtp.exact
