"""What a feature does, stated as data. Each `name` is that of its wins or its multipliers."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from fractions import Fraction
from typing import Literal, NamedTuple, TypeGuard

from luckyqt.engine.features import PHASES, Feature
from luckyqt.engine.paytable import Paytable
from luckyqt.fastforms.readings import Count, Matches, Reading


class Reveal(NamedTuple):
    """A symbol turns into a drawn one as it lands."""

    symbol: str
    draw: Mapping[str, int]
    each: Literal["spin", "reel", "cell"]


class Hold(NamedTuple):
    """The counted cells of a free spin's first window stay for the rest of the round."""

    cells: Count


class Spread(NamedTuple):
    """Each counted cell covers those within reach, with `becomes` or with its own symbol."""

    cells: Count
    becomes: str | None
    left: int
    right: int
    up: int
    down: int
    spares: Collection[str]


class Falls(NamedTuple):
    """Winning and triggering cells go, as in a cascade with these keys."""

    name: str
    multipliers: Sequence[int]
    carry: bool
    scatters_stay: bool


class DrawnFactor(NamedTuple):
    name: str
    draw: Mapping[int, int]
    each: Literal["window", "spin", "round"]


class ReadFactor(NamedTuple):
    """A factor for the wins of each window, or for those of the spin from its last window."""

    name: str
    reads: Sequence[Count]
    factor: Callable[..., int]
    """Takes a number for each of `reads`."""
    each: Literal["window", "spin"]


class Chosen(NamedTuple):
    """One of `pays` is drawn for a round. It pays in the first window of each free spin."""

    pays: Mapping[str, Sequence[tuple[str, int]]]
    """The name and the credits, for each number of reels that show it, from 0."""


class Winnings(NamedTuple):
    """Credits to which no multiplier applies: some that are certain, and some draws."""

    name: str
    reads: Sequence[Reading]
    key: Callable[..., int]
    """Takes a number for each of `reads`. 0 is nothing won. A spin's keys are added up."""
    outcomes: Callable[[int], Mapping[tuple[int, int], Fraction | float]]
    """For a key, the chance of each `(credits, draws)`."""
    draw: Mapping[int, int]
    """The weight of each number of credits."""
    at_the_end: bool
    """Whether it reads only the last window. If not, it triggers whenever scatters count."""


class Meter(NamedTuple):
    """A jackpot that is won once if any payline of the first window fits."""

    name: str
    lines: Matches
    credits: int
    min_bet: int


FeatureForm = Reveal | Hold | Spread | Falls | DrawnFactor | ReadFactor | Chosen | Winnings | Meter


class FastFeature(Feature, ABC):
    """A feature whose odds need no round to be played in Python."""

    @abstractmethod
    def fast_form(self, paytable: Paytable) -> FeatureForm: ...


def has_feature_form(feature: Feature) -> TypeGuard[FastFeature]:
    """False for a subclass that changes a phase alone, as the form it inherits is then wrong."""
    telling = {*PHASES, "delays_scatters", "fast_form"}
    nearest = next(cls for cls in type(feature).__mro__ if telling & vars(cls).keys())
    return isinstance(feature, FastFeature) and "fast_form" in vars(nearest)
