"""Measuring one design after another, in the same way each time."""

from typing import NamedTuple

from luckyqt.engine.paytable import Paytable
from luckyqt.odds.analysis import exact_facts
from luckyqt.odds.arrays import Array
from luckyqt.odds.assembly import Assembly
from luckyqt.odds.budget import Budget, OverBudgetError
from luckyqt.odds.facts import Depth
from luckyqt.odds.figures import Headline
from luckyqt.odds.intervals import figure_of
from luckyqt.odds.sampling import sampled_facts
from luckyqt.odds.tuning.targets import TOLERANCE, Targets, figures_from
from luckyqt.odds.wager import wager_on

_FEWEST_MEASURES = 20
"""If so many exact ones would not fit in the time, they are sampled."""
_MEASURES_TO_A_CACHE = 16
_FIRST_SECONDS = 1.0
_LARGEST_SAMPLE = 1 / 10
"""Of the time allowed."""


class Measure(NamedTuple):
    figures: Array
    """Those that no target is about may be missing, as 0."""
    margin: float
    """Half the 95% interval of the return."""
    estimates: Headline | None
    """If the return was sampled."""
    is_partly_foretold: bool = False

    @property
    def tolerance(self) -> float:
        return max(TOLERANCE, self.margin / 2)


class Gauge:
    def __init__(self, paytable: Paytable, targets: Targets, time: Budget) -> None:
        self._time, self._wager = time, wager_on(paytable)
        self._needed = Depth.HEADLINE if targets.hits or targets.std_dev else Depth.RETURN
        self._cache, self._measures = time.apart(time.left), 0
        trial = self._cache.part(time.left / _FEWEST_MEASURES)
        facts = exact_facts(paytable, self._wager, trial, self._needed)
        reached = [n for n in (self._needed, Depth.RETURN) if facts.reaches(n, paytable)]
        self.exact = max(reached, default=None)
        """How much of what is needed the solvers can give."""
        self._longest = time.left * _LARGEST_SAMPLE
        self._seconds = min(_FIRST_SECONDS, self._longest)

    @property
    def is_exact(self) -> bool:
        """As to the return."""
        return self.exact is not None

    @property
    def needs_more_than_the_return(self) -> bool:
        return self._needed > Depth.RETURN

    def sharpen(self) -> bool:
        """Take larger samples from now on. False if they are as large as they get."""
        before, self._seconds = self._seconds, min(4 * self._seconds, self._longest)
        return self.exact != self._needed and self._seconds > before

    def measure(self, paytable: Paytable, depth: Depth = Depth.HEADLINE) -> Measure:
        """No deeper than the targets need. Raises `OverBudgetError`."""
        self._time.check()
        self._measures += 1
        if not self._measures % _MEASURES_TO_A_CACHE:  # Or it would fill with bygone designs.
            self._cache = self._time.apart(self._time.left)
        facts, wager, time, depth = None, self._wager, self._cache, min(depth, self._needed)
        if self.exact is not None:
            facts = exact_facts(paytable, wager, time, min(depth, self.exact))
            if not facts.reaches(min(depth, self.exact), paytable):
                raise OverBudgetError
        if not facts or not facts.reaches(depth, paytable):
            sampled = sampled_facts(paytable, wager, time, not facts, self._seconds)
            facts = facts.filled_from(sampled) if facts else sampled
        rtp = (assembly := Assembly(paytable, wager, facts)).rtp()
        hit, trigger, variance = (
            float(figure_of(0 if value is None else value))
            for value in (facts.hit, facts.trigger, facts.variance)
        )
        figures = figures_from(float(rtp), hit, trigger, max(0, variance) ** 0.5 / wager.stake)
        if not rtp.interval:
            return Measure(figures, 0, None)
        return Measure(figures, rtp.interval[1] - float(rtp), assembly.headline())
