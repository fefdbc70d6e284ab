"""The search for a round that shows a goal: aimed guesses first, then climbs from such guesses."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, count
from random import Random
from typing import NamedTuple

from luckyqt.engine.chance import ForcedOutcomes
from luckyqt.engine.errors import LuckyQtError, OutcomeError, RuleError
from luckyqt.engine.features import Bonus
from luckyqt.engine.paytable import Paytable, during_of, jackpots_of
from luckyqt.engine.round import play_round
from luckyqt.language import tr
from luckyqt.odds.budget import Budget, OverBudgetError
from luckyqt.odds.forcing.aiming import Aim, Stops
from luckyqt.odds.forcing.goals import Goal, any_free_spins
from luckyqt.odds.forcing.trials import Plan, Trial, play_trial

_GUESSES = 60
_STEPS_WITHOUT_GAIN = 120
_STEPS_OF_TIDYING = 40
_MAX_WINDOWS_TRIED = 20_000
_SHARE_FOR_FREE_SPINS = 0.25
"""Of the time, to find a spin that starts them."""


class NotFoundError(LuckyQtError):
    """No round was found that shows the goal."""


class ForcedRound(NamedTuple):
    bet: int
    stops: tuple[Stops, ...]
    draws: tuple[int, ...]


def force(
    paytable: Paytable, goal: Goal, bet: int = 1, seed: int | None = None, *, time: Budget
) -> ForcedRound:
    """The bet is raised if the goal needs that. Once the goal has shown, the round is fair.

    Raises `NotFoundError`, or `RuleError` if a failing part may be why.
    """
    search = Search(paytable, goal, bet, Random(seed), time)
    with suppress(OverBudgetError):
        for found in search.finds():
            trial, outcomes = search.tidied(found), ForcedOutcomes(seed)
            outcomes.line_up([plan.stops for plan in trial.plans], trial.draws)
            round = play_round(paytable, trial.bet, outcomes, outcomes)
            if any(map(goal.is_shown_by, round.spins)):
                return ForcedRound(round.bet, tuple(s.stops for s in round.spins), round.draws)
        if not search.failure:
            raise NotFoundError(tr("“{win}” cannot come up on these reels.", win=goal.title))
    if search.failure:
        raise RuleError(tr("“{win}” was not found. {cause}", win=goal.title, cause=search.failure))
    raise NotFoundError(tr("“{win}” was not found. These reels may never show it.", win=goal.title))


class Search:
    def __init__(
        self, paytable: Paytable, goal: Goal, bet: int, random: Random, time: Budget
    ) -> None:
        self._paytable, self._goal, self._random, self._time = paytable, goal, random, time
        self._bet = max(bet, jackpots_of(paytable)[goal.name].min_bet if self._is_jackpot else 1)
        self._aims: dict[bool, Aim] = {}
        self._opening: tuple[Plan, ...] | None = None
        """A paid spin that starts free spins. Empty if none was found."""
        self._is_opening_unsure = False
        self.failure: LuckyQtError | None = None
        """The first error of a rule or a feature. The search goes on with other spins."""

    @property
    def _is_jackpot(self) -> bool:
        return self._goal.sort == "jackpot"

    def finds(self) -> Iterator[Trial]:
        """Ends only if every window has been tried. Otherwise it raises `OverBudgetError`."""
        for trial in filter(None, self._trials()):
            for other in filter(None, chain([trial], self._turns_of_the_wheel(trial))):
                if self._goal.is_shown_by(other.spin):
                    yield other

    def tidied(self, trial: Trial) -> Trial:
        """With as little else going on as a few changes can bring about."""
        aim = self._aims[trial.spin.free]
        with suppress(OverBudgetError):
            for _ in range(_STEPS_OF_TIDYING):
                plan = trial.plans[-1]
                other = self._play(aim, plan._replace(stops=aim.nudged(plan.stops)), trial.bet)
                if other and self._goal.is_shown_by(other.spin):
                    trial = min(trial, other, key=self._clutter)
        return trial

    def redrawn(self, trial: Trial) -> Trial | None:
        """The same stops with other draws."""
        return self._play(self._aims[trial.spin.free], self._plan(trial.spin.stops), trial.bet)

    def _clutter(self, trial: Trial) -> tuple[object, ...]:
        goal, spin = self._goal, trial.spin
        is_as_listed = any((w.name, w.credits) == (goal.name, goal.credits) for w in spin.wins)
        first = next(at for at, step in enumerate(spin.steps) if goal.is_shown_in(step))
        return spin.awarded > 0, not is_as_listed, first, len(spin.wins)

    def _turns_of_the_wheel(self, trial: Trial) -> Iterator[Trial | None]:
        """If it has spun a wheel with the goal on it: each place, and the likeliest first."""
        goal, aim = self._goal, self._aims[trial.spin.free]
        effects = (step.effect for step in trial.spin.steps if goal.part in step.by)
        wheel = next((e.wheel for e in effects if isinstance(e, Bonus) and e.name == goal.name), ())
        if goal.amount in wheel:
            for place in sorted(range(len(wheel)), key=lambda at: wheel[at] != goal.amount):
                yield self._play(
                    aim, trial.plans[-1]._replace(wheel=(len(wheel), place)), trial.bet
                )

    def _trials(self) -> Iterator[Trial | None]:
        for aim in self._each_aim():
            yield from self._guesses(aim, is_plain=True)
            yield from self._guesses(aim, is_plain=False)
        # With no features, the window alone decides what a spin shows.
        if not self._paytable.features:
            windows = [(aim, aim.every_window(_MAX_WINDOWS_TRIED)) for aim in self._each_aim()]
            for aim, every_window in windows:
                for stops in every_window or ():
                    yield self._play(aim, self._plan(stops), self._bet)
            if all(every_window for _, every_window in windows) and not self._is_opening_unsure:
                return
        for turn in count():
            self._time.check()
            for aim in self._each_aim():
                yield from self._guesses(aim, is_plain=False)
                # A feature may act only at the highest bet.
                bet = max(self._bet, self._paytable.max_bet) if turn % 4 == 3 else self._bet
                yield from self._climb(aim, bet)

    def _each_aim(self) -> Iterator[Aim]:
        paytable, goal = self._paytable, self._goal
        only = {"free spins": "paid", "retrigger": "free"}.get(goal.sort)
        if goal.part is not None:
            only = during_of(paytable, goal.part)
        for free in (False, True):
            if only != ("paid" if free else "free") and (not free or self._finds_an_opening()):
                if free not in self._aims:
                    self._aims[free] = Aim(paytable, goal, free, self._random)
                yield self._aims[free]

    def _finds_an_opening(self) -> bool:
        if self._opening is None and self._paytable.free_spins:
            self._opening = ()
            time = self._time.part(_SHARE_FOR_FREE_SPINS * self._time.seconds)
            goal = any_free_spins(self._paytable)
            search = Search(self._paytable, goal, self._bet, self._random, time)
            try:
                if found := next(search.finds(), None):
                    self._opening = search.tidied(found).plans
            except OverBudgetError:
                self._is_opening_unsure = True
        return bool(self._opening)

    def _guesses(self, aim: Aim, is_plain: bool) -> Iterator[Trial | None]:
        for _ in range(_GUESSES):
            yield self._play(aim, self._plan(aim.guess(is_plain)), self._bet)

    def _climb(self, aim: Aim, bet: int) -> Iterator[Trial | None]:
        plan, best, idle_steps = self._plan(aim.guess(is_plain=False)), float("-inf"), 0
        while (idle_steps := idle_steps + 1) < _STEPS_WITHOUT_GAIN:
            other = plan._replace(stops=aim.nudged(plan.stops))
            if self._paytable.features and self._random.random() < 0.2:
                other = self._plan(plan.stops)
            yield (trial := self._play(aim, other, bet))
            if trial and (nearness := aim.nearness(trial.spin)) >= best:
                plan, best, idle_steps = other, nearness, 0 if nearness > best else idle_steps

    def _plan(self, stops: Stops) -> Plan:
        return Plan(stops, self._random.getrandbits(32), self._random.choice((0, 0.2, 1, 1)))

    def _play(self, aim: Aim, plan: Plan, bet: int) -> Trial | None:
        self._time.check()
        before = self._opening if aim.free and self._opening else ()
        try:
            return play_trial(self._paytable, bet, (*before, plan))
        except RuleError as error:
            self.failure = self.failure or error
        except OutcomeError:
            pass  # Draws that always lean one way may never let a feature end.
        return None
