"""Rounds in which a spin depends on those before it, followed spin by spin.

All rounds that are in one state, with as many spins owed, go on alike and are carried together.
"""

from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction
from typing import Any, NamedTuple

from luckyqt.odds import budget
from luckyqt.odds.budget import Budget
from luckyqt.odds.figures import Credits
from luckyqt.odds.laws.spin_law import Ending, SpinLaw, State
from luckyqt.odds.ledger import Real

_NEGLIGIBLE = 1e-19
_MAX_STEPS = 600_000


class Course(NamedTuple):
    """Of a whole round. None is not known."""

    visits: Mapping[State, Real]
    """How many free spins start in each state, on average."""
    square: Real | None
    blank: Real | None


class Chain(NamedTuple):
    paid: SpinLaw
    free: Mapping[State, SpinLaw]

    @property
    def is_endless(self) -> bool:
        """Whether a free spin can retrigger, and leave all as it was."""
        return any(e.award and e.state == at for at, law in self.free.items() for e in law.chances)

    def course(self, most_spins: int, time: Budget) -> Course:
        """In floats if it is endless. Raises `OverBudgetError` if rounds pass `most_spins`."""
        number = float if self.is_endless else lambda real: real
        laws = [self.paid, *self.free.values()]
        steps = {state: _steps(law, number) for state, law in self.free.items()}
        # For each ending so far: its chance, its part of the mean win, and its chance of no win.
        going = {ending: [*sums] for ending, *sums in _steps(self.paid, number)}
        visits, square = defaultdict[State, Any](int), number(self.paid.square or 0)
        for _ in range(most_spins):
            before, going = going, defaultdict(lambda: [0, 0, 0])
            for (owed, state), (chance, won, blank) in before.items():
                if not owed:
                    going[Ending(0, 0)][2] += blank
                elif chance > _NEGLIGIBLE or not isinstance(chance, float):
                    time.check()
                    visits[state] += chance
                    square += chance * number(self.free[state].square or 0)
                    for ending, step_chance, step_won, step_blank in steps[state]:
                        sums = going[ending.after(owed)]
                        sums[0] += chance * step_chance
                        sums[1] += won * step_chance + chance * step_won
                        sums[2] += blank * step_blank
                        square += 2 * won * step_won
            if not any(ending.award for ending in going):
                return Course(
                    visits,
                    None if any(law.square is None for law in laws) else square,
                    None if any(law.blanks is None for law in laws) else _blank(going),
                )
        raise budget.OverBudgetError

    def rounds(self, time: Budget) -> dict[tuple[Credits, Credits | None], Real] | None:
        """The chance of each win of the paid spin with that of its free spins, if those are few."""
        if self.is_endless or not all(law.outcomes for law in (self.paid, *self.free.values())):
            return None
        ended, steps = defaultdict[tuple[Credits, Credits | None], Any](int), 0
        going = defaultdict[tuple[Credits, Credits, Ending], Any](int)
        for won, ending, chance in _outcomes(self.paid):
            if ending.award:
                going[won, 0, ending] += chance
            else:
                ended[won, None] += chance
        outcomes = {state: _outcomes(law) for state, law in self.free.items()}
        while going:
            if (steps := steps + sum(len(outcomes[key[2].state]) for key in going)) > _MAX_STEPS:
                return None
            before, going = going, defaultdict(int)
            for (first, later, (owed, state)), chance in before.items():
                time.check()
                for won, ending, step_chance in outcomes[state]:
                    if (after := ending.after(owed)).award:
                        going[first, later + won, after] += chance * step_chance
                    else:
                        ended[first, later + won] += chance * step_chance
        return ended


def _steps(law: SpinLaw, number: Any) -> list[tuple[Ending, Any, Any, Any]]:
    wins, blanks = law.wins or {}, law.blanks or {}
    return [
        (ending, number(chance), number(wins.get(ending, 0)), number(blanks.get(ending, 0)))
        for ending, chance in law.chances.items()
    ]


def _blank(ended: Mapping[Ending, list[Any]]) -> Real:
    blank: Real = sum((sums[2] for sums in ended.values()), Fraction(0))
    return blank


def _outcomes(law: SpinLaw) -> list[tuple[Credits, Ending, Real]]:
    assert law.outcomes
    return [(*outcome, law.outcomes.chance(n)) for outcome, n in law.outcomes.weights.items()]
