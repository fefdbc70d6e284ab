"""What a feature can make happen, besides changing symbols. The cabinet has a show for each."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from luckyqt.engine.window import Cell


@dataclass(frozen=True, slots=True)
class Multiplier:
    """A factor, with more to say than its number."""

    factor: int
    name: str = ""
    cells: Sequence[Cell] = ()
    """The symbols that give it."""
    rung: int | None = None
    """Its place on the feature's `ladder`, from 0."""


@dataclass(frozen=True, slots=True)
class Bonus:
    """A prize to which no multiplier applies."""

    credits: int
    """For each unit bet."""
    name: str = ""
    cells: Sequence[Cell] = ()
    wheel: Sequence[int] = ()
    """The prizes that it was drawn from, to spin as a wheel."""


@dataclass(frozen=True, slots=True)
class Choice:
    """A symbol that has been drawn. It stays on show for the rest of the round."""

    symbol: str
    among: Sequence[str] = ()
    name: str = ""


@dataclass(frozen=True, slots=True)
class Respin:
    """The coins that are held, at the start of some respins or after one of them."""

    coins: Mapping[Cell, str]
    left: int
    """The respins still to come."""


@dataclass(frozen=True, slots=True)
class Jackpot:
    """A meter that is stored with the wallet. No bet, multiplier or cap changes what it pays."""

    name: str
    credits: int
    """Where it starts. In a `Step`, what it paid."""
    grows: float = 0
    """The percent of each stake that it gains."""
    cells: Sequence[Cell] = ()
    """Those that have won it."""
    min_bet: int = 1
    """At a smaller bet it is not won."""


Effect = Multiplier | Bonus | Choice | Respin | Jackpot
