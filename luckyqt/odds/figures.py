"""The odds of a paytable, as plain data. Returns are fractions of the stake."""

from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Any, NamedTuple

from luckyqt.odds.wager import Wager

BAND_ROUNDS = (100, 1_000, 10_000, 100_000, 1_000_000)
RANGE_EDGES = (0, 1, 2, 5, 10, 20, 50, 100, 200, 500, 1_000)
"""Where the ranges of wins begin, in the stakes of one paid spin."""

Credits = int | Fraction
"""For each unit bet. A jackpot is shared among the units, and so may leave a fraction."""
SpinDistribution = tuple[tuple[float, int, float], ...]
"""What one spin can do: its win in credits, the free spins it awards, and the chance of both."""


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
        if (exact := self.exact) is None:
            return None
        # Python refuses to write an int of over 4,300 digits, but not a Decimal.
        return f"{Decimal(exact.numerator)}/{Decimal(exact.denominator)}"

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


@dataclass(frozen=True)
class Hits:
    """One combination at one pay, in paid or in free spins: a row of a PAR sheet."""

    rule: int
    kind: str
    name: str
    free: bool
    pay: Figure
    """Credits, with the multiplier of the free spins. Where they vary, their mean."""
    per_spin: Figure
    """How many times it comes up in a spin of its sort, on average."""
    rtp: Figure


@dataclass(frozen=True)
class Change:
    """The paid or free spins in which a feature changes the window. These may overlap."""

    rule: int
    kind: str
    free: bool
    per_spin: Figure
    rtp: Figure
    """All that those spins win, before any cap."""


@dataclass(frozen=True)
class TopWin:
    credits: Credits
    chance: Figure
    """If this is an estimate, the win is only the largest that was seen."""


@dataclass(frozen=True)
class WinRange:
    """Wins of at least `low` stakes of a paid spin, and under `high`. 0 to 0 is no win."""

    low: int
    high: int | None
    chance: Figure
    rtp: Figure


@dataclass(frozen=True)
class Ranges:
    rounds: tuple[WinRange, ...]
    bonus: tuple[WinRange, ...]
    """What the free spins win together, given that they have started."""
    approximate: bool = False
    """Whether wins were rounded to find them."""


class Branch(NamedTuple):
    """One way that a round can be: a paid spin, and free spins that are independent and alike."""

    chance: float
    paid: SpinDistribution
    free: SpinDistribution


@dataclass(frozen=True, kw_only=True)
class Headline:
    """Bought free spins have no paid spin. Its figures are then those of the whole round."""

    wager: Wager
    jackpot_growth: float = 0
    """What the meters gain, which players get back on top of the return."""
    unseen_jackpots: tuple[str, ...] = ()
    """Those that a sample never won, and that its figures so leave out."""
    cycle: int
    """The number of equally likely outcomes of a paid spin's stops."""
    rtp: Figure
    base_rtp: Figure
    feature_rtp: Figure
    hit_frequency: Figure
    """The chance that the paid spin pays anything."""
    std_dev: Figure
    """In stakes, of a paid spin with all the free spins that it leads to."""
    variance: Figure
    trigger_chance: Figure
    """The chance that a paid spin starts free spins."""
    mean_free_spins: Figure
    """How many free spins are played once they start, retriggers included."""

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


@dataclass(frozen=True, kw_only=True)
class Odds(Headline):
    profit_chance: Figure
    """The chance that the paid spin pays more than the stake."""
    top_win: Credits
    """A paid spin's largest win in credits for each unit bet: if its chance is an estimate, only
    the largest that was seen."""
    top_win_chance: Figure
    max_win: TopWin | None
    """Of a whole round. None if retriggers leave it no limit."""
    rules: tuple[RuleShare, ...]
    """Every rule, and each feature that adds to the return. `max_win` comes last, and takes."""
    combinations: tuple[Share, ...]
    hits: tuple[Hits, ...]
    changes: tuple[Change, ...]
    distribution: tuple[tuple[Credits, Figure], ...]
    """Each win of a paid spin, in credits for each unit bet from the smallest, with its chance.
    A sample that saw very many has them rounded."""
    branches: tuple[Branch, ...]
    """The bands come from these."""
    known_ranges: Ranges | None
    """If None, `ranges.ranges_of` finds them from the branches, which takes a moment."""
