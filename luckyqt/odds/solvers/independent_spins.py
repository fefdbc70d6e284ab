"""A paytable's odds, put together from those of one paid spin and one free spin.

This serves any solver for whose paytables no spin remembers an earlier one.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from fractions import Fraction

from luckyqt.engine.paytable import Paytable
from luckyqt.engine.paytable.free_spins import award_chances, spin_terms
from luckyqt.engine.rules import kind_of
from luckyqt.odds.figures import Figure, Odds, RuleShare, Share, SpinDistribution, pool_of
from luckyqt.odds.free_spins import Moments, for_each_generation, mean_and_variance, mean_round
from luckyqt.odds.intervals import figure_of, square_root, wilson_interval
from luckyqt.odds.wager import Wager

Rates = dict[str, tuple[Fraction, Fraction]]
"""For each winning combination, how often it comes up in one spin, and its mean credits."""

_ZERO = Fraction(0)


@dataclass(frozen=True)
class SpinCount:
    """What was found by going through all the outcomes of a spin, or a sample of them."""

    outcomes: Mapping[tuple[int, int], int]
    """The weight of each win, with the award that its window shows."""
    total: int
    rates: Mapping[int, Rates]
    """For each rule whose pays could be found in no other way."""


@dataclass(frozen=True)
class SpinOdds:
    """One spin of one set of reels, before any multiplier."""

    exact_rates: Mapping[int, Rates]
    """For each rule whose pays could be counted without the outcomes."""
    count: SpinCount
    batches: tuple[SpinCount, ...] = ()
    """If `count` is a sample, its equal parts. Their spread gives the intervals."""


def round_odds(
    paytable: Paytable, wager: Wager, paid: SpinOdds, free: SpinOdds, cycle: int
) -> Odds:
    return _Round(paytable, paid, free).odds(wager, cycle)


def round_return(
    paytable: Paytable, paid: Mapping[int, Rates], free: Mapping[int, Rates]
) -> Fraction:
    """From the rates of every rule."""
    means = []
    for rates, role in ((paid, _Role(paytable, False)), (free, _Role(paytable, True))):
        credits = sum(won for rule in rates.values() for _, won in rule.values())
        means += [credits * role.stakes_a_credit, role.mean_award]
    return mean_round(*means)


class _Role:
    """What a spin's win and award are worth, as a paid spin or as a free one."""

    def __init__(self, paytable: Paytable, free: bool) -> None:
        multiplier, self.can_award = spin_terms(paytable.free_spins, free)
        self.stakes_a_credit = Fraction(multiplier, paytable.cost)
        self.awards: dict[int, Fraction] = {}
        if paytable.free_spins:
            reels = paytable.free_reels if free else paytable.reels
            patterns = paytable.result_patterns
            self.awards = award_chances(paytable.free_spins, free, reels, paytable.rows, patterns)
        self.mean_award = sum((spins * chance for spins, chance in self.awards.items()), _ZERO)

    def moments(self, count: SpinCount) -> Moments[Fraction]:
        wins = squares = by_award = 0
        for (win, award), weight in count.outcomes.items():
            wins += weight * win
            squares += weight * win * win
            by_award += weight * win * award
        scale = self.stakes_a_credit
        return Moments(
            wins * scale / count.total,
            squares * scale * scale / count.total,
            self.mean_award,
            sum((spins * spins * chance for spins, chance in self.awards.items()), _ZERO),
            by_award * self.can_award * scale / count.total,
        )

    def distribution(self, count: SpinCount) -> SpinDistribution:
        """Wins within a few percent of each other are pooled at their mean."""
        pools: defaultdict[tuple[int | None, int], list[int]] = defaultdict(lambda: [0, 0])
        for (win, award), weight in count.outcomes.items():
            pool = pools[pool_of(win), award * self.can_award]
            pool[0] += weight
            pool[1] += weight * win
        return tuple(
            (won / weight * float(self.stakes_a_credit), award, weight / count.total)
            for (_, award), (weight, won) in pools.items()
        )


class _Means:
    """What the rules pay in one spin, on average."""

    def __init__(self, odds: SpinOdds, count: SpinCount, role: _Role) -> None:
        self.times: defaultdict[tuple[int, str], Fraction] = defaultdict(Fraction)
        self.stakes: defaultdict[Hashable, Fraction] = defaultdict(Fraction)
        """By (rule, name), by rule, and under None for all together."""
        for rule, rates in {**count.rates, **odds.exact_rates}.items():
            for name, (times, credits) in rates.items():
                self.times[rule, name] += times
                for key in ((rule, name), rule, None):
                    self.stakes[key] += credits * role.stakes_a_credit


