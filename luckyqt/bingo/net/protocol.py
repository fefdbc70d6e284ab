"""The JSON messages, as each side writes and checks them. `docs/bingo-protocol.md` has them all."""

from functools import cache
from typing import Annotated, Any, Literal
from urllib.parse import urlsplit

from pydantic import AfterValidator, BaseModel, ConfigDict, TypeAdapter
from pydantic_core import to_jsonable_python

from luckyqt.bingo.cards.variants import COLUMNS, ROWS, Card, variant_of
from luckyqt.bingo.errors import BingoError
from luckyqt.bingo.game import events
from luckyqt.bingo.game.evening import DEFAULT_PORT
from luckyqt.bingo.game.events import Event
from luckyqt.language import tr

VERSION = 2
VERSION_HEADER = "Bingo-Protocol"

_SECONDS_IN_A_DAY = 86_400
_KEYS_OF_VERSION_1 = {
    "queued": "id name",
    "joined": "name cards id signatures warnings",
    "status": "game phase pattern balls seconds_left paused players",
    "ball": "number call",
    "warning": "name warnings",
    "ignored": "",
    "game_over": "game winners balls pattern",
    "refused": "message",
}
_HEARD_BY_PLAYERS: dict[str, type[Event]] = {
    event.kind: event
    for event in (
        *(events.Queued, events.Dealt, events.Status, events.Ball, events.CriedWolf),
        *(events.Ignored, events.StageWon, events.GameOver, events.Refused),
    )
}


def _checked_card(card: Card) -> Card:
    variant = variant_of(card)
    has_its_shape = [len(row) for row in card] == [len(COLUMNS[variant])] * ROWS[variant]
    if not (has_its_shape and all(0 <= ball <= variant for row in card for ball in row)):
        raise ValueError("not a card")
    return card


class _Message(BaseModel):
    """Unknown keys are passed over, so that a later release can add some."""

    model_config = ConfigDict(strict=True)


class Hello(_Message):
    type: Literal["join", "resume", "listen"]
    version: int
    name: str = ""
    cards: int = 1
    id: str = ""
    stay: object = False
    """Of any type, since version 1 passed it over."""


class Claim(_Message):
    type: Literal["claim"]
    id: str
    card: Annotated[Card, AfterValidator(_checked_card)]
    signature: str


class Leave(_Message):
    type: Literal["leave"]


class _AnyEvent(_Message):
    event: str


PLAYER_MESSAGE: TypeAdapter[Claim | Leave] = TypeAdapter(Claim | Leave)


def keys_of(event: Event, version: int = VERSION) -> dict[str, Any]:
    keys: dict[str, Any] = to_jsonable_python(event)
    if version == 1:
        keys = {key: keys[key] for key in _KEYS_OF_VERSION_1[event.kind].split() if key in keys}
        keys |= {"phase": "waiting"} if keys.get("phase") == "over" else {}
    return {"event": event.kind, **keys}


def read_event(text: str | bytes) -> Event | None:
    """None for a kind that this release does not know. Raises `ValueError` if it is unsound."""
    kind = _AnyEvent.model_validate_json(text).event
    if kind not in _HEARD_BY_PLAYERS:
        return None
    event = _reader(kind).validate_json(text, strict=True)
    _check(event)
    return event


@cache
def _reader(kind: str) -> TypeAdapter[Event]:
    return TypeAdapter(_HEARD_BY_PLAYERS[kind])


def _check(event: Event | events.Result) -> None:
    """What the types cannot say, and a window could not draw."""
    cards = [*getattr(event, "cards", ()), *(w.card for w in getattr(event, "winners", ()))]
    for card in cards:
        _checked_card(card)
    match event:
        case events.Dealt() if len(event.signatures) < len(event.cards):
            raise ValueError("a card has no signature")
        case events.Status(plan=plan, seconds_left=seconds):
            if not 0 <= event.stage < (len(plan.stages) if plan else 1):
                raise ValueError("no such stage")
            if not 0 <= (seconds or 0) <= _SECONDS_IN_A_DAY:
                raise ValueError("no such countdown")
            if event.result:
                _check(event.result)


def url_of(address: str) -> str:
    """From `host`, `host:port`, or either after `ws://` or `http://`. Nothing is this computer."""
    address = address.strip() or "127.0.0.1"
    try:
        parts = urlsplit(address if "://" in address else f"ws://{address}")
        if parts.scheme in ("ws", "http") and parts.hostname and " " not in address:
            parts.hostname.encode("idna")
            host = f"[{parts.hostname}]" if ":" in parts.hostname else parts.hostname
            return f"ws://{host}:{parts.port or DEFAULT_PORT}"
    except ValueError:
        pass
    raise BingoError(
        tr("“{address}” is not an address. Use the one on the host’s screen.", address=address)
    )
