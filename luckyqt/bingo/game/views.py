"""What a window is told about a game: snapshots that are safe to pass between threads."""

from dataclasses import dataclass
from typing import Literal

from luckyqt.bingo.game.cards import PATTERNS, Card
from luckyqt.engine.errors import LuckyQtError
from luckyqt.language import tr

DEFAULT_PORT = 8075
MAX_WARNINGS = 3
LONGEST_NAME = 30
RANGES = {
    "countdown": (0, 3_600),
    "interval": (0, 600),
    "max_players": (1, 5_000),
    "max_cards": (1, 6),
}

Phase = Literal["waiting", "countdown", "calling", "checking", "closed"]
"""`checking` is the moment after a valid claim, in which others can still share the win."""


class BingoError(LuckyQtError):
    """A bingo game cannot be hosted or joined."""


@dataclass(frozen=True)
class HostSettings:
    countdown: float = 30.0
    interval: float = 6.0
    max_players: int = 100
    max_cards: int = 3
    pattern: str = "line"

    def __post_init__(self) -> None:
        for key, (minimum, maximum) in RANGES.items():
            if not minimum <= getattr(self, key) <= maximum:
                raise BingoError(
                    tr(
                        "{key} must be from {minimum} to {maximum:,}.",
                        key=key,
                        minimum=minimum,
                        maximum=maximum,
                    )
                )
        check_pattern(self.pattern)


def check_pattern(name: str) -> None:
    if name not in PATTERNS:
        raise BingoError(
            tr(
                "There is no pattern “{name}”. Use one of: {all}.",
                name=name,
                all=", ".join(PATTERNS),
            )
        )


@dataclass(frozen=True)
class Winner:
    name: str
    card: Card


@dataclass(frozen=True)
class Result:
    """A finished game. With no winners, the bag ran out or the host ended it."""

    winners: tuple[Winner, ...]
    balls: tuple[int, ...]
    pattern: str


@dataclass(frozen=True)
class SeatView:
    number: int
    """How the host refers to the player. It is not the player's secret ID."""
    name: str
    cards: int
    warnings: int
    connected: bool
    queued: bool


@dataclass(frozen=True, kw_only=True)
class HostView:
    address: str = ""
    shared: bool = False
    phase: Phase = "waiting"
    game: int = 1
    pattern: str = "line"
    balls: tuple[int, ...] = ()
    seconds_left: float | None = None
    """Of the countdown, when this snapshot was taken."""
    paused: bool = False
    by_hand: bool = False
    no_more_games: bool = False
    seats: tuple[SeatView, ...] = ()
    result: Result | None = None
    """Of the last game, until the next one calls its first ball."""


@dataclass(frozen=True, kw_only=True)
class PlayerView:
    phase: Phase | Literal["connecting", "queued", "over", "failed"] = "connecting"
    """`over` and `failed` are final. A failure's `message` says why."""
    reconnecting: bool = False
    cards: tuple[Card, ...] = ()
    name: str = ""
    """As the host has it, which adds a number to one that is taken."""
    pattern: str = "line"
    balls: tuple[int, ...] = ()
    seconds_left: float | None = None
    paused: bool = False
    warnings: int = 0
    """At `MAX_WARNINGS` the player is out of this game, and can only watch."""
    result: Result | None = None
    message: str = ""
