"""The odds of a paytable, as plain data. Returns are fractions of the stake."""

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from luckyqt.odds.wager import Wager

BAND_ROUNDS = (100, 1_000, 10_000, 100_000, 1_000_000)
_POOL_WIDTH = 0.04

Credits = int | Fraction
"""For each unit bet. A jackpot is shared among the units, and so may leave a fraction."""
SpinDistribution = tuple[tuple[float, int, float], ...]
"""What one spin can do: its win in stakes, the free spins it awards, and the chance of both."""


def pool_of(win: Credits) -> int | None:
    """Wins within a few percent of each other have the same."""
    return round(math.log(win) / _POOL_WIDTH) if win else None


@dataclass(frozen=True)
class Figure:
    value: Fraction | float
    interval: tuple[float, float] | None = None
    """The 95% interval of an estimate. An exact figure has none."""

    @property
    def exact(self) -> Fraction | None:
        """None for an estimate, and for a figure that is no fraction, such as a square root."""
        return self.value if isinstance(self.value, Fraction) and not self.interval else None

    @property
    def exact_text(self) -> str | None:
        """Such as `119/72`, and with its denominator even if that is 1."""
        exact = self.exact
        return None if exact is None else f"{exact.numerator}/{exact.denominator}"

    def __float__(self) -> float:
        return float(self.value)


@dataclass(frozen=True)
class Share:
    """What one winning combination adds to the return."""

    rule: int
    kind: str
    name: str
    per_spin: Figure
    """How many times it comes up in a paid spin, on average."""
    base_rtp: Figure
    feature_rtp: Figure
    rtp: Figure


@dataclass(frozen=True)
class RuleShare:
    rule: int
    kind: str
    base_rtp: Figure
    feature_rtp: Figure
    rtp: Figure


@dataclass(frozen=True, kw_only=True)
class Odds:
    """Bought free spins have no paid spin. Its figures are then those of the whole round."""

    wager: Wager
    jackpot_growth: float = 0
    """What the meters gain, which players get back on top of the return."""
    unseen_jackpots: tuple[str, ...] = ()
    """Those that a sample never won, and that its figures so leave out."""
    cycle: int
    """The number of equally likely outcomes of a paid spin."""
    rtp: Figure
    base_rtp: Figure
    feature_rtp: Figure
    hit_frequency: Figure
    """The chance that the paid spin pays anything."""
    profit_chance: Figure
    """The chance that the paid spin pays more than the stake."""
    std_dev: Figure
    """In stakes, of a paid spin with all the free spins that it leads to."""
    variance: Figure
    top_win: Credits
    """A paid spin's largest win in credits for each unit bet: if its chance is an estimate, only
    the largest that was seen."""
    top_win_chance: Figure
    trigger_chance: Figure
    """The chance that a paid spin starts free spins."""
    mean_free_spins: Figure
    """How many free spins are played once they start, retriggers included."""
    rules: tuple[RuleShare, ...]
    combinations: tuple[Share, ...]
    distribution: tuple[tuple[Credits, Figure], ...]
    """Each win of a paid spin, in credits for each unit bet from the smallest, with its chance."""
    spin_distributions: tuple[SpinDistribution, SpinDistribution]
    """Of a paid spin and of a free spin, with near wins pooled. The bands come from these."""

    def summary(self) -> dict[str, Any]:
        """The object that `luckyqt odds --json` prints."""
        keys = ("rtp", "base_rtp", "feature_rtp", "hit_frequency", "std_dev", "trigger_chance")
        figures: dict[str, Figure] = {key: getattr(self, key) for key in keys}
        intervals = {key: figure.interval for key, figure in figures.items() if figure.interval}
        return {
            "method": "estimated" if intervals else "exact",
            **{key: float(figure) for key, figure in figures.items()},
            "rtp_exact": self.rtp.exact_text,
            "cycle": self.cycle,
            "bet": self.wager.bet,
            "bought": self.wager.bought,
            "jackpot_growth": self.jackpot_growth,
            "unseen_jackpots": [*self.unseen_jackpots],
            "intervals": intervals,
        }
