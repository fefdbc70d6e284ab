"""The mean and the mean square of a spin's credits, with no automaton for all the paylines.

The square of a sum is the sum of the products of pairs, and each pair needs only two automata. As
a matrix for each token, with one more state that collects the pays, an automaton's total is a
product of matrices. Sums of those can share their work: pairs that start alike share the first
half, and those that end alike are added up before the second.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import combinations_with_replacement
from typing import Any, NamedTuple

import numpy as np

from luckyqt.odds import budget
from luckyqt.odds.arrays import Array
from luckyqt.odds.budget import Budget
from luckyqt.odds.solvers.automata.compiled_rule import ONE_CREDIT
from luckyqt.odds.solvers.automata.contexts import Contexts
from luckyqt.odds.solvers.automata.tables import AutomatonTables, Track
from luckyqt.odds.solvers.automata.views import Case

_PRODUCTS_A_SECOND = 3e9


class _Step(NamedTuple):
    """One reel of a pair. Matrices are by token, state and next state."""

    one: Array
    other: Array
    weights: Array
    """By the token of the context, of `one`, and of `other`."""


class PairSums:
    """Each method gives a total weight for each context. With `exact`, in whole numbers."""

    def __init__(self, contexts: Contexts, case: Case, time: Budget, exact: bool = False) -> None:
        self._contexts, self._case, self._time = contexts, case, time
        self._dtype: Any = object if exact else float
        self._matrices: dict[tuple[int, int], Array] = {}
        self._numbers: dict[Any, int] = {}
        self._steps: list[_Step] = []

    def means(self, tracks: Sequence[Track]) -> Array:
        return self._total(((track, None), 1) for track in tracks)

    def squares(self, tracks: Sequence[Track]) -> Array:
        pairs = combinations_with_replacement(tracks, 2)
        return self._total(((one, other), 1 if one is other else 2) for one, other in pairs)

    def _total(self, pairs: Iterable[tuple[tuple[Track | None, Track | None], int]]) -> Array:
        reels, paths = len(self._case.views), Counter[tuple[int, ...]]()
        for pair, times in pairs:
            paths[tuple(self._step_number(reel, *pair) for reel in range(reels))] += times
        half = reels // 2
        self._require_room(paths, half)

        @cache
        def after(start: tuple[int, ...]) -> Array:
            if not start:
                return np.array([[[1, 0], [0, 0]]], self._dtype)
            return self._advanced(after(start[:-1]), len(start) - 1, start[-1])

        ahead = defaultdict[tuple[int, ...], Any](int)
        for path, times in paths.items():
            ahead[path[half:]] += times * after(path[:half])
        for reel in range(half, reels):
            before, ahead = ahead, defaultdict(int)
            for rest, sums in before.items():
                ahead[rest[1:]] += self._advanced(sums, reel, rest[0])
        totals: Array = ahead[()][:, -1, -1] if paths else np.zeros(len(self._contexts.all), int)
        return totals * self._case.times

    def _require_room(self, paths: Iterable[tuple[int, ...]], half: int) -> None:
        products = 0
        for reel, moves in enumerate(self._contexts.moves):
            shared = {path[: reel + 1] if reel < half else path[reel:] for path in paths}
            steps = [self._steps[own[-1 if reel < half else 0]] for own in shared]
            cells = [len(moves) * step.one.shape[1] * step.other.shape[1] for step in steps]
            budget.require(sum(cells), 2 * budget.MAX_CELLS)
            for step, size in zip(steps, cells, strict=True):
                budget.require(size * max(step.weights.shape), 2 * budget.MAX_CELLS)
                products += size * len(step.one) * (step.one.shape[2] + step.other.shape[2])
        budget.require(products, _PRODUCTS_A_SECOND * self._time.left)

    def _advanced(self, sums: Array, reel: int, number: int) -> Array:
        """`sums` is by the state of the context, of one automaton, and of the other."""
        self._time.check()
        one, other, weights = self._steps[number]
        moves, sums = self._contexts.moves, sums[:, : one.shape[1], : other.shape[1]]
        states = len(moves[reel + 1]) if reel + 1 < len(moves) else len(self._contexts.all)
        after: Array = np.zeros((states, one.shape[2], other.shape[2]), self._dtype)
        moved = np.tensordot(sums, one, (1, 1)).transpose(0, 3, 2, 1)
        moved = moved.reshape(len(sums) * one.shape[2], -1)
        for token in np.flatnonzero(weights.any(axis=(1, 2))):
            others = np.tensordot(weights[token], other, 1).reshape(-1, other.shape[2])
            np.add.at(
                after, moves[reel][:, token], np.dot(moved, others).reshape(-1, *after.shape[1:])
            )
        return after

    def _step_number(self, reel: int, *pair: Track | None) -> int:
        """Steps that are alike have one number, though they are on other rows."""
        by_identity = (reel, *[track and (id(track[0]), id(track[1][reel])) for track in pair])
        if by_identity not in self._numbers:
            views, context = self._case.views[reel], self._contexts
            matrices = [self._matrices_of(track and track[0], reel) for track in pair]
            tokens: list[Any] = [track[1][reel][views] if track else 0 for track in pair]
            shape = (context.moves[reel].shape[1], *map(len, matrices))
            weights = np.zeros(shape, np.int64)
            np.add.at(weights, (context.tokens[reel][views], *tokens), self._case.weights[reel])
            by_value = (reel, *map(id, matrices), weights.tobytes())
            if by_value not in self._numbers:
                self._numbers[by_value] = len(self._steps)
                self._steps.append(_Step(matrices[0], matrices[1], weights.astype(self._dtype)))
            self._numbers[by_identity] = self._numbers[by_value]
        return self._numbers[by_identity]

    def _matrices_of(self, tables: AutomatonTables | None, reel: int) -> Array:
        """With no tables, those of a total that is always 1."""
        if (key := (id(tables), reel)) not in self._matrices:
            matrices: Array = np.ones((1, 1, 1), self._dtype)
            if tables:
                moves = tables.moves[reel]
                shape = (moves.shape[1], len(moves) + 1, int(moves.max()) + 2)
                held = sum(own.size for own in self._matrices.values())
                budget.require(held + shape[0] * shape[1] * shape[2], budget.MAX_CELLS)
                matrices, (states, tokens) = np.zeros(shape, self._dtype), np.indices(moves.shape)
                matrices[tokens, states, moves], matrices[:, -1, -1] = 1, 1
                matrices[:, :-1, -1] = (tables.pays[reel] // ONE_CREDIT).T.astype(self._dtype)
            self._matrices[key] = matrices
        return self._matrices[key]
