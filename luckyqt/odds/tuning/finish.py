"""Landing on the return: among sums of up to three moves, some come very close to any gap.

A move's effect is at first only foretold. It is measured when it looks useful, and a sum is
measured when all of its moves are. A sum that misses becomes a term, which others can correct.
"""

from statistics import median
from typing import NamedTuple

import numpy as np

from luckyqt.odds.arrays import Array
from luckyqt.odds.tuning.gauge import Measure
from luckyqt.odds.tuning.levers import Amounts, added
from luckyqt.odds.tuning.targets import RETURN, TOLERANCE
from luckyqt.odds.tuning.trials import Trials

_ATTEMPTS, _MOST_TRIES, _MOST_MOVES = 5, 80, 100
_LEAST_CHANCE, _ENOUGH_KNOWN = 0.005, 20
"""With no sum as likely as that to land, moves are measured until so many are known."""
_WORTH_ANOTHER_ATTEMPT = 20 * TOLERANCE
_LEAST_SIZE = 0.002
_DOUBT_OF_A_GUESS, _LEAST_DOUBT_OF_A_GUESS = 0.05, 5 * TOLERANCE
_FOR_COST, _FOR_LEAVING_A_RANGE = 0.15, 1_000


class _Term(NamedTuple):
    amounts: Amounts
    cost: float
    effect: Array
    size: float
    """Two terms disturb each other's effects by about the product of their sizes."""
    is_guess: bool


def finish(trials: Trials, start: Amounts, at: Measure) -> Amounts | None:
    """Each attempt starts from the nearest design so far that no other has started from."""
    targets, used = trials.targets, set[Amounts]()
    for _ in range(_ATTEMPTS):
        if (found := _attempt(trials, start, at)) is not None:
            return found
        used.add(start)
        close = [
            (own, at)
            for own, at in trials.measured.items()
            if at and own not in used and targets.are_met(at.figures, _WORTH_ANOTHER_ATTEMPT)
        ]
        if not close:
            break
        start, at = min(close, key=lambda other: abs(float(targets.miss(other[1].figures))))
    return None


def _attempt(trials: Trials, start: Amounts, at: Measure) -> Amounts | None:
    targets = trials.targets
    if targets.are_met(at.figures):
        return start
    pool = [_Term(frozenset(), 0, np.zeros(4), 0, False), *_guesses(trials, start, at)]
    surprises = [1.0]  # How many times the expected error each sum had. A cascade's are large.
    for _ in range(_MOST_TRIES):
        if not (terms := _best_sum(trials, start, at, pool, max(1, median(surprises)))):
            break
        terms = [term for term in terms if term.is_guess] or terms
        amounts, foretold = added(*(t.amounts for t in terms)), sum(t.effect for t in terms)
        pool = [term for term in pool if term.amounts != amounts]
        found = trials.measure(added(start, amounts), at.figures + foretold)
        if found and targets.are_met(found.figures):
            return added(start, amounts)
        if found and (effect := found.figures - at.figures)[RETURN]:
            cost, size = sum(t.cost for t in terms), sum(t.size for t in terms)
            if expected := float(_disturbance(np.array([t.size for t in terms]))) * (
                len(terms) > 1
            ):
                surprises.append(abs((effect - foretold)[RETURN]) / expected)
            size = max(size, abs(effect[RETURN]))
            pool.append(_Term(amounts, cost, effect, size, False))
    return None


def _guesses(trials: Trials, start: Amounts, at: Measure) -> list[_Term]:
    """Small moves disturb each other least, but they have to span the gap."""
    gap = float(trials.targets.distance(at.figures))
    terms = [
        _Term(
            move.amounts,
            move.cost,
            move.effect,
            _LEAST_SIZE + abs(move.effect[RETURN]),
            is_guess=True,
        )
        for move in trials.moves(start)
    ]
    return sorted(terms, key=lambda t: t.cost * (1 + abs(np.log(t.size / gap))))[:_MOST_MOVES]


def _best_sum(
    trials: Trials, start: Amounts, at: Measure, pool: list[_Term], surprise: float
) -> list[_Term]:
    targets = trials.targets
    costs, effects = np.array([t.cost for t in pool]), np.array([t.effect for t in pool])
    sizes, is_guess = np.array([t.size for t in pool]), np.array([t.is_guess for t in pool])
    gap = np.log(max(targets.rtp, TOLERANCE)) - at.figures[RETURN]
    sums = _near_sums(effects[:, RETURN], np.flatnonzero(~is_guess), gap)
    figures = at.figures + effects[sums].sum(axis=0)
    of_guesses = is_guess * (_LEAST_DOUBT_OF_A_GUESS + _DOUBT_OF_A_GUESS * sizes)
    of_sums = surprise * _disturbance(sizes[sums])
    doubt = TOLERANCE / 2 + of_guesses[sums[0]] + targets.rtp * of_sums
    # About the logarithm of one over the chance that a sum lands.
    unlikeness = (
        np.log(doubt / TOLERANCE)
        + (targets.miss(figures) / doubt) ** 2 / 2
        + _FOR_LEAVING_A_RANGE * targets.outside(figures)
    )
    hopeful = np.flatnonzero(unlikeness < -np.log(_LEAST_CHANCE))
    scores = unlikeness[hopeful] + _FOR_COST * costs[sums[:, hopeful]].sum(axis=0)
    for best in hopeful[scores.argsort(kind="stable")]:
        terms = [pool[number] for number in sums[:, best]]
        if terms[0].is_guess or added(start, *(t.amounts for t in terms)) not in trials.measured:
            return terms
    return [term for term in pool if term.is_guess][:1] if sum(~is_guess) < _ENOUGH_KNOWN else []


def _disturbance(sizes: Array) -> Array:
    """Of three terms."""
    products: Array = (sizes * np.roll(sizes, 1, axis=0)).sum(axis=0)
    return products


def _near_sums(effects: Array, known: Array, gap: float) -> Array:
    """Columns of three terms: any one, a known one, and a known one that about fills the gap."""
    known = known[effects[known].argsort(kind="stable")]
    first, second = (own.ravel() for own in np.meshgrid(np.arange(len(effects)), known))
    above = effects[known].searchsorted(gap - effects[first] - effects[second])
    thirds = [known[np.clip(above - back, 0, len(known) - 1)] for back in (0, 1)]
    return np.hstack([np.array([first, second, third]) for third in thirds])
