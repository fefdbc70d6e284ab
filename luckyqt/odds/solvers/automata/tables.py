"""Automata as NumPy tables, one pair for each reel, and the algebra on them.

States and tokens are numbered afresh on each reel, so a table has a row for each state before its
reel and a column for each token on it.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import prod

import numpy as np

from luckyqt.odds import budget
from luckyqt.odds.arrays import Array, number_distinct_rows, whole_type
from luckyqt.odds.budget import Budget

_BLOCK_CELLS = 1_000_000
_PYTHON_INTEGER_CELLS = 5
"""One of Python's integers takes about the memory of this many of NumPy's."""


@dataclass(frozen=True)
class AutomatonTables:
    """In `state`, `token` on `reel` adds `pays[reel][state, token]` and leads to
    `moves[reel][state, token]`. The first state is 0."""

    moves: Sequence[Array]
    pays: Sequence[Array]

    @cached_property
    def largest(self) -> int:
        """No total is above this."""
        return sum(int(pays.max()) for pays in self.pays)

    def run(self, tokens: Sequence[Array]) -> Array:
        """The total of each spin. `tokens` has an array of all the spins for each reel."""
        cell = tokens[0]
        total: Array = self.pays[0].take(
            cell, mode="clip"
        )  # The quickest mode. No cell is outside.
        for reel in range(1, len(tokens)):
            cell = self._row_starts[reel - 1].take(cell, mode="clip") + tokens[reel]
            total += self.pays[reel].take(cell, mode="clip")
        return total

    @cached_property
    def _row_starts(self) -> list[Array]:
        return [
            moves * after.shape[1] for moves, after in zip(self.moves, self.moves[1:], strict=False)
        ]


Track = tuple[AutomatonTables, Sequence[Array]]
"""An automaton at work on a payline or the window, with its token for each view of each reel."""


def minimised(tables: AutomatonTables) -> AutomatonTables:
    """Merge states with the same future, paying everything as early as it is certain.

    It works back from the last reel. What a state is sure to pay, the least of its row, is moved
    to the steps that lead into it. States that differed only by that amount then have equal rows,
    and become one. `merged` is the new number of each state after the reel in hand.
    """
    moves, pays = list(tables.moves), list(tables.pays)
    merged = np.zeros(int(moves[-1].max()) + 1, np.int32)
    certain: Array = np.zeros(len(merged), pays[-1].dtype)
    for reel in reversed(range(len(moves))):
        pay, move = pays[reel] + certain[moves[reel]], merged[moves[reel]]
        if reel:
            certain = pay.min(axis=1)
            pay = pay - certain[:, None]
        amounts, ranks = np.unique(pay, return_inverse=True)
        ranks = ranks.reshape(pay.shape)
        merged, kept = number_distinct_rows((c, int(c.max()) + 1) for c in (*ranks.T, *move.T))
        # Taken from `amounts`, equal Python integers are one object in memory.
        moves[reel], pays[reel] = move[kept], amounts[ranks[kept]]
    return AutomatonTables(moves, pays)


def combined(tracks: Sequence[Track], max_cells: int, time: Budget) -> AutomatonTables:
    """One automaton that runs all `tracks`, each through its own tokens, and adds their pays.

    Its state is a state of each track, but only the combinations that some spin reaches are made.
    On each reel, every (joint state, token) is stepped through every track; the distinct results
    are numbered; and `states` keeps, for each track, its own state in each of those.
    """
    dtype = whole_type(sum(tables.largest for tables, _ in tracks))
    widths = [len(tokens) for tokens in tracks[0][1]]
    max_cells //= _PYTHON_INTEGER_CELLS if dtype is object else 1
    states: list[Array] = [np.zeros(1, np.int32) for _ in tracks]
    all_moves, all_pays = [], []
    for reel, width in enumerate(widths):
        shape = (len(states[0]), width)
        max_cells -= prod(shape)
        budget.require(0, max_cells)
        time.check()
        running = list(zip(tracks, states, strict=True))
        if reel == len(widths) - 1:
            all_moves.append(np.zeros(shape, np.int32))
        else:
            columns = (
                (entries(own.moves[reel], state, tokens[reel]).ravel(), len(own.moves[reel + 1]))
                for (own, tokens), state in running
            )
            maximum = min(max_cells // widths[reel + 1], budget.MAX_STATES // len(tracks))
            moves, examples = number_distinct_rows(columns, maximum)
            all_moves.append(moves.reshape(shape))
            before, token = np.divmod(examples, width)
            states = [
                own.moves[reel][state[before], tokens[reel][token]]
                for (own, tokens), state in running
            ]
        pays: Array = np.zeros(shape, dtype)
        for (own, tokens), state in running:
            if own.pays[reel].any():
                pays += entries(own.pays[reel], state, tokens[reel]).astype(dtype, copy=False)
        all_pays.append(pays)
    return AutomatonTables(all_moves, all_pays)


def distribution(tables: AutomatonTables, weights: Sequence[Array], time: Budget) -> dict[int, int]:
    """The weight of each total. It carries (state, total so far) from reel to reel.

    `mass` is the weight of all the ways to reach each pair. A reel multiplies the pairs by its
    tokens, in blocks that fit the memory, and equal pairs are then pooled again.
    """
    dtype = whole_type(prod(sum(map(int, weight)) for weight in weights))
    state: Array = np.zeros(1, np.int32)
    total: Array = np.zeros(1, tables.pays[0].dtype)
    mass: Array = np.ones(1, dtype)
    maximum = (
        budget.MAX_CELLS // 2 // (_PYTHON_INTEGER_CELLS if object in (dtype, total.dtype) else 1)
    )
    for moves, pays, weight in zip(tables.moves, tables.pays, weights, strict=True):
        blocks: list[tuple[Array, Array, Array]] = []
        rows = max(1, min(maximum // 2, _BLOCK_CELLS) // len(weight))
        for start in range(0, len(state), rows):
            time.check()
            block = slice(start, start + rows)
            blocks.append(
                _pooled(
                    moves[state[block]].ravel(),
                    (total[block, None] + pays[state[block]]).ravel(),
                    (mass[block, None] * weight.astype(dtype)).ravel(),
                )
            )
            budget.require(sum(len(own[0]) for own in blocks), maximum)
        state, total, mass = _pooled(*map(np.concatenate, zip(*blocks, strict=True)))
    return dict(zip(total.tolist(), mass.tolist(), strict=True))


def entries(table: Array, states: Array, tokens: Array) -> Array:
    """`table[state, token]` for every pair, narrowing by the cheaper side first."""
    if len(table) <= len(states):
        return table.take(tokens, axis=1).take(states, axis=0)
    return table.take(states, axis=0).take(tokens, axis=1)


def _pooled(state: Array, total: Array, mass: Array) -> tuple[Array, Array, Array]:
    """Add up the masses of equal (state, total) pairs."""
    span = int(total.max()) + 1
    key: Array = state.astype(whole_type(span * (int(state.max()) + 1))) * span + total
    if (size := int(key.max()) + 1) < 8 * len(key) and object not in (key.dtype, mass.dtype):
        sums = np.zeros(size, mass.dtype)  # Quicker than sorting.
        np.add.at(sums, key, mass)
        key = np.flatnonzero(sums)
        return (key // span).astype(state.dtype), (key % span).astype(total.dtype), sums[key]
    order = np.argsort(key)
    key = key[order]
    starts = np.flatnonzero(np.concatenate([[True], key[1:] != key[:-1]]))
    return state[order[starts]], total[order[starts]], np.add.reduceat(mass[order], starts)
