"""The designs that one set of levers has been tried at."""

from contextlib import suppress

from luckyqt.engine.errors import PaytableError
from luckyqt.odds.arrays import Array
from luckyqt.odds.budget import Budget
from luckyqt.odds.facts import Depth
from luckyqt.odds.tuning.gauge import Gauge, Measure
from luckyqt.odds.tuning.levers import Amounts, Levers, Move
from luckyqt.odds.tuning.probes import probe
from luckyqt.odds.tuning.slopes import Place, Slope, slopes_of
from luckyqt.odds.tuning.targets import DEVIATION, HITS, TOLERANCE, Targets


class Trials:
    def __init__(self, levers: Levers, targets: Targets, gauge: Gauge, time: Budget) -> None:
        self.levers, self.targets, self.gauge, self._time = levers, targets, gauge, time
        self.measured: dict[Amounts, Measure | None] = {}
        """None where the amounts make no paytable."""
        self.is_probing = bool(targets.std_dev and gauge.exact == Depth.HEADLINE)
        self._slopes: dict[Place, Slope] = {}

    def measure(self, amounts: Amounts, foretold: Array | None = None) -> Measure | None:
        """Raises `OverBudgetError`.

        What is slow to measure is taken as `foretold`, unless the design looks to be on target.
        """
        if amounts not in self.measured:
            self.measured[amounts] = None
            with suppress(PaytableError):
                design, found = self.levers.design(amounts), None
                if foretold is not None and self.gauge.needs_more_than_the_return:
                    found = self.gauge.measure(design, Depth.RETURN)._replace(
                        is_partly_foretold=True
                    )
                    found.figures[[HITS, DEVIATION]] = foretold[[HITS, DEVIATION]]
                if not found or abs(self.targets.miss(found.figures)) <= TOLERANCE:
                    found = self.gauge.measure(design)
                self.measured[amounts] = found
        return self.measured[amounts]

    def survey(self, amounts: Amounts, effort: int = 1) -> None:
        """Find the slopes anew. They serve for any design near this one."""
        self._time.check()
        design = self.levers.design(amounts)
        self._slopes = slopes_of(design, self._time, effort)
        if self.is_probing:
            probe(design, self.levers.open, self.gauge, self._slopes)

    def moves(self, amounts: Amounts) -> list[Move]:
        if not self._slopes:
            self.survey(amounts)
        return self.levers.moves(amounts, self._slopes)
