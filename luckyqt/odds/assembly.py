"""From the facts of a round to the figures that people read."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from fractions import Fraction
from math import prod

from luckyqt.engine.jackpots import growth_of
from luckyqt.engine.paytable import Paytable, jackpots_of, parts_of
from luckyqt.engine.reel import Reel
from luckyqt.engine.rules import kind_of
from luckyqt.odds.facts import Facts
from luckyqt.odds.figures import Change, Figure, Headline, Hits, Odds, RuleShare, Share
from luckyqt.odds.intervals import (
    Value,
    figure_of,
    is_estimate,
    ratio,
    square_root,
    wilson_interval,
)
from luckyqt.odds.ledger import Row
from luckyqt.odds.wager import Wager

_Key = tuple[bool, Row]
_MOST_PAYS_LISTED = 6
"""A combination with more is one row, at its mean pay."""


def cycle_of(paytable: Paytable, reels: Iterable[Reel]) -> int:
    return len(paytable.result_patterns) or prod(sum(reel.weights) for reel in reels)


class Assembly:
    """Each method needs the facts to reach its depth."""

    def __init__(self, paytable: Paytable, wager: Wager, facts: Facts) -> None:
        self._paytable, self._wager, self._facts = paytable, wager, facts
        self._credits = {key: n for rows in facts.credits.values() for key, n in rows.items()}
        self._times = {key: n for rows in facts.times.values() for key, n in rows.items()}
        self._kinds = [*map(kind_of, parts_of(paytable)), "max_win"]

    def rtp(self) -> Figure:
        return self._returns(self._credits)[2]

    def returns_by_win(self) -> dict[tuple[int, str], Figure]:
        """For each part and name of a win. Under the empty name is all that the part returns."""
        groups = defaultdict[tuple[int, str], list[_Key]](list)
        for free, row in self._credits:
            for name in {row.name, ""}:
                groups[row.part, name].append((free, row))
        return {win: self._returns(keys)[2] for win, keys in groups.items()}

    def headline(self) -> Headline:
        paytable, facts = self._paytable, self._facts
        base_rtp, feature_rtp, rtp = self._returns(self._credits)
        variance = figure_of(ratio(facts.variance, self._wager.stake**2))
        unseen = jackpots_of(paytable).keys() - {row.name for _, row in self._credits}
        return Headline(
            wager=self._wager,
            jackpot_growth=growth_of(paytable),
            unseen_jackpots=tuple(sorted(unseen) if rtp.interval else ()),
            cycle=cycle_of(paytable, paytable.reels),
            rtp=rtp,
            base_rtp=base_rtp,
            feature_rtp=feature_rtp,
            hit_frequency=self._chance(facts.hit),
            std_dev=square_root(variance),
            variance=variance,
            trigger_chance=self._chance(facts.trigger),
            mean_free_spins=figure_of(ratio(facts.free_spins, facts.trigger)),
        )

    def odds(self) -> Odds:
        facts, by_name = self._facts, defaultdict[tuple[int, str], list[_Key]](list)
        assert facts.wins is not None and facts.top and facts.shape
        for free, row in self._credits:
            if row.name:
                by_name[row.part, row.name].append((free, row))
        parts = sorted({*range(len(self._paytable.rules)), *(part for part, _ in by_name)})
        shares = [self._share(part, name, keys) for (part, name), keys in by_name.items()]
        return Odds(
            **vars(self.headline()),
            profit_chance=self._chance(facts.profit),
            top_win=facts.top.credits,
            top_win_chance=facts.top.chance,
            max_win=facts.shape.max_win,
            rules=tuple(
                RuleShare(part, self._kinds[part], *self._returns(facts.credits[part]))
                for part in parts
            ),
            combinations=tuple(sorted(shares, key=lambda s: (s.rule, -s.rtp.value, s.name))),
            hits=tuple(hits for name in sorted(by_name) for hits in self._hits(by_name[name])),
            changes=tuple(
                Change(part, self._kinds[part], free, self._per_spin(times, free), self._rtp(won))
                for (free, part), (times, won) in sorted((facts.changes or {}).items())
            ),
            distribution=facts.wins,
            branches=facts.shape.branches,
            known_ranges=facts.shape.ranges,
        )

    def _share(self, part: int, name: str, keys: list[_Key]) -> Share:
        times = self._times_of([key for key in keys if not key[0]])
        return Share(part, self._kinds[part], name, figure_of(times), *self._returns(keys))

    def _hits(self, keys: list[_Key]) -> Iterator[Hits]:
        for free in (False, True):
            own = sorted((key for key in keys if key[0] == free), reverse=True)
            for alike in [own] if len(own) > _MOST_PAYS_LISTED else ([key] for key in own):
                times, won = self._times_of(alike), sum(self._credits[key] for key in alike)
                part, name, _ = alike[0][1]
                figures = _pay(ratio(won, times)), self._per_spin(times, free), self._rtp(won)
                yield Hits(part, self._kinds[part], name, free, *figures)

    def _times_of(self, keys: Iterable[_Key]) -> Value:
        return sum(self._times.get(key, 0) for key in keys)

    def _per_spin(self, times: Value, free: bool) -> Figure:
        return figure_of(ratio(times, self._facts.free_spins) if free else times)

    def _rtp(self, credits: Value) -> Figure:
        return figure_of(ratio(credits, self._wager.stake))

    def _returns(self, keys: Iterable[_Key]) -> tuple[Figure, Figure, Figure]:
        """From paid spins, from free spins, and from both."""
        sums: list[Value] = [0, 0]
        for free, row in keys:
            sums[free] = sums[free] + self._credits[free, row]
        return self._rtp(sums[0]), self._rtp(sums[1]), self._rtp(sums[0] + sums[1])

    def _chance(self, value: Value) -> Figure:
        chance, rounds = figure_of(value), self._facts.fair_rounds
        if not (chance.interval and rounds):
            return chance
        # Batches tell little of what is seldom or always seen.
        (low, high), seen = chance.interval, min(1.0, float(chance))
        at_least, at_most = wilson_interval(seen * rounds, rounds)
        if min(seen, 1 - seen) < 1e-12:
            return Figure(seen, (at_least, at_most))
        return Figure(seen, (low or at_least, high if high < 1 else at_most))


def _pay(mean: Value) -> Figure:
    """One that was the same in every batch is no estimate, but for the floats' rounding."""
    pay = figure_of(mean)
    if is_estimate(mean) and pay.interval and pay.interval[1] - pay.interval[0] < 1e-9 * pay.value:
        return Figure(Fraction(pay.value).limit_denominator(1_000))
    return pay
