"""All that a host has to remember to carry on after a kill. It is stored field by field.

So a field's value is replaced and never changed in place, and a new field needs a default.
"""

import secrets
from dataclasses import dataclass, field
from typing import Literal

from luckyqt.bingo.cards.variants import Card
from luckyqt.bingo.game.events import Phase, Result, Winner
from luckyqt.bingo.game.paper_names import paper_name, shown_winner
from luckyqt.bingo.game.plans import HostSettings, Plan, Programme, Stage, plan_of

DEFAULT_PORT = 8075
MAX_WARNINGS = 3

Mode = Literal["timer", "hand", "paused", "paper"]
"""How balls are called. In `paper` the host is checking printed cards, and all else waits."""


@dataclass(eq=False)
class Seat:
    name: str
    wanted_cards: int
    address: str = ""
    """Empty for this computer."""
    version: int = 1
    stays: bool = False
    """For the games after this one."""
    number: int = 0
    """How the host refers to it."""
    id: str = field(default_factory=lambda: secrets.token_urlsafe(16))
    """A secret between the host and this player."""
    cards: tuple[Card, ...] = ()
    """Empty while the player waits for the next game."""
    warnings: int = 0
    connected: bool = True
    games_away: int = 0

    @property
    def is_out(self) -> bool:
        return self.warnings >= MAX_WARNINGS


@dataclass(frozen=True)
class PaperCard:
    set_code: str
    number: int
    card: Card
    holder: str = ""

    @property
    def winner(self) -> Winner:
        return Winner(paper_name(self.number, self.holder), self.card)

    @property
    def name(self) -> str:
        return shown_winner(self.winner.name)


@dataclass(frozen=True)
class Door:
    """Where players find the host."""

    port: int = DEFAULT_PORT
    shared: bool = False
    origins: tuple[str, ...] = ()


@dataclass
class Evening:
    settings: HostSettings = field(default_factory=HostSettings)
    door: Door = field(default_factory=Door)
    programme: Programme = field(default_factory=Programme)
    games_begun: int = 0
    """Of the programme."""
    is_past_programme: bool = False
    """Whether the host has asked for more games after its last."""
    last_game: int | None = None
    key: str = field(default_factory=lambda: secrets.token_hex(32))
    """Signs the cards."""
    locked: bool = False
    modes: tuple[Mode, ...] = ("timer",)
    """The last is in force, and gives way to the one before."""

    game: int = 1
    phase: Phase = "waiting"
    plan: Plan = field(default_factory=plan_of)
    stage: int = 0
    balls: tuple[int, ...] = ()
    claims: tuple[tuple[int, Winner], ...] = ()
    """The valid ones of this stage, each with its seat's number."""
    paper_winners: tuple[PaperCard, ...] = ()

    results: tuple[Result, ...] = ()
    finished_ids: tuple[str, ...] = ()
    """Of the seats that the last game took with it, whose players may have missed its end."""
    removed_ids: tuple[str, ...] = ()
    seats_given: int = 0
    seats: list[Seat] = field(default_factory=list)
    """Stored one by one."""
    is_over: bool = False
    """Whether the host has closed with nothing left to resume."""

    @property
    def stage_in_play(self) -> Stage:
        return self.plan.stages[self.stage]

    @property
    def is_in_play(self) -> bool:
        return self.phase in ("calling", "checking")

    @property
    def has_begun(self) -> bool:
        """Whether it is too late to be dealt into this game, or to change its plan."""
        return self.is_in_play or self.phase == "over"

    @property
    def follows_programme(self) -> bool:
        return bool(self.programme.games) and not self.is_past_programme

    @property
    def games_to_come(self) -> tuple[Plan, ...]:
        return self.programme.games[self.games_begun :]

    @property
    def next_plan(self) -> Plan:
        """Of the next game to begin."""
        return next(iter(self.games_to_come), self.settings.plan)

    @property
    def has_no_game_to_begin(self) -> bool:
        next_game = self.game + self.has_begun
        is_past_the_last = self.last_game is not None and next_game > self.last_game
        return is_past_the_last or (self.follows_programme and not self.games_to_come)

    @property
    def fresh_result(self) -> Result | None:
        """The last one, until another ball is called or another game begins."""
        last = self.results[-1] if self.results else None
        if last and self.has_begun and (last.game, last.balls) != (self.game, self.balls):
            return None
        return last
