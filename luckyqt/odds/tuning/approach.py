"""Getting near the targets: plan some moves by the slopes, measure, and keep them if they help."""

from collections.abc import Sequence

import numpy as np

from luckyqt.odds.arrays import Array
from luckyqt.odds.tuning.gauge import Measure
from luckyqt.odds.tuning.levers import Amounts, Lever, Move, added
from luckyqt.odds.tuning.targets import Targets
from luckyqt.odds.tuning.trials import Trials

_NEAR = 0.005
"""Of an exact return. The last moves are left to `finish`."""
_LONGEST_STEP, _SURVEY_EVERY = 0.6, 0.25
_LEAST_GAIN, _DOUBT = 1e-4, 0.03
_USELESS = 100.0
"""The effect given to a move that makes no paytable."""
_MOST_STEPS, _PATIENCE, _PROGRESS = 150, 10, 0.97
"""It is stuck after so many steps that together leave more than that share of the distance."""
_SECOND_EFFORT = 8
_MOVES_PAIRED = 150


def approach(trials: Trials, amounts: Amounts, at: Measure) -> tuple[Amounts, Measure]:
    """It ends when near, or when nothing helps."""
    targets, reach, effort, travelled = trials.targets, _LONGEST_STEP, 1, 0.0
    surprises, distances = dict[Amounts, Array](), list[float]()
    for _ in range(_MOST_STEPS):
        if targets.are_met(at.figures, at.tolerance):
            break
        moves = [
            move._replace(effect=move.effect + surprises.get(move.amounts, 0))
            for move in trials.moves(amounts)
        ]
        plan = _plan(moves, targets, at.figures, reach, max(_NEAR / 4, at.tolerance / 2))
        if trials.gauge.is_exact and len(plan) <= 2 and targets.are_met(at.figures, _NEAR):
            break
        distances.append(distance := float(targets.distance(at.figures)))
        if not plan or _is_stuck(distances):
            if effort > 1 or trials.is_probing:
                break
            effort, surprises, distances, reach = _SECOND_EFFORT, {}, [], _LONGEST_STEP / 4
            trials.survey(amounts, effort)  # The sample may have misled.
            continue
        tried = added(amounts, *(move.amounts for move in plan))
        found, length = trials.measure(tried), sum(float(_length(targets, m.effect)) for m in plan)
        if found and targets.distance(found.figures) < distance + at.margin - _LEAST_GAIN / 2:
            amounts, at, reach = tried, found, min(_LONGEST_STEP, 2 * reach)
            if (travelled := travelled + length) > _SURVEY_EVERY:
                trials.survey(amounts, effort)
                travelled = 0
        elif len(plan) > 2:
            reach = length / 2
        else:
            for move in plan:  # Each is measured alone, to learn which was not as foretold.
                alone = trials.measure(added(amounts, move.amounts))
                effect = alone.figures - at.figures if alone else np.full(4, _USELESS)
                surprises[move.amounts] = surprises.get(move.amounts, 0) + effect - move.effect
    return amounts, at


def _is_stuck(distances: Sequence[float]) -> bool:
    return len(distances) > _PATIENCE and distances[-1] > _PROGRESS * distances[-1 - _PATIENCE]


def _plan(
    moves: Sequence[Move], targets: Targets, figures: Array, reach: float, near: float
) -> list[Move]:
    """Again and again, the move or the pair that gains most for its cost.

    A pair can shift one figure and leave the others. Only the first choice may pass `reach`.
    """
    if not moves:
        return []
    choices = _choices(moves, targets)
    effects = np.array([*(m.effect for m in moves), np.zeros(4)])
    costs = np.array([*(m.cost for m in moves), 0])[choices].sum(axis=0)
    numbers = dict[Lever, int]()  # From 1, as 0 is for no move.
    of_moves = [numbers.setdefault(own, len(numbers) + 1) for m in moves for own, _ in m.amounts]
    levers = np.array([*of_moves, 0])[choices]
    lengths, effects = _length(targets, effects)[choices].sum(axis=0), effects[choices].sum(axis=0)
    is_open, plan = levers[0] != levers[1], list[Move]()
    while not (plan and targets.are_met(figures, near)):
        gains = targets.distance(figures) - targets.distance(figures + effects)
        # Large effects that cancel out leave mostly the error of their slopes.
        gains -= _DOUBT * lengths
        is_useful = is_open & (gains > _LEAST_GAIN) & ((lengths <= reach) | (not plan))
        if not is_useful.any():
            break
        best = int(np.argmax(is_useful * gains / costs))
        plan += [moves[number] for number in choices[:, best] if number < len(moves)]
        figures, reach = figures + effects[best], reach - lengths[best]
        is_open &= ~np.isin(levers, [own for own in levers[:, best] if own]).any(axis=0)
    return plan


def _choices(moves: Sequence[Move], targets: Targets) -> Array:
    """Columns of two places in `moves`. One past the last is no move."""
    alone = np.array([np.arange(len(moves)), np.full(len(moves), len(moves))])
    if targets.aimed_at.sum() == 1:
        return alone
    strengths = [float(_length(targets, move.effect)) / move.cost for move in moves]
    ranked = np.argsort(strengths, kind="stable")
    some = ranked[np.unique(np.linspace(0, len(moves) - 1, _MOVES_PAIRED).astype(int))]
    return np.hstack([alone, some[np.array(np.triu_indices(len(some), 1))]])


def _length(targets: Targets, effects: Array) -> Array:
    length: Array = np.linalg.norm(effects * targets.aimed_at, axis=-1)
    return length
