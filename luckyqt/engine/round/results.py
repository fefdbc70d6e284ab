"""What has happened in a round."""

from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from typing import Any, Literal

from luckyqt.engine.features import Effect, Jackpot
from luckyqt.engine.rules import Win
from luckyqt.engine.window import Cell, Window

StepKind = Literal[
    "land", "change", "hold", "expand", "win", "award", "fall", "climb", "multiply",
    "bonus", "choice", "respin", "jackpot",
]  # fmt: skip


def _newer(default: object) -> Any:
    """A field that leaves the equality and the text of release 1.0's values as they were."""
    return field(default=default, compare=False, repr=False)


@dataclass(frozen=True, slots=True)
class Step:
    """One thing that happens in a spin. A later release may add kinds: show their `window`."""

    kind: StepKind
    window: Window
    """What is on show once it has happened."""
    cells: tuple[Cell, ...] = ()
    """Those that it is about. In a fall, those of the window before that have gone."""
    wins: tuple[Win, ...] = ()
    multiplier: int = 1
    """All that applies to its wins. A later step may multiply them again."""
    pay: int = 0
    """What it adds to the round, in credits for each unit bet and within the cap."""
    awarded: int = 0
    """The free spins that it adds."""
    effect: Effect | None = None
    """What a feature gave."""
    by: tuple[int, ...] = ()
    """The features that caused it, numbered as in `Win.rule`."""


@dataclass(frozen=True, slots=True)
class Spin:
    """One turn of the reels and what it pays."""

    stops: tuple[int, ...]
    window: Window
    """What the stops show, before any feature has changed it."""
    wins: tuple[Win, ...]
    """Those of all its steps."""
    free: bool
    multiplier: int
    """That of the free spins. Features multiply in the steps."""
    awarded: int
    """The free spins that this spin adds."""
    _: KW_ONLY
    steps: tuple[Step, ...] = _newer(())

    @property
    def pay(self) -> int:
        """Credits for each unit bet, with every multiplier and prize but the jackpots."""
        if self.steps:
            return sum([step.pay for step in self.steps])
        return self.multiplier * sum(win.credits for win in self.wins)

    @property
    def jackpots(self) -> tuple[Jackpot, ...]:
        return tuple([step.effect for step in self.steps if isinstance(step.effect, Jackpot)])


@dataclass(frozen=True)
class Round:
    """A paid spin, `spins[0]`, followed by its free spins. A bought round has only those."""

    bet: int
    """Units bet."""
    stake: int
    """Credits staked: the bet times the paytable's cost, and times the price if it was bought."""
    spins: tuple[Spin, ...]
    _: KW_ONLY
    draws: tuple[int, ...] = _newer(())
    """What its features drew. With the stops, they decide it."""
    ended_by: Literal["", "cap", "limit"] = _newer("")
    """Whether it reached the paytable's `max_win`, or was stopped as it might never have ended."""

    @property
    def bought(self) -> bool:
        return self.spins[0].free

    @cached_property
    def won(self) -> int:
        """Credits won, free spins and jackpots included."""
        return sum([credits_of(spin, self.bet) for spin in self.spins])


def credits_of(spin: Spin, bet: int) -> int:
    """All that it wins at that bet."""
    won = bet * spin.pay
    for step in spin.steps:
        won += step.effect.credits if isinstance(step.effect, Jackpot) else 0
    return won
