"""The JSON messages, as each side checks them. `docs/bingo.md` describes them."""

from typing import Annotated, Literal
from urllib.parse import urlsplit

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

from luckyqt.bingo.game.views import DEFAULT_PORT, BingoError, Phase
from luckyqt.language import tr

VERSION = 1

_Ball = Annotated[int, Field(ge=1, le=75)]
_Row = Annotated[tuple[Annotated[int, Field(ge=0, le=75)], ...], Field(min_length=5, max_length=5)]
_Card = Annotated[tuple[_Row, ...], Field(min_length=5, max_length=5)]
_Pattern = Literal["line", "corners", "x", "coverall"]


class _Message(BaseModel):
    """Unknown keys are passed over, so that a later release can add some."""

    model_config = ConfigDict(strict=True)


class Hello(_Message):
    type: Literal["join", "resume", "listen"]
    version: int
    name: str = ""
    cards: int = 1
    id: str = ""


class Claim(_Message):
    type: Literal["claim"]
    id: str
    card: _Card
    signature: str


class Leave(_Message):
    type: Literal["leave"]


class WinnerKeys(_Message):
    name: str
    card: _Card


class HostEvent(_Message):
    """Any event, as a player reads it. Each kind fills in its own keys."""

    event: str
    id: str = ""
    name: str = ""
    cards: tuple[_Card, ...] = ()
    signatures: tuple[str, ...] = ()
    warnings: int = 0
    phase: Phase = "waiting"
    pattern: _Pattern = "line"
    balls: tuple[_Ball, ...] = ()
    seconds_left: Annotated[float, Field(ge=0, le=86_400)] | None = None
    paused: bool = False
    number: _Ball = 1
    winners: tuple[WinnerKeys, ...] = ()
    message: str = ""


PLAYER_MESSAGE: TypeAdapter[Claim | Leave] = TypeAdapter(Claim | Leave)


def url_of(address: str) -> str:
    """From `host`, `host:port` or `ws://host:port`. Nothing at all means this computer."""
    address = address.strip() or "127.0.0.1"
    try:
        parts = urlsplit(address if "://" in address else f"ws://{address}")
        if parts.scheme == "ws" and parts.hostname and " " not in address:
            parts.hostname.encode("idna")
            host = f"[{parts.hostname}]" if ":" in parts.hostname else parts.hostname
            return f"ws://{host}:{parts.port or DEFAULT_PORT}"
    except ValueError:
        pass
    raise BingoError(
        tr("“{address}” is not an address. Use the one on the host’s screen.", address=address)
    )
