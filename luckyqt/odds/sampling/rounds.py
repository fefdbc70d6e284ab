"""Some rounds that have been played, and what plays them."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from luckyqt.odds.arrays import Array
from luckyqt.odds.ledger import Ledger
from luckyqt.odds.sampling.luck import Luck


class Rounds(NamedTuple):
    """Arrays have an entry for each round. Credits are for each unit bet."""

    weights: Array
    first: Array
    """The credits of the paid spin."""
    later: Array
    free_spins: Array
    pays: Sequence[Ledger] = ()
    """The weighted sums of paid spins and of free spins, if they are kept."""
    changes: Sequence[Ledger] = ()


class Sampler(Protocol):
    def play(self, luck: Luck) -> Rounds:
        """As many as `luck` is for."""
