"""Turning a rule into tables, by following its automaton through every state that it can reach."""

from collections import Counter
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import prod
from typing import Any

import numpy as np

from luckyqt.engine.counted import Counted, by_count
from luckyqt.engine.paytable import Paytable
from luckyqt.engine.paytable.free_spins import awards_in, trigger_of
from luckyqt.engine.reel import Column
from luckyqt.engine.rules import LineRule, Rule
from luckyqt.engine.wins import guarded, line_pays
from luckyqt.fastforms import Automaton, Paid, has_fast_form
from luckyqt.odds import budget
from luckyqt.odds.arrays import Array, whole_type
from luckyqt.odds.solvers.automata.packing import ONE_CREDIT, ONE_FREE_SPIN
from luckyqt.odds.solvers.automata.tables import AutomatonTables, minimised, number_distinct_rows

Weighting = tuple[tuple[int, ...], ...]
"""The weight of each token, for each reel."""
_Edges = tuple[Array, Array, Array, Array]
"""The edge of each (state, token), then each edge's state, next state and event."""


class _Pays:
    """What each event pays, a pay to a row. As tuples, a million of them would fill the memory.

    An *event* is the number of one distinct set of pays that a step can give. Event 0 is no pay.
    """

    def __init__(self, paid: Collection[Paid]) -> None:
        rows = [(event, *pay) for event, pays in enumerate(paid) for pay in pays if pay[1]]
        self.event_count = len(paid)
        self.max_pay = max(sum(credits for _, credits in pays) for pays in paid)
        self.events = np.array([event for event, _, _ in rows], np.int32)
        self.names = [name for _, name, _ in rows]
        self.credits: Array = np.array(
            [credits for _, _, credits in rows], whole_type(self.max_pay)
        )


@dataclass(frozen=True, eq=False)
class CompiledRule:
    """One automaton, with the names of what it pays."""

    token: Callable[[Any], Hashable]
    alphabets: Sequence[dict[Hashable, int]]
    moves: Sequence[Array]
    events: Sequence[Array]
    """For each reel, state and token, the event in `pays`."""
    pays: _Pays
    unit: int
    """The value of one of whatever it pays: a credit, or a free spin."""

    def tokens(self, reel: int, inputs: Sequence[Any]) -> Array:
        return np.array([self.alphabets[reel][self.token(item)] for item in inputs])

    @cached_property
    def tables(self) -> AutomatonTables:
        dtype = whole_type(self.pays.max_pay * self.unit * len(self.moves))
        values: Array = np.zeros(self.pays.event_count, dtype)
        np.add.at(values, self.pays.events, self.pays.credits.astype(dtype) * self.unit)
        return minimised(AutomatonTables(self.moves, [values[events] for events in self.events]))

    def tallies(self, weightings: Iterable[Weighting]) -> Iterator[Counter[tuple[str, int]]]:
        """The weight with which each named pay comes up, for each of `weightings`."""
        edges = [*map(_edges, self.moves, self.events)]
        return (self._tally(edges, weights) for weights in weightings)

    def _tally(self, edges: Sequence[_Edges], weights: Weighting) -> Counter[tuple[str, int]]:
        """Pushes weight through the states. `mass` is that of all the ways into each state.

        A step's pays come up with the weight that flows along it, times that of all later reels.
        """
        dtype = whole_type(prod(map(sum, weights)) * len(weights))
        totals: Array = np.zeros(self.pays.event_count, dtype)
        mass: Array = np.ones(1, dtype)
        for reel, (edge_of_cell, origins, moves, events) in enumerate(edges):
            on_edge = np.zeros(len(origins), np.int64)
            np.add.at(on_edge, edge_of_cell, np.tile(weights[reel], len(mass)))
            flow, paying = mass[origins] * on_edge.astype(dtype), events > 0
            np.add.at(totals, events[paying], flow[paying] * prod(map(sum, weights[reel + 1 :])))
            mass = np.zeros(int(moves.max()) + 1, dtype)
            np.add.at(mass, moves, flow)
        tally: Counter[tuple[str, int]] = Counter()
        pays = zip(self.pays.names, self.pays.credits.tolist(), strict=True)
        for pay, weight in zip(pays, totals[self.pays.events].tolist(), strict=True):
            tally[pay] += weight
        return tally


