"""The whole search, which disturbs the design as little as it can.

It tries the base strips before the free ones, and holds the bonus frequency before it lets go.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from luckyqt.engine.errors import LuckyQtError
from luckyqt.engine.paytable import Paytable
from luckyqt.engine.reel import has_uneven_weights
from luckyqt.language import tr
from luckyqt.odds.arrays import Array
from luckyqt.odds.budget import Budget, OverBudgetError
from luckyqt.odds.figures import Headline
from luckyqt.odds.tuning.approach import approach
from luckyqt.odds.tuning.by_strips import ByStrips
from luckyqt.odds.tuning.by_weights import ByWeights
from luckyqt.odds.tuning.finish import finish
from luckyqt.odds.tuning.gauge import Gauge
from luckyqt.odds.tuning.levers import Amounts, Edit, Levers, Which
from luckyqt.odds.tuning.targets import TRIGGER, Targets
from luckyqt.odds.tuning.trials import Trials

By = Literal["weights", "strips"]

BONUS_HELD_WITHIN = 0.05
_LEVERS: dict[By, type[Levers]] = {"weights": ByWeights, "strips": ByStrips}
_WORTH_FINISHING, _WORTH_FINER_STEPS = 0.2, 0.05
"""Distances."""


@dataclass(frozen=True)
class Request:
    targets: Targets
    by: By = "weights"
    which: Which | None = None
    """None leaves it to the search."""


@dataclass(frozen=True)
class Found:
    paytable: Paytable
    edits: list[Edit]
    scale: int
    """How many times as heavy or as long the strips were made first."""
    let_bonus_go: bool
    estimates: Headline | None
    """If it was tuned by sampling, those of the last sample."""


class TargetMissedError(Exception):
    def __init__(self, nearest: Array | None, timed_out: bool) -> None:
        self.nearest = None if nearest is None else np.exp(nearest)
        self.timed_out = timed_out


def search(paytable: Paytable, request: Request, time: Budget) -> Found:
    """Raises `TargetMissedError`."""
    targets, levers = request.targets, _LEVERS[request.by]
    if paytable.result_patterns:
        raise LuckyQtError(tr("A machine with result_patterns cannot be tuned."))
    if not paytable.free_spins and (targets.bonus_every or request.which == "free"):
        raise LuckyQtError(tr("This machine has no free spins to tune."))
    kept = {"base": paytable.free_spins and paytable.free_spins.reels, "free": paytable.reels}
    if request.by == "strips" and any(map(has_uneven_weights, kept.get(request.which or "") or ())):
        raise LuckyQtError(
            tr("The other strips have weights, which would have to become stops. Tune both.")
        )
    gauge, history = Gauge(paytable, targets, time), list[Trials]()
    time = time.apart(time.left)  # So that all the samples share their tables.
    try:
        for aims, which in _attempts(paytable, targets, request.which, gauge):
            before = np.inf
            for scale in levers.SCALES:
                history.append(Trials(levers(paytable, which, scale), aims, gauge, time))
                amounts, distance = _run(history[-1])
                if amounts is not None:
                    return _found(history[-1], amounts)
                if distance > max(_WORTH_FINER_STEPS, 0.8 * before):
                    break
                before = distance
    except OverBudgetError:
        if history and (amounts := _near_enough(history[-1])) is not None:
            return _found(history[-1], amounts)
        raise TargetMissedError(_nearest(history, targets), timed_out=True) from None
    raise TargetMissedError(_nearest(history, targets), timed_out=False)


def _attempts(
    paytable: Paytable, targets: Targets, which: Which | None, gauge: Gauge
) -> Iterator[tuple[Targets, Which]]:
    held, free_spins = targets, paytable.free_spins
    if free_spins and not targets.bonus_every:
        every = float(np.exp(-gauge.measure(paytable).figures[TRIGGER]))
        ends = every / (1 + BONUS_HELD_WITHIN), every * (1 + BONUS_HELD_WITHIN)
        held = replace(targets, bonus_every=ends)
    yield held, which or "base"
    if not which and free_spins and free_spins.reels:
        yield held, "both"
    if held != targets:
        yield targets, which or "both"


def _run(trials: Trials) -> tuple[Amounts | None, float]:
    """The amounts that meet the targets if any were found, and how near the approach came."""
    amounts: Amounts = frozenset()
    while at := trials.measure(amounts):
        amounts, at = approach(trials, amounts, at)
        distance = float(trials.targets.distance(at.figures))
        if distance < _WORTH_FINISHING and trials.gauge.sharpen():
            trials.measured.clear()
        elif not trials.gauge.is_exact:
            return (amounts if trials.targets.are_met(at.figures, at.margin) else None), distance
        else:
            return (finish(trials, amounts, at) if distance < _WORTH_FINISHING else None), distance
    return None, np.inf


def _near_enough(trials: Trials) -> Amounts | None:
    """The nearest design whose sample has the target in its interval."""
    misses = {
        amounts: abs(float(trials.targets.miss(at.figures)))
        for amounts, at in trials.measured.items()
        if at and at.estimates and trials.targets.are_met(at.figures, at.margin)
    }
    return min(misses, key=misses.__getitem__, default=None)


def _found(trials: Trials, amounts: Amounts) -> Found:
    levers, last = trials.levers, trials.measured[amounts]
    assert last
    let_go = bool(levers.paytable.free_spins and not trials.targets.bonus_every)
    return Found(
        levers.design(amounts), levers.edits(amounts), levers.scale, let_go, last.estimates
    )


def _nearest(history: list[Trials], targets: Targets) -> Array | None:
    measures = (found for trials in history for found in trials.measured.values())
    tried = (found.figures for found in measures if found and not found.is_partly_foretold)
    return min(tried, key=lambda figures: float(targets.distance(figures)), default=None)
