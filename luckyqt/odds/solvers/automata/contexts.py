"""One automaton for all that the free spins and the features read off the window."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from itertools import islice
from operator import add, and_, or_
from typing import Any

import numpy as np

from luckyqt.fastforms import Count, Matches, ReadFactor
from luckyqt.fastforms.readings import Reading
from luckyqt.odds import budget
from luckyqt.odds.arrays import Array
from luckyqt.odds.budget import Budget
from luckyqt.odds.forms import Choices, SpinForms, key_of, readings_of
from luckyqt.odds.laws.findings import Context
from luckyqt.odds.solvers.automata.tables import AutomatonTables, minimised
from luckyqt.odds.solvers.automata.views import View

MAX_CONTEXTS = 2**16
_MAX_STEPS = 3_000_000
_Numbers = tuple[int, ...]


class Contexts:
    """Its last state is the number of a context in `all`."""

    def __init__(
        self,
        forms: SpinForms,
        chosen: Choices,
        views: Sequence[Sequence[View]],
        time: Budget,
        only_factors: bool = False,
    ) -> None:
        self._forms = forms
        self._readings: Mapping[int, Sequence[Reading]] = {
            index: readings_of(form, chosen.get(index))
            for index, form in forms.keyed.items()
            if not only_factors or isinstance(form, ReadFactor)
        }
        readings: list[Reading] = [Count({}) if only_factors else forms.trigger]
        readings += (reading for own in self._readings.values() for reading in own)
        # A count adds up. The paylines that still fit are bits, as are the features that change.
        joins: list[Callable[[int, int], int]] = [or_]
        joins += (add if isinstance(reading, Count) else and_ for reading in readings)
        states: dict[Any, int] = {tuple(-(join is and_) for join in joins): 0}
        self.tokens: list[Array] = []
        self.moves: list[Array] = []
        context_of = cache(self._context)
        for reel, own in enumerate(views):
            alphabet: dict[_Numbers, int] = {}
            tokens = (
                (view.changed * (not only_factors), *[self._read(r, reel, view) for r in readings])
                for view in own
            )
            self.tokens.append(np.array([alphabet.setdefault(t, len(alphabet)) for t in tokens]))
            budget.require(len(states) * len(alphabet), _MAX_STEPS)
            # The free spins' trigger alone has few states, and a sampler cannot do without it.
            before = time.paced(states) if self._readings else states
            after = (_joined(joins, state, token) for state in before for token in alphabet)
            ends = map(context_of, after) if reel == len(views) - 1 else after
            reached: dict[_Numbers | Context, int] = {}
            moves = [reached.setdefault(state, len(reached)) for state in ends]
            self.moves.append(np.array(moves, np.int32).reshape(len(states), -1))
            states = reached
        self.all = [state for state in states if isinstance(state, Context)]
        budget.require(len(self.all), MAX_CONTEXTS)

    def paying(self, values: Sequence[int]) -> AutomatonTables:
        """The same, but paying a value for each context."""
        pays: list[Array] = [np.zeros(moves.shape, np.int64) for moves in self.moves[:-1]]
        last = self.moves[-1]
        return minimised(AutomatonTables(self.moves, [*pays, np.array(values, np.int64)[last]]))

    def _read(self, reading: Reading, reel: int, view: View) -> int:
        if isinstance(reading, Count):
            return reading.on(reel, view.landed) if reading.worth else 0
        wanted, paylines = reading.wanted[reel], self._forms.paytable.paylines
        fits = (not wanted or view.shown[rows[reel]] in wanted for rows in paylines)
        return sum(fit << line for line, fit in enumerate(fits))

    def _context(self, state: _Numbers) -> Context:
        (changed, scatters), numbers, keys = state[:2], iter(state[2:]), []
        for index, form in self._forms.keyed.items():
            readings = self._readings.get(index, ())
            own = [
                number.bit_count() if isinstance(reading, Matches) else number
                for reading, number in zip(readings, islice(numbers, len(readings)), strict=True)
            ]
            keys.append(key_of(form, *own) if index in self._readings else 0)
        return Context(self._forms.award(scatters), 0, changed, tuple(keys))


def _joined(
    joins: Sequence[Callable[[int, int], int]], state: _Numbers, token: _Numbers
) -> _Numbers:
    return tuple(
        [join(so_far, more) for join, so_far, more in zip(joins, state, token, strict=True)]
    )
