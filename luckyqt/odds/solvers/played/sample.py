"""Playing rounds at random, with what is rare brought up more often: importance sampling.

Much of a return lies in wins that a fair sample of this size would seldom see, and an interval
from such a sample is too narrow and too low. So some spins come from tilted strips, some draws give
a rare entry, and each round counts for its fair chance over its chance of being played.
"""

from collections.abc import Sequence
from functools import lru_cache

from luckyqt.engine.chance import RandomOutcomes
from luckyqt.engine.paytable import Paytable
from luckyqt.odds import budget
from luckyqt.odds.intervals import BATCHES
from luckyqt.odds.solvers.played.table import Table
from luckyqt.odds.solvers.played.tally import Tally
from luckyqt.odds.solvers.played.tilts import tilted_spins

_PAID_SPINS_TILTED = 0.5
# A round's weights multiply, so its free spins and draws are tilted seldom, and only the first few.
_OTHERS_TILTED, _OTHERS_IN_A_ROUND = 0.02, 20
_RARE = 0.002
HEAVIEST_ROUND = 1 / (1 - _PAID_SPINS_TILTED) / (1 - _OTHERS_TILTED) ** _OTHERS_IN_A_ROUND
"""About 3. So no figure is much less certain than a fair sample would leave it."""


def tally_batches(table: Table, share_of_budget: float) -> list[Tally]:
    deadline, steps = budget.Deadline(budget.SECONDS_PLAYING * share_of_budget), 0
    batches = [Tally(table.paytable) for _ in range(BATCHES)]
    chance = _TiltedChance(table.paytable)
    while steps < budget.SAMPLED_STEPS * share_of_budget and not (steps and deadline.has_passed):
        for batch in batches:
            chance.start_round()
            round = table.play(chance, chance)
            batch.add(round, chance.weight)
            steps += sum([len(spin.steps) for spin in round.spins])
    return batches


class _TiltedChance(RandomOutcomes):
    def __init__(self, paytable: Paytable) -> None:
        super().__init__(seed=0)
        self._spins = {
            False: tilted_spins(paytable, False, _PAID_SPINS_TILTED),
            True: tilted_spins(paytable, True, _OTHERS_TILTED),
        }
        self.start_round()

    def start_round(self) -> None:
        self.weight, self._tilts_left = 1.0, _OTHERS_IN_A_ROUND

    def next_stops(self, paytable: Paytable, free: bool) -> Sequence[int]:
        if paytable.result_patterns or (free and not self._tilts_left):
            return super().next_stops(paytable, free)
        stops, weight = next(self._spins[free])
        self.weight, self._tilts_left = self.weight * weight, self._tilts_left - free
        return stops

    def draw(self, weights: Sequence[int]) -> int:
        if not (self._tilts_left and (rare := _rare_entries(tuple(weights)))):
            return super().draw(weights)
        is_tilted = self._random.random() < _OTHERS_TILTED
        index = self._random.choice(rare) if is_tilted else super().draw(weights)
        fair = weights[index] / sum(weights)
        tilted = (1 - _OTHERS_TILTED) * fair + _OTHERS_TILTED * (index in rare) / len(rare)
        self.weight, self._tilts_left = self.weight * fair / tilted, self._tilts_left - 1
        return index


@lru_cache(100)
def _rare_entries(weights: tuple[int, ...]) -> list[int]:
    least_usual = _RARE * sum(weights)
    return [index for index, weight in enumerate(weights) if 0 < weight < least_usual]
