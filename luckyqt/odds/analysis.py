"""A paytable's odds, put together from those of a paid spin and a free spin."""

import math
import statistics
from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from fractions import Fraction

from luckyqt.engine.paytable import Paytable
from luckyqt.engine.rules import kind_of
from luckyqt.odds import budget
from luckyqt.odds.figures import Z_95, Figure, Odds, RuleShare, Share, SpinDistribution
from luckyqt.odds.moments import Moments, mean_and_variance
from luckyqt.odds.solvers.automata.model import Model, models_of
from luckyqt.odds.solvers.automata.rates import asked_rates, award_chances, pay_rates
from luckyqt.odds.solvers.automata.spin_odds import Count, SpinOdds, spin_odds, split

_T_95_OF_20_BATCHES = 2.093
_POOL_WIDTH = 0.04
_ZERO = Fraction(0)


class _Rates:
    """What the rules pay in one spin, on average."""

    def __init__(self, odds: SpinOdds, count: Count, cost: int) -> None:
        self.times: defaultdict[tuple[int, str], Fraction] = defaultdict(Fraction)
        self.stakes: defaultdict[Hashable, Fraction] = defaultdict(Fraction)
        """By (rule, name), by rule, and under None for all together."""
        for rule in odds.pays.keys() | {rule for rule, _, _ in count.slow_pays}:
            is_counted = rule in odds.pays
            rates = (
                odds.pays[rule] if is_counted else asked_rates(count.slow_pays, rule, count.total)
            )
            for name, (times, credits) in rates.items():
                self.times[rule, name] += times
                for key in ((rule, name), rule, None):
                    self.stakes[key] += credits / cost


def analyse(paytable: Paytable) -> Odds:
    deadline = budget.Deadline(budget.EXACT_SECONDS)
    paid_model, free_model = models_of(paytable, deadline)
    paid = spin_odds(paid_model, deadline)
    free = paid if free_model is paid_model else spin_odds(free_model, deadline)
    return _Analysis(paytable, paid, free).odds(paid_model.cycle)


def exact_return(paytable: Paytable) -> Fraction | None:
    """The return alone, which for the standard kinds needs no distribution. None if over budget."""
    paid, free = models_of(paytable, budget.Deadline(budget.EXACT_SECONDS))
    rates = {model: pay_rates(model) for model in {paid, free}}
    if any(len(counted) < len(paytable.rules) for counted in rates.values()):
        return analyse(paytable).rtp.exact

    def mean_win(model: Model) -> Fraction:
        return sum((won for rule in rates[model].values() for _, won in rule.values()), _ZERO)

    won = mean_win(paid)
    if feature := paytable.free_spins:
        spins = _mean(award_chances(paid)) / (1 - _mean(award_chances(free)) * feature.retrigger)
        won += spins * feature.multiplier * mean_win(free)
    return won / paytable.cost


