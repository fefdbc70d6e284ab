"""What a window is told about a game: snapshots that are safe to pass between threads."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from luckyqt.bingo.cards.patterns import Pattern
from luckyqt.bingo.cards.variants import Card, ball_name
from luckyqt.bingo.game.evening import Mode, PaperCard
from luckyqt.bingo.game.events import Phase, Result
from luckyqt.bingo.game.plans import HostSettings, Plan, Programme, plan_of


@dataclass(frozen=True, kw_only=True)
class GameView:
    """What everyone may see."""

    phase: Phase | Literal["connecting", "queued", "failed"] = "waiting"
    game: int = 1
    title: str = ""
    plan: Plan = field(default_factory=plan_of)
    stage: int = 0
    balls: tuple[int, ...] = ()
    seconds_left: float | None = None
    """Of the countdown, when this snapshot was taken."""
    paused: bool = False
    result: Result | None = None
    """Of the last stage to end, until another ball is called or another game begins."""

    @property
    def pattern(self) -> Pattern:
        return self.plan.stages[self.stage].pattern

    @property
    def prize(self) -> str:
        return self.plan.stages[self.stage].prize

    @property
    def is_in_play(self) -> bool:
        return self.phase in ("calling", "checking")

    def ball_name(self, ball: int) -> str:
        return ball_name(ball, self.plan.variant)


class SeatView(NamedTuple):
    number: int
    """How the host refers to the player. It is not the player's secret ID."""
    name: str
    cards: int
    """None yet for a player who waits for the next game."""
    warnings: int
    connected: bool


@dataclass(frozen=True, kw_only=True)
class HostView(GameView):
    urls: tuple[str, ...] = ("",)
    """Of the page for phones, the likeliest first."""
    shared: bool = False
    problem: str = ""
    """Why the evening is not being stored."""
    settings: HostSettings = field(default_factory=HostSettings)
    programme: Programme = field(default_factory=Programme)
    games_begun: int = 0
    follows_programme: bool = False
    mode: Mode = "timer"
    by_hand: bool = False
    no_more_games: bool = False
    locked: bool = False
    seats: tuple[SeatView, ...] = ()
    claimants: tuple[str, ...] = ()
    paper_winners: tuple[PaperCard, ...] = ()
    checked_card: PaperCard | None = None
    results: tuple[Result, ...] = ()


@dataclass(frozen=True, kw_only=True)
class PlayerView(GameView):
    phase: Phase | Literal["connecting", "queued", "failed"] = "connecting"
    """`failed` is final, and `message` says why."""
    reconnecting: bool = False
    keeps_seat: bool = False
    """For the next game. A version 1 host keeps none."""
    cards: tuple[Card, ...] = ()
    name: str = ""
    """As the host has it, which adds a number to one that is taken."""
    warnings: int = 0
    """At `MAX_WARNINGS` the player is out of this game, and can only watch."""
    max_cards: int | None = None
    auto_mark: bool = True
    message: str = ""

    @property
    def has_ended(self) -> bool:
        """Whether no more is to come for this seat."""
        return self.phase == "failed" or (self.phase == "over" and not self.keeps_seat)
