"""Turning a rule into tables, by following its automaton through every state that it can reach."""

from collections import Counter
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from math import prod
from typing import Any

import numpy as np

from luckyqt.engine.paytable import Paytable
from luckyqt.engine.rules import LineRule, Rule
from luckyqt.engine.wins import guarded, line_pays
from luckyqt.fastforms.rules import Automaton, Paid, has_fast_form
from luckyqt.odds import budget
from luckyqt.odds.arrays import Array, distinct_rows, whole_type
from luckyqt.odds.budget import Budget
from luckyqt.odds.solvers.automata.contexts import MAX_CONTEXTS
from luckyqt.odds.solvers.automata.tables import AutomatonTables, minimised

ONE_CREDIT = MAX_CONTEXTS
"""In the tables. Below it is room for a context, so that one pass through them gives both."""
_MAX_OBJECTS = 1_000_000
_BYTES_A_STEP, _BYTES_AN_EVENT = 20, 60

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

    def tokens(self, reel: int, inputs: Sequence[Any]) -> Array:
        return np.array([self.alphabets[reel][self.token(item)] for item in inputs])

    @cached_property
    def tables(self) -> AutomatonTables:
        dtype = whole_type(self.pays.max_pay * ONE_CREDIT * len(self.moves))
        values: Array = np.zeros(self.pays.event_count, dtype)
        np.add.at(values, self.pays.events, self.pays.credits.astype(dtype) * ONE_CREDIT)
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
    rule: Rule, paytable: Paytable, free: bool, inputs: Sequence[Sequence[Any]], time: Budget
) -> list[CompiledRule] | None:
    """`inputs` has each reel's symbols for a line rule, and its columns for a window rule.

    Returns None if the rule can only be asked one spin at a time.
    """

    def compiled(automata: Iterable[Automaton[Any, Any, Any]]) -> list[CompiledRule] | None:
        found = []
        for number, automaton in enumerate(automata):
            tokens = [dict.fromkeys(map(automaton.token, items)) for items in inputs]
            key = ("automaton", id(rule), free, number, *map(frozenset, tokens))
            try:
                found.append(time.kept(key, partial(_explored, automaton, tokens, time)))
            except budget.OverBudgetError:
                return None
        return found

    if has_fast_form(rule):
        return guarded(rule, lambda: compiled(rule.automata(paytable)))
    if isinstance(rule, LineRule) and prod(map(len, inputs)) <= budget.MAX_PYTHON_CALLS:
        return compiled([_trying_every_line(rule, free, len(inputs))])
    return None


def _edges(moves: Array, events: Array) -> _Edges:
    """Most tokens of a state do the same. Pooling them saves arithmetic on huge numbers."""
    columns = (np.indices(moves.shape)[0].ravel(), moves.ravel(), events.ravel())
    edge_of_cell, cells = distinct_rows(columns)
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
    automaton: Automaton[Any, Any, Any], tokens: Sequence[Iterable[Hashable]], time: Budget
) -> CompiledRule:
    """Takes every state that has been reached through every token of the next reel."""
    step = automaton.step
    alphabets = [{key: index for index, key in enumerate(own)} for own in tokens]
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
            time.check()
            budget.require(len(paid) + len(reached), _MAX_OBJECTS)
            for key in alphabet:
                after, pays = step(state, key, reel)
                moves.append(reached.setdefault(after, len(reached)))
                events.append(paid.setdefault(pays, len(paid)))
        all_moves.append(np.array(moves, np.int32).reshape(len(states), -1))
        all_events.append(np.array(events, np.int32).reshape(len(states), -1))
        states = reached
    time.hold(steps * _BYTES_A_STEP + len(paid) * _BYTES_AN_EVENT)
    return CompiledRule(automaton.token, alphabets, all_moves, all_events, _Pays(paid))
