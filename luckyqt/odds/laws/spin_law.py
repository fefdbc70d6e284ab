"""All that can be known of one spin, of one sort and from one state."""

from collections import defaultdict
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any, NamedTuple

from luckyqt.odds.figures import Credits, Figure, TopWin
from luckyqt.odds.ledger import Ledger, Real

State = Hashable
"""What one spin leaves to the next. It is 0 where that is nothing, and None at the cap."""


class Ending(NamedTuple):
    award: int
    state: State

    def after(self, owed: int) -> "Ending":
        """Where a round stands, if so many spins were owed before this one."""
        return Ending(0 if self.state is None else owed - 1 + self.award, self.state)


class SpinOutcomes(NamedTuple):
    weights: Mapping[tuple[Credits, Ending], int | float]
    total: int

    def chance(self, weight: Real | int) -> Real:
        return share(weight, self.total)


@dataclass(frozen=True, kw_only=True)
class SpinLaw:
    """Means for each unit bet, with the multiplier of the free spins. None is not known."""

    chances: Mapping[Ending, Real]
    pays: Ledger = field(default_factory=Ledger)
    unpriced: frozenset[int] = frozenset()
    """The parts whose rows are missing from `pays`."""
    uncounted: frozenset[int] = frozenset()
    """Those whose rows have only their credits."""
    changes: Ledger | None = None
    wins: Mapping[Ending, Real] | None = None
    """The parts of the mean win that go with each ending."""
    blanks: Mapping[Ending, Real] | None = None
    """The chance of each ending together with no win."""
    square: Real | None = None
    top: TopWin | None = None
    outcomes: SpinOutcomes | None = None

    def with_outcomes(self, outcomes: SpinOutcomes) -> "SpinLaw":
        """All else about the win follows from them."""
        wins, blanks = defaultdict[Ending, Any](int), defaultdict[Ending, Any](int)
        square: Any = 0
        top, top_weight = max(win for win, _ in outcomes.weights), []
        for (win, ending), weight in outcomes.weights.items():
            wins[ending] += weight * win
            blanks[ending] += 0 if win else weight
            square += weight * win * win
            top_weight += [weight] * (win == top)
        return replace(
            self,
            wins={ending: outcomes.chance(won) for ending, won in wins.items()},
            blanks={ending: outcomes.chance(weight) for ending, weight in blanks.items()},
            square=outcomes.chance(square),
            top=TopWin(top, Figure(outcomes.chance(sum(top_weight)))),
            outcomes=outcomes,
        )

    @property
    def mean_award(self) -> Real:
        return sum((ending.award * p for ending, p in self.chances.items()), Fraction(0))


def bought_spins(spins: int, state: State) -> SpinLaw:
    """What takes the place of the paid spin."""
    ending = Ending(spins, state)
    law = SpinLaw(chances={ending: Fraction(1)}, changes=Ledger())
    return law.with_outcomes(SpinOutcomes({(0, ending): 1}, 1))


def share(part: Real | int, whole: int) -> Real:
    return part / whole if isinstance(part, float) else Fraction(part, whole)


def per_unit(credits: int, bet: int) -> Credits:
    """Nearly always a whole number, which is far quicker than a fraction."""
    return Fraction(credits, bet) if credits % bet else credits // bet
