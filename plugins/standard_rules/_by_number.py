"""The keys that `anywhere` and `clusters` share."""

from collections.abc import Iterable
from dataclasses import dataclass

from luckyqt import Paytable, Prize, Rule

from ._counts import ByCount, pays_problems, refuse, run_prizes
from ._wilds import Wild, wild_problems, wilds_of


@dataclass(frozen=True)
class ByNumber(Rule):
    """A rule that pays each symbol by a number of its cells, wilds included."""

    original_keys = ("pays", "wild")

    pays: dict[str, ByCount]
    wild: Wild = None

    def named_symbols(self) -> Iterable[str]:
        return [*self.pays, *wilds_of(self.wild)]

    def check(self, paytable: Paytable) -> None:
        refuse(*wild_problems(self.wild), *pays_problems(self.pays))

    def prizes(self, paytable: Paytable) -> Iterable[Prize]:
        return run_prizes(self.pays, len(paytable.reels) * paytable.rows)
