"""From tallies of rounds to the odds."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from fractions import Fraction
from math import prod

from luckyqt.engine.jackpots import growth_of
from luckyqt.engine.paytable import Paytable, jackpots_of, parts_of
from luckyqt.engine.rules import kind_of
from luckyqt.odds.figures import Figure, Odds, RuleShare, Share, SpinDistribution, pool_of
from luckyqt.odds.intervals import figure_of, square_root, wilson_interval
from luckyqt.odds.solvers.played.sample import HEAVIEST_ROUND
from luckyqt.odds.solvers.played.tally import Measure, Tally, Weight
from luckyqt.odds.wager import Wager

_NO_SPIN: SpinDistribution = ((0.0, 0, 1.0),)


def odds_of(paytable: Paytable, wager: Wager, whole: Tally, batches: Sequence[Tally] = ()) -> Odds:
    """With `batches`, `whole` is their sum, and how they vary gives the intervals."""
    return _Figures(paytable, wager, whole, batches).odds()


class _Figures:
    def __init__(
        self, paytable: Paytable, wager: Wager, whole: Tally, batches: Sequence[Tally]
    ) -> None:
        self._paytable, self._wager, self._whole, self._batches = paytable, wager, whole, batches

    def odds(self) -> Odds:
        paytable, stake, sums = self._paytable, self._wager.stake, self._whole.sums
        wins = sorted(sums["win"])
        paying = [*{**sums["paid"], **sums["free"]}]
        variance = self._figure(self._variance)
        base_rtp, feature_rtp, rtp = self._returns(paying)
        kinds = [*map(kind_of, parts_of(paytable))]
        parts = sorted({*range(len(paytable.rules)), *(part for part, _ in paying)})
        shares = [
            Share(key[0], kinds[key[0]], key[1], self._mean("times", [key]), *self._returns([key]))
            for key in paying
        ]
        unseen = sorted(jackpots_of(paytable).keys() - {name for _, name in paying})
        return Odds(
            wager=self._wager,
            jackpot_growth=growth_of(paytable),
            unseen_jackpots=tuple(unseen if self._batches else ()),
            cycle=len(paytable.result_patterns) or prod(sum(r.weights) for r in paytable.reels),
            rtp=rtp,
            base_rtp=base_rtp,
            feature_rtp=feature_rtp,
            hit_frequency=self._chance("win", [win for win in wins if win]),
            profit_chance=self._chance("win", [win for win in wins if win > stake]),
            std_dev=square_root(variance),
            variance=variance,
            top_win=wins[-1],
            top_win_chance=self._chance("win", wins[-1:]),
            trigger_chance=self._trigger_chance(),
            mean_free_spins=self._mean_free_spins(),
            rules=tuple(
                RuleShare(part, kinds[part], *self._returns([k for k in paying if k[0] == part]))
                for part in parts
            ),
            combinations=tuple(sorted(shares, key=lambda s: (s.rule, -s.rtp.value, s.name))),
            distribution=tuple((win, self._chance("win", [win])) for win in wins),
            spin_distributions=(self._pooled_rounds(), _NO_SPIN),
        )

    def _figure(self, of: Callable[[Tally], Weight]) -> Figure:
        return figure_of([of(tally) for tally in (self._whole, *self._batches)])

    def _mean(self, measure: Measure, keys: Sequence[Hashable]) -> Figure:
        return self._figure(lambda tally: _sum(tally, measure, keys) / tally.total)

    def _chance(self, measure: Measure, keys: Sequence[Hashable]) -> Figure:
        chance = self._mean(measure, keys)
        if not chance.interval:
            return chance
        # Batches tell little of what is seldom or always seen.
        rounds, (low, high) = float(self._whole.total) / HEAVIEST_ROUND, chance.interval
        at_least, at_most = wilson_interval(min(1.0, float(chance)) * rounds, rounds)
        if float(chance) in (0, 1):
            return Figure(chance.value, (at_least, at_most))
        return Figure(chance.value, (low or at_least, high if high < 1 else at_most))

    def _returns(self, keys: Sequence[Hashable]) -> tuple[Figure, Figure, Figure]:
        """From paid spins, from free spins, and from both."""

        def figure(*measures: Measure) -> Figure:
            if not measures:
                return Figure(Fraction(0))
            return self._figure(
                lambda tally: (
                    sum(_sum(tally, measure, keys) for measure in measures)
                    / (tally.total * self._wager.stake)
                )
            )

        paid: list[Measure] = [] if self._wager.bought else ["paid"]
        free: list[Measure] = ["free"] if self._paytable.free_spins else []
        return figure(*paid), figure(*free), figure(*paid, *free)

    def _trigger_chance(self) -> Figure:
        if self._wager.bought or not self._paytable.free_spins:
            return Figure(Fraction(self._wager.bought))
        return self._chance("triggers", [None])

    def _mean_free_spins(self) -> Figure:
        spins, triggers = (_sum(self._whole, m, [None]) for m in ("free spins", "triggers"))
        if not triggers:
            return Figure(Fraction(0), (0.0, 0.0) if self._batches else None)
        mean = spins / triggers

        def of(tally: Tally) -> Weight:
            """The ratio to first order, as a batch may have no trigger to divide by."""
            excess = _sum(tally, "free spins", [None]) - mean * _sum(tally, "triggers", [None])
            return mean + excess / tally.total * self._whole.total / triggers

        return self._figure(of)

    def _variance(self, tally: Tally) -> Weight:
        rounds = tally.sums["round"].items()
        mean = sum(won * weight for won, weight in rounds) / tally.total
        squares: Weight = sum((won - mean) ** 2 * weight for won, weight in rounds)
        return squares / (tally.total * self._wager.stake**2)

    def _pooled_rounds(self) -> SpinDistribution:
        pools: defaultdict[int | None, list[float]] = defaultdict(lambda: [0.0, 0.0])
        rounds = self._whole.sums["round"].items()
        for won, weight in rounds:
            pool = pools[pool_of(won)]
            pool[0] += float(weight / self._whole.total)
            pool[1] += float(weight / self._whole.total * won / self._wager.stake)
        return tuple((stakes / chance, 0, chance) for chance, stakes in pools.values() if chance)


def _sum(tally: Tally, measure: Measure, keys: Sequence[Hashable]) -> Weight:
    sums = tally.sums[measure]
    return sum([sums.get(key, 0) for key in keys])
