"""What a host tells its clients. `docs/bingo-protocol.md` describes each event.

A key that came with version 2 has a default, which is what a version 1 host means by its silence.
"""

from dataclasses import dataclass, field
from typing import ClassVar, Literal

from luckyqt.bingo.cards.patterns import Pattern
from luckyqt.bingo.cards.variants import Card
from luckyqt.bingo.game.plans import Plan

Phase = Literal["waiting", "countdown", "calling", "checking", "over", "closed"]
"""In `checking` others can still share a valid claim. In `over` seated players see the result."""


@dataclass(frozen=True)
class Winner:
    name: str
    card: Card


@dataclass(frozen=True, kw_only=True)
class Result:
    """How a stage ended. With no winners, the bag ran out or the host ended the game."""

    game: int
    game_name: str = ""
    pattern: Pattern
    prize: str = ""
    winners: tuple[Winner, ...]
    balls: tuple[int, ...]
    ends_game: bool = True
    time: str = field(default="", compare=False)


@dataclass(frozen=True, kw_only=True)
class Event:
    kind: ClassVar[str]


@dataclass(frozen=True, kw_only=True)
class Listening(Event):
    """For the host's own log alone."""

    kind = "listening"
    address: str
    url: str
    urls: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Queued(Event):
    kind = "queued"
    id: str
    name: str


@dataclass(frozen=True, kw_only=True)
class Joined(Event):
    kind = "joined"
    name: str
    cards: tuple[Card, ...]


@dataclass(frozen=True, kw_only=True)
class Dealt(Joined):
    """As the player alone hears it."""

    id: str
    signatures: tuple[str, ...]
    warnings: int = 0


@dataclass(frozen=True, kw_only=True)
class Status(Event):
    kind = "status"
    game: int = 1
    phase: Phase = "waiting"
    pattern: str = "line"
    balls: tuple[int, ...] = ()
    seconds_left: float | None = None
    paused: bool = False
    players: int = 0
    title: str = ""
    plan: Plan | None = None
    stage: int = 0
    result: Result | None = None
    max_cards: int | None = None
    auto_mark: bool = True
    locked: bool = False


@dataclass(frozen=True, kw_only=True)
class Ball(Event):
    kind = "ball"
    number: int
    call: int = 0


@dataclass(frozen=True, kw_only=True)
class CriedWolf(Event):
    kind = "warning"
    name: str = ""
    warnings: int


@dataclass(frozen=True, kw_only=True)
class Ignored(Event):
    kind = "ignored"


@dataclass(frozen=True, kw_only=True)
class StageWon(Event):
    kind = "stage_won"
    game: int = 1
    winners: tuple[Winner, ...]
    balls: tuple[int, ...]
    pattern: str
    prize: str = ""


@dataclass(frozen=True, kw_only=True)
class GameOver(StageWon):
    kind = "game_over"


@dataclass(frozen=True, kw_only=True)
class Refused(Event):
    kind = "refused"
    message: str
    code: str = ""
    limit: int | None = None


def event_of(result: Result) -> StageWon:
    return (GameOver if result.ends_game else StageWon)(
        game=result.game,
        winners=result.winners,
        balls=result.balls,
        pattern=result.pattern.name,
        prize=result.prize,
    )
