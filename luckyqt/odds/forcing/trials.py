"""Playing the first spins of a round with the real engine, on chosen stops and leaning draws."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from luckyqt.engine.features import RoundProgress
from luckyqt.engine.paytable import Paytable, cap_of
from luckyqt.engine.round import Spin
from luckyqt.engine.round.round_play import DrawLog
from luckyqt.engine.round.spin_play import Carried, SpinPlay
from luckyqt.engine.wins import line_pays


class Plan(NamedTuple):
    """All that decides one spin."""

    stops: tuple[int, ...]
    seed: int
    lean: float
    """How often a draw gives its table's favourite. The seed picks that, whatever its weight."""
    wheel: tuple[int, int] = (0, 0)
    """A table with so many possible entries gives the one at this place among them."""


class Trial(NamedTuple):
    """A paid spin, and perhaps the first of its free spins."""

    bet: int
    plans: tuple[Plan, ...]
    spin: Spin
    """The last."""
    draws: tuple[int, ...]


def play_trial(paytable: Paytable, bet: int, plans: tuple[Plan, ...]) -> Trial:
    """Raises `RuleError` or `OutcomeError`."""
    draws = _LeaningDraws()
    log = DrawLog(draws.draw)
    carried = Carried(RoundProgress(paytable, bet, log.draw), line_pays, cap_of(paytable))
    for place, plan in enumerate(plans):
        draws.follow(plan)
        log.start_spin()
        spin = SpinPlay(carried, plan.stops, free=place > 0).play()
    return Trial(bet, plans, spin, tuple(log.drawn))


class _LeaningDraws:
    def follow(self, plan: Plan) -> None:
        self._random, self._plan = Random(plan.seed), plan
        self._favourites: dict[tuple[int, ...], int] = {}

    def draw(self, weights: Sequence[int]) -> int:
        random, table = self._random, tuple(weights)
        possible = [at for at, weight in enumerate(table) if weight]
        favourite = self._favourites.setdefault(table, random.choice(possible))
        chance, fair = random.random(), random.choices(range(len(table)), table)[0]
        size, place = self._plan.wheel
        if len(possible) == size:
            return possible[place]
        return favourite if chance < self._plan.lean else fair
