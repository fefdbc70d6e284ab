"""Adding up rounds, each by its weight."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from typing import Any, Literal

from luckyqt.engine.features import Jackpot
from luckyqt.engine.paytable import Paytable
from luckyqt.engine.round import Round, Spin, credits_of
from luckyqt.odds.figures import Credits

Weight = Fraction | float
Combination = tuple[int, str]
"""The index of a rule or feature, and the name of its win."""
Measure = Literal["win", "round", "triggers", "free spins", "times", "paid", "free"]


class Tally:
    """For each measure, its weighted sums. Credits are for each unit bet.

    | Measure | Keyed by | Sums |
    | win, round | The credits of the paid spin, or of the round | The weights |
    | triggers, free spins | None | Rounds with free spins, and those spins |
    | times | The combination | How often a paid spin had it |
    | paid, free | The combination | Its credits in those spins, multipliers included |
    """

    def __init__(self, paytable: Paytable) -> None:
        self.total: Weight = 0
        self.sums: defaultdict[Measure, defaultdict[Any, Weight]] = defaultdict(
            lambda: defaultdict(int)
        )
        features = [*enumerate(paytable.features, len(paytable.rules))]
        self._owners = {m.name: at for at, feature in features[::-1] for m in feature.jackpots()}

    def add(self, round: Round, weight: Weight) -> None:
        sums, bet, first = self.sums, round.bet, round.spins[0]
        won = _share(round.won, 1, bet)
        self.total += weight
        sums["round"][won] += weight
        if round.bought or len(round.spins) == 1:
            sums["win"][won] += weight
        else:
            sums["win"][_share(credits_of(first, bet), 1, bet)] += weight
        if free_spins := len(round.spins) - (not round.bought):
            sums["triggers"][None] += weight
            sums["free spins"][None] += weight * free_spins
        for spin in round.spins if won else ():
            for combination, credits in self._pays(spin, bet):
                sums["free" if spin.free else "paid"][combination] += weight * credits
                if not spin.free:
                    sums["times"][combination] += weight

    def include(self, other: "Tally") -> None:
        self.total += other.total
        for measure, sums in other.sums.items():
            for key, weight in sums.items():
                self.sums[measure][key] += weight

    def _pays(self, spin: Spin, bet: int) -> Iterator[tuple[Combination, Credits]]:
        """What a multiplier adds, and what the cap takes, is shared among the wins concerned."""
        multiplied: list[tuple[Combination, Credits]] = []
        for step in spin.steps:
            if step.wins:
                whole = sum([win.credits for win in step.wins])
                pays = [((w.rule, w.name), _share(step.pay, w.credits, whole)) for w in step.wins]
                if step.kind == "win":
                    multiplied += pays
                else:
                    yield from pays
            elif step.pay:
                so_far = sum([credits for _, credits in multiplied])
                multiplied = [(key, _share(so_far + step.pay, n, so_far)) for key, n in multiplied]
            elif isinstance(jackpot := step.effect, Jackpot):
                yield (self._owners[jackpot.name], jackpot.name), _share(jackpot.credits, 1, bet)
        yield from multiplied


def _share(amount: Credits, part: Credits, whole: Credits) -> Credits:
    """Nearly always a whole number, which is far quicker than a fraction."""
    quotient, rest = divmod(amount * part, whole)
    return Fraction(amount * part, whole) if rest else quotient
