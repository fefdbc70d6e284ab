"""The bonus prizes of each feature, which it states nowhere and which are found by playing it."""

from collections.abc import Iterator
from contextlib import suppress
from random import Random

from luckyqt.engine.features import Bonus
from luckyqt.engine.paytable import Paytable, parts_of
from luckyqt.odds.budget import Budget, OverBudgetError
from luckyqt.odds.forcing.goals import Goal, stated_goals
from luckyqt.odds.forcing.search import Search

_REDRAWS = 60
_MAX_PRIZES_OF_A_WHEEL = 20


def all_goals(paytable: Paytable, *, time: Budget) -> list[Goal]:
    """The stated goals, with each feature's bonuses after it."""
    goals, features = [], range(len(paytable.rules), len(parts_of(paytable)))
    for goal in stated_goals(paytable):
        goals.append(goal)
        if goal.sort == "anything" and goal.part in features:
            share = time.part(time.seconds / len(features))
            goals += _bonuses(paytable, goal, share)
    return goals


def _bonuses(paytable: Paytable, feature: Goal, time: Budget) -> Iterator[Goal]:
    """Each prize of a wheel, and any other bonus that the feature does not always give."""
    plays: list[list[Bonus]] = []
    search = Search(paytable, feature, 1, Random(0), time)
    with suppress(OverBudgetError, StopIteration):
        found = next(search.finds())
        for trial in filter(None, (search.redrawn(found) for _ in range(_REDRAWS))):
            effects = [step.effect for step in trial.spin.steps if feature.part in step.by]
            plays.append([effect for effect in effects if isinstance(effect, Bonus)])
    for name, wheel in {bonus.name: bonus.wheel for play in plays for bonus in play}.items():
        for credits in _some_of(sorted({*wheel}, reverse=True)):
            yield Goal(name, "bonus", feature.part, name, credits, credits=credits)
        if not (wheel or all(name in (bonus.name for bonus in play) for play in plays)):
            yield Goal(name, "bonus", feature.part, name)


def _some_of(prizes: list[int]) -> list[int]:
    """Of a very large wheel, its best and its worst."""
    half = _MAX_PRIZES_OF_A_WHEEL // 2
    return prizes[:half] + prizes[half:][-half:]
