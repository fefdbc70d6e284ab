"""The players of a game, and the signatures that tie a card to one of them."""

import hmac
import json
import secrets
from dataclasses import dataclass, field

from luckyqt.bingo.game.cards import Card
from luckyqt.bingo.game.views import LONGEST_NAME, MAX_WARNINGS


@dataclass(eq=False)
class Seat:
    number: int
    name: str
    wanted_cards: int
    id: str = field(default_factory=lambda: secrets.token_urlsafe(16))
    """A secret between the host and this player."""
    cards: tuple[Card, ...] = ()
    """Empty while the player waits for the next game."""
    warnings: int = 0
    connected: bool = True

    @property
    def is_out(self) -> bool:
        return self.warnings >= MAX_WARNINGS


class Signer:
    """HMAC-SHA256 under a key that lasts as long as one run of the host."""

    def __init__(self) -> None:
        self._key = secrets.token_bytes(32)

    def sign(self, game: int, seat: Seat, card: Card) -> str:
        return hmac.new(self._key, json.dumps([game, seat.id, card]).encode(), "sha256").hexdigest()

    def verify(self, game: int, seat: Seat, card: Card, signature: str) -> bool:
        return signature.isascii() and hmac.compare_digest(self.sign(game, seat, card), signature)


def plain_name(name: str) -> str:
    """One short line, with nothing in it that could steer a terminal or reverse the text."""
    return "".join(filter(str.isprintable, " ".join(name.split())))[:LONGEST_NAME].strip()
