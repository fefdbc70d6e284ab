"""Turning a rule into tables, by following its automaton through every state that it can reach."""

from collections import Counter
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import prod
from typing import Any

import numpy as np

from luckyqt.engine.paytable import Paytable
from luckyqt.engine.rules import Automaton, LineRule, Rule, by_count, has_fast_form
from luckyqt.engine.wins import line_pays
from luckyqt.odds import budget
from luckyqt.odds.solvers.automata.tables import Array, Tables, minimised, numbered, whole_type

# A spin's value is one whole number: its win, shifted left, plus the free spins it awards.
AWARD_BITS = 10
AWARD_MASK = 2**AWARD_BITS - 1

Paid = tuple[tuple[str, int], ...]
Weighting = tuple[tuple[int, ...], ...]
"""The weight of each token, for each reel."""
_Edges = tuple[Array, Array, Array, Array]


class _Pays:
    """What each event pays, a pay to a row. As tuples, a million of them would fill the memory."""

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
    shift: int

    def tokens(self, reel: int, inputs: Sequence[Any]) -> Array:
        return np.array([self.alphabets[reel][self.token(item)] for item in inputs])

    @cached_property
    def tables(self) -> Tables:
        dtype = whole_type((self.pays.max_pay << self.shift) * len(self.moves))
        values: Array = np.zeros(self.pays.event_count, dtype)
        np.add.at(values, self.pays.events, self.pays.credits.astype(dtype) << self.shift)
        return minimised(Tables(self.moves, [values[events] for events in self.events]))

    def tallies(self, weightings: Iterable[Weighting]) -> Iterator[Counter[tuple[str, int]]]:
        """The weight with which each named pay comes up, for each of `weightings`."""
        edges = [*map(_edges, self.moves, self.events)]
        return (self._tally(edges, weights) for weights in weightings)

    def _tally(self, edges: Sequence[_Edges], weights: Weighting) -> Counter[tuple[str, int]]:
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


def rule_readers(
    rule: Rule, paytable: Paytable, inputs: Sequence[Sequence[Any]], deadline: budget.Deadline
) -> list[CompiledRule] | None:
    """`inputs` has each reel's symbols for a line rule, and its columns for a window rule.

    Returns None if the rule can only be asked one spin at a time.
    """
    try:
        automata = rule._automata(paytable) if has_fast_form(rule) else None
        if automata is None and isinstance(rule, LineRule):
            budget.require(prod(map(len, inputs)), budget.MAX_PYTHON_CALLS)
            automata = [_trying_every_line(rule, len(inputs))]
        if automata is None:
            return None
        return [_explored(automaton, inputs, AWARD_BITS, deadline) for automaton in automata]
    except budget.OverBudgetError:
        return None


def award_reader(paytable: Paytable, columns: Sequence[Sequence[Any]]) -> CompiledRule:
    """Counts the free-spin symbol. Without free spins it awards nothing."""
    free = paytable.free_spins

    def step(so_far: Any, count: int, reel: int) -> tuple[int, Paid]:
        total = (so_far or 0) + count
        is_over = free and reel == len(columns) - 1
        return total, (("", by_count(free.awards, total)),) if free and is_over else ()

    automaton = (lambda column: column.count(free and free.symbol), step)
    return _explored(automaton, columns, 0, budget.Deadline(budget.EXACT_SECONDS))


def _edges(moves: Array, events: Array) -> _Edges:
    """Most tokens of a state do the same. Pooling them saves arithmetic on huge numbers."""
    columns = (np.indices(moves.shape)[0].ravel(), moves.ravel(), events.ravel())
    edge_of_cell, cells = numbered((c, int(c.max()) + 1) for c in columns)
    return edge_of_cell, columns[0][cells], columns[1][cells], columns[2][cells]


def _trying_every_line(rule: LineRule, reels: int) -> Automaton:
    def step(start: tuple[str, ...], symbol: str, reel: int) -> tuple[Hashable, Paid]:
        if reel < reels - 1:
            return (*start, symbol), ()
        return None, tuple([pay[:2] for pay in line_pays(rule, (*start, symbol))])

    return str, step


def _explored(
    automaton: Automaton, inputs: Sequence[Sequence[Any]], shift: int, deadline: budget.Deadline
) -> CompiledRule:
    token, step = automaton
    alphabets = [
        {key: index for index, key in enumerate(dict.fromkeys(map(token, items)))}
        for items in inputs
    ]
    states: dict[Hashable, int] = {(): 0}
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
    return CompiledRule(token, alphabets, all_moves, all_events, _Pays(paid), shift)
