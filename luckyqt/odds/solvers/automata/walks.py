"""All the automata side by side, but only along the spins that matter to one figure."""

from collections import Counter
from collections.abc import Callable, Sequence
from math import prod

import numpy as np

from luckyqt.odds import budget
from luckyqt.odds.arrays import Array, distinct_rows, whole_type
from luckyqt.odds.budget import Budget
from luckyqt.odds.solvers.automata.compiled_rule import ONE_CREDIT
from luckyqt.odds.solvers.automata.tables import AutomatonTables, Track, entries

_BEAM = 100
_Keep = Callable[[int, Sequence[Array], Array], Array]
"""From a reel, each track's states before it, and the totals by state and view: which go on."""


def blank_weights(
    tracks: Sequence[Track], context: Track, weights: Sequence[Array], time: Budget
) -> Counter[int]:
    """The weight of the spins that win nothing, by what `context` pays.

    Most paylines are lost or won by the third reel, so few of these differ.
    """
    return _walk(
        [*tracks, context], weights, lambda reel, states, totals: totals < ONE_CREDIT, time
    )


def top_win(tracks: Sequence[Track], weights: Sequence[Array], time: Budget) -> tuple[int, int]:
    """The most credits, and their weight.

    A first walk follows the most hopeful spins. The second, all that could still match its best.
    """
    hopes = {id(tables): _most_from_each_step(tables) for tables, _ in tracks}

    def at_most(reel: int, states: Sequence[Array], totals: Array) -> Array:
        for (tables, tokens), state in zip(tracks, states, strict=True):
            totals = totals + entries(hopes[id(tables)][reel], state, tokens[reel])
        return totals

    def most_hopeful(reel: int, states: Sequence[Array], totals: Array) -> Array:
        is_kept = np.zeros(totals.shape, bool)
        is_kept.flat[at_most(reel, states, totals).argsort(axis=None)[-_BEAM:]] = True
        return is_kept

    best = max(_walk(tracks, weights, most_hopeful, time))
    found = _walk(tracks, weights, lambda *step: at_most(*step) >= best, time)
    return max(found) // ONE_CREDIT, found[max(found)]


def _most_from_each_step(tables: AutomatonTables) -> list[Array]:
    """For each reel, state and token, the most that the later reels can add."""
    ahead: list[Array] = []
    most: Array = np.zeros(1, tables.pays[-1].dtype)
    for moves, pays in zip(tables.moves[::-1], tables.pays[::-1], strict=True):
        ahead.insert(0, most[moves])
        most = (pays + ahead[0]).max(axis=1)
    return ahead


def _walk(
    tracks: Sequence[Track], weights: Sequence[Array], keep: _Keep, time: Budget
) -> Counter[int]:
    """The weight of each total, of the spins that are kept on every reel."""
    states: list[Array] = [np.zeros(1, np.int32) for _ in tracks]
    total: Array = np.zeros(1, whole_type(sum(tables.largest for tables, _ in tracks)))
    mass: Array = np.ones(1, whole_type(prod(int(own.sum()) for own in weights)))
    for reel, own in enumerate(weights):
        time.check()
        budget.require(
            len(total) * len(own), budget.MAX_CELLS // (8 if total.dtype == object else 2)
        )
        totals = np.repeat(total[:, None], len(own), axis=1)
        for (tables, tokens), state in zip(tracks, states, strict=True):
            if tables.pays[reel].any():
                totals += entries(tables.pays[reel], state, tokens[reel]).astype(
                    total.dtype, copy=False
                )
        before, view = np.nonzero(keep(reel, states, totals))
        budget.require(len(view) * len(tracks), budget.MAX_STATES)
        states = [
            tables.moves[reel][state[before], tokens[reel][view]]
            for (tables, tokens), state in zip(tracks, states, strict=True)
        ]
        numbers, examples = distinct_rows([totals[before, view], *filter(np.any, states)])
        flow, mass = (
            mass[before] * own[view].astype(mass.dtype),
            np.zeros(len(examples), mass.dtype),
        )
        np.add.at(mass, numbers, flow)
        total, states = totals[before, view][examples], [state[examples] for state in states]
    return Counter(dict(zip(total.tolist(), mass.tolist(), strict=True)))