class _Analysis:
    def __init__(self, paytable: Paytable, paid: SpinOdds, free: SpinOdds) -> None:
        self._paytable, self._paid, self._free = paytable, paid, free
        self._slow = set(range(len(paytable.rules))) - (paid.pays.keys() & free.pays.keys())
        feature = paytable.free_spins
        self._multiplier = feature.multiplier if feature else 1
        self._retriggers = bool(feature and feature.retrigger)
        further = _mean(free.awards) * self._retriggers
        self._free_spins = _mean(paid.awards) / (1 - further)
        """How many free spins a round has, on average."""
        # Each estimate is worked out again from each batch of the samples, to see how it varies.
        self._samples = [(paid.count, free.count)] + [
            (
                paid.batches[i] if paid.batches else paid.count,
                free.batches[i] if free.batches else free.count,
            )
            for i in range(max(len(paid.batches), len(free.batches)))
        ]
        self._rates = [
            (_Rates(paid, on_paid, paytable.cost), _Rates(free, on_free, paytable.cost))
            for on_paid, on_free in (self._samples if self._slow else self._samples[:1])
        ]

    def odds(self, cycle: int) -> Odds:
        rules, wins = self._paytable.rules, Counter[int]()
        for value, weight in self._paid.count.values.items():
            wins[split(value)[0]] += weight
        trigger = sum(self._paid.awards.values(), _ZERO)
        variance = _figure([self._variance(*counts) for counts in self._samples])
        shares = map(self._share, {*self._rates[0][0].times, *self._rates[0][1].times})
        base_rtp, feature_rtp, rtp = self._returns(None, None)
        return Odds(
            cycle=cycle,
            rtp=rtp,
            base_rtp=base_rtp,
            feature_rtp=feature_rtp,
            hit_frequency=self._chance(wins.total() - wins[0]),
            profit_chance=self._chance(
                sum(w for win, w in wins.items() if win > self._paytable.cost)
            ),
            std_dev=_root(variance),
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
            laws=(self._law(self._paid.count, False), self._law(self._free.count, True)),
        )

    def _share(self, key: tuple[int, str]) -> Share:
        rule, name = key
        times = _figure([paid.times[key] for paid, _ in self._rates_for(rule, self._paid)])
        kind = kind_of(self._paytable.rules[rule])
        return Share(rule, kind, name, times, *self._returns(key, rule))

    def _returns(self, key: Hashable, rule: int | None) -> tuple[Figure, Figure, Figure]:
        """The return from paid spins, from free spins, and from both."""
        scale = self._free_spins * self._multiplier
        paid, free = self._paid, [self._free] if scale else []
        return (
            _figure([p.stakes[key] for p, _ in self._rates_for(rule, paid)]),
            _figure([f.stakes[key] * scale for _, f in self._rates_for(rule, *free)]),
            _figure(
                [
                    p.stakes[key] + f.stakes[key] * scale
                    for p, f in self._rates_for(rule, paid, *free)
                ]
            ),
        )

    def _rates_for(self, rule: int | None, *spins: SpinOdds) -> list[tuple[_Rates, _Rates]]:
        """With the batches only if the rule's figures, or with None any rule's, were sampled."""
        is_slow = bool(self._slow) if rule is None else rule in self._slow
        return self._rates if is_slow and any(spin.batches for spin in spins) else self._rates[:1]

    def _chance(self, weight: int) -> Figure:
        total = self._paid.count.total
        chance = Fraction(weight, total)
        return Figure(chance, wilson_interval(weight, total) if self._paid.batches else None)

    def _variance(self, paid: Count, free: Count) -> Fraction:
        return mean_and_variance(self._moments(paid, False), self._moments(free, True))[1]

    def _moments(self, count: Count, free: bool) -> Moments[Fraction]:
        x = xx = xn = 0
        for value, weight in count.values.items():
            win, spins = split(value)
            x, xx, xn = x + weight * win, xx + weight * win * win, xn + weight * win * spins
        stake = Fraction(self._multiplier if free else 1, self._paytable.cost)
        awarding = self._retriggers or not free
        awards = (self._free if free else self._paid).awards if awarding else {}
        return Moments(
            x * stake / count.total,
            xx * stake * stake / count.total,
            _mean(awards),
            sum((spins * spins * chance for spins, chance in awards.items()), _ZERO),
            xn * awarding * stake / count.total,
        )

    def _law(self, count: Count, free: bool) -> SpinDistribution:
        """Wins within a few percent of each other are pooled at their mean."""
        stake = (self._multiplier if free else 1) / self._paytable.cost
        pools: defaultdict[tuple[int | None, int], list[int]] = defaultdict(lambda: [0, 0])
        for value, weight in count.values.items():
            win, spins = split(value)
            size = round(math.log(win) / _POOL_WIDTH) if win else None
            pool = pools[size, spins * (self._retriggers or not free)]
            pool[0] += weight
            pool[1] += weight * win
        return tuple(
            (won / weight * stake, spins, weight / count.total)
            for (_, spins), (weight, won) in pools.items()
        )


def wilson_interval(hits: int, trials: int) -> tuple[float, float]:
    centre = (hits + Z_95**2 / 2) / (trials + Z_95**2)
    half = Z_95 * math.sqrt(hits * (trials - hits) / trials + Z_95**2 / 4) / (trials + Z_95**2)
    return max(0.0, centre - half), min(1.0, centre + half)


def _mean(awards: dict[int, Fraction]) -> Fraction:
    return sum((spins * chance for spins, chance in awards.items()), _ZERO)


def _figure(values: Sequence[Fraction]) -> Figure:
    """From a value, followed by the same worked out from each batch if it is an estimate."""
    value, *batches = values
    if not batches:
        return Figure(value)
    half = _T_95_OF_20_BATCHES * statistics.stdev(map(float, batches)) / math.sqrt(len(batches))
    return Figure(float(value), (max(0.0, value - half), value + half))


def _root(variance: Figure) -> Figure:
    root = math.sqrt(max(0, variance.value))
    if variance.interval is None:
        return Figure(root)
    return Figure(root, (math.sqrt(variance.interval[0]), math.sqrt(max(0, variance.interval[1]))))