def compile_rule(
    rule: Rule,
    paytable: Paytable,
    free: bool,
    inputs: Sequence[Sequence[Any]],
    deadline: budget.Deadline,
) -> list[CompiledRule] | None:
    """`inputs` has each reel's symbols for a line rule, and its columns for a window rule.

    Returns None if the rule can only be asked one spin at a time.
    """

    def compiled(automata: Iterable[Automaton[Any, Any, Any]]) -> list[CompiledRule] | None:
        try:
            return [_explored(automaton, inputs, ONE_CREDIT, deadline) for automaton in automata]
        except budget.OverBudgetError:
            return None

    if has_fast_form(rule):
        return guarded(rule, lambda: compiled(rule.automata(paytable)))
    if isinstance(rule, LineRule) and prod(map(len, inputs)) <= budget.MAX_PYTHON_CALLS:
        return compiled([_trying_every_line(rule, free, len(inputs))])
    return None


def compile_awards(
    paytable: Paytable, free: bool, columns: Sequence[Sequence[Any]]
) -> CompiledRule:
    """Counts the free-spin symbols. Without free spins it awards nothing."""
    free_spins = paytable.free_spins
    trigger = trigger_of(free_spins) if free_spins else Counted([])
    awards = awards_in(free_spins, free) if free_spins else {}

    def token(column: Column) -> Column:
        return tuple(sorted(symbol for symbol in column if symbol in trigger.counted_symbols))

    def step(so_far: int, shown: Column, reel: int) -> tuple[int, Paid]:
        total, is_last = so_far + trigger.count_on(reel, shown), reel == len(columns) - 1
        return total, (("", by_count(awards, total)),) if awards and is_last else ()

    deadline = budget.Deadline(budget.EXACT_SECONDS)
    return _explored(Automaton(0, token, step), columns, ONE_FREE_SPIN, deadline)


def _edges(moves: Array, events: Array) -> _Edges:
    """Most tokens of a state do the same. Pooling them saves arithmetic on huge numbers."""
    columns = (np.indices(moves.shape)[0].ravel(), moves.ravel(), events.ravel())
    edge_of_cell, cells = number_distinct_rows((c, int(c.max()) + 1) for c in columns)
    return edge_of_cell, columns[0][cells], columns[1][cells], columns[2][cells]


def _trying_every_line(
    rule: LineRule, free: bool, reels: int
) -> Automaton[str, str, tuple[str, ...]]:
    """The automaton of any line rule: it remembers the whole line, and then asks `pay`."""

    def step(start: tuple[str, ...], symbol: str, reel: int) -> tuple[tuple[str, ...], Paid]:
        if reel < reels - 1:
            return (*start, symbol), ()
        return (), tuple([pay[:2] for pay in line_pays(rule, (*start, symbol), free)])

    return Automaton((), str, step)


def _explored(
    automaton: Automaton[Any, Any, Any],
    inputs: Sequence[Sequence[Any]],
    unit: int,
    deadline: budget.Deadline,
) -> CompiledRule:
    """Takes every state that has been reached through every token of the next reel."""
    token, step = automaton.token, automaton.step
    alphabets = [
        {key: index for index, key in enumerate(dict.fromkeys(map(token, items)))}
        for items in inputs
    ]
    states: dict[Hashable, int] = {automaton.start: 0}
    paid: dict[Paid, int] = {(): 0}
    all_moves, all_events, steps = [], [], 0
    for reel, alphabet in enumerate(alphabets):
        # States seldom become fewer, so a hopeless automaton is given up early.
        budget.require(steps + len(states) * sum(map(len, alphabets[reel:])), budget.MAX_STEPS)
        steps += len(states) * len(alphabet)
        reached: dict[Hashable, int] = {}
        moves, events = [], []
        for state in states:
            deadline.check()
            for key in alphabet:
                after, pays = step(state, key, reel)
                moves.append(reached.setdefault(after, len(reached)))
                events.append(paid.setdefault(pays, len(paid)))
        all_moves.append(np.array(moves, np.int32).reshape(len(states), -1))
        all_events.append(np.array(events, np.int32).reshape(len(states), -1))
        states = reached
    return CompiledRule(token, alphabets, all_moves, all_events, _Pays(paid), unit)