class _Round:
    """Each figure is worked out from the whole count. One that rests on a sample is then worked
    out again from each batch, and how those vary gives its interval."""

    def __init__(self, paytable: Paytable, paid: SpinOdds, free: SpinOdds) -> None:
        self._paytable, self._paid, self._free = paytable, paid, free
        self._as_paid, self._as_free = _Role(paytable, False), _Role(paytable, True)
        self._free_spins = for_each_generation(self._as_paid.mean_award, self._as_free.mean_award)
        """How many a round has, on average."""
        exact_rules = paid.exact_rates.keys() & free.exact_rates.keys()
        self._slow_rules = set(range(len(paytable.rules))) - exact_rules
        self._counts = [(paid.count, free.count)] + [
            (
                paid.batches[i] if paid.batches else paid.count,
                free.batches[i] if free.batches else free.count,
            )
            for i in range(max(len(paid.batches), len(free.batches)))
        ]
        self._means = [
            (_Means(paid, on_paid, self._as_paid), _Means(free, on_free, self._as_free))
            for on_paid, on_free in (self._counts if self._slow_rules else self._counts[:1])
        ]

    def odds(self, wager: Wager, cycle: int) -> Odds:
        rules, wins = self._paytable.rules, Counter[int]()
        for (win, _), weight in self._paid.count.outcomes.items():
            wins[win] += weight
        trigger = sum(self._as_paid.awards.values(), _ZERO)
        variance = figure_of([self._variance(*counts) for counts in self._counts])
        shares = map(self._share, {key for means in self._means[0] for key in means.times})
        base_rtp, feature_rtp, rtp = self._returns(None, None)
        return Odds(
            wager=wager,
            cycle=cycle,
            rtp=rtp,
            base_rtp=base_rtp,
            feature_rtp=feature_rtp,
            hit_frequency=self._chance(wins.total() - wins[0]),
            profit_chance=self._chance(
                sum(w for win, w in wins.items() if win > self._paytable.cost)
            ),
            std_dev=square_root(variance),
            variance=variance,
            top_win=max(wins),
            top_win_chance=self._chance(wins[max(wins)]),
            trigger_chance=Figure(trigger),
            mean_free_spins=Figure(self._free_spins / (trigger or 1)),
            rules=tuple(
                RuleShare(i, kind_of(rule), *self._returns(i, i)) for i, rule in enumerate(rules)
            ),
            combinations=tuple(sorted(shares, key=lambda s: (s.rule, -s.rtp.value, s.name))),
            distribution=tuple((win, self._chance(wins[win])) for win in sorted(wins)),
            spin_distributions=(
                self._as_paid.distribution(self._paid.count),
                self._as_free.distribution(self._free.count),
            ),
        )

    def _share(self, key: tuple[int, str]) -> Share:
        rule, name = key
        times = figure_of([paid.times[key] for paid, _ in self._means_for(rule, self._paid)])
        kind = kind_of(self._paytable.rules[rule])
        return Share(rule, kind, name, times, *self._returns(key, rule))

    def _returns(self, key: Hashable, rule: int | None) -> tuple[Figure, Figure, Figure]:
        """The return from paid spins, from free spins, and from both."""
        spins = self._free_spins
        paid, free = [self._paid], [self._free] if spins else []
        both = self._means_for(rule, *paid, *free)
        return (
            figure_of([p.stakes[key] for p, _ in self._means_for(rule, *paid)]),
            figure_of([f.stakes[key] * spins for _, f in self._means_for(rule, *free)]),
            figure_of([p.stakes[key] + f.stakes[key] * spins for p, f in both]),
        )

    def _means_for(self, rule: int | None, *spins: SpinOdds) -> list[tuple[_Means, _Means]]:
        """With the batches only if the rule's figures, or with None any rule's, were sampled."""
        is_slow = bool(self._slow_rules) if rule is None else rule in self._slow_rules
        return self._means if is_slow and any(spin.batches for spin in spins) else self._means[:1]

    def _chance(self, weight: int) -> Figure:
        total = self._paid.count.total
        chance = Fraction(weight, total)
        return Figure(chance, wilson_interval(weight, total) if self._paid.batches else None)

    def _variance(self, paid: SpinCount, free: SpinCount) -> Fraction:
        return mean_and_variance(self._as_paid.moments(paid), self._as_free.moments(free))[1]
