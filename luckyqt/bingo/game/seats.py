"""Who may have a seat, their cards, and the signatures that tie a card to its player."""

import hmac
import json
from itertools import count, islice
from random import Random

from luckyqt.bingo.cards.variants import Card, random_cards
from luckyqt.bingo.game.evening import Evening, Seat
from luckyqt.bingo.game.events import Dealt, Queued
from luckyqt.bingo.game.refusals import RefusalError

LONGEST_NAME = 30
_JOINERS = "\u200c\u200d"  # Unprintable, but Persian words and many emoji are spelt with them.


def admit(evening: Evening, wish: Seat) -> None:
    """Give `wish` its number and a name of its own, and seat it. Raises `RefusalError`."""
    settings, name = evening.settings, plain_text(wish.name, LONGEST_NAME)
    # A player who is leaving after this game takes up no room in the next.
    others = [s for s in evening.seats if s.stays or not (s.cards and evening.has_begun)]
    if evening.has_no_game_to_begin:
        raise RefusalError("no_more_games")
    if evening.locked:
        raise RefusalError("locked")
    if not name:
        raise RefusalError("no_name")
    if wish.wanted_cards < 1 or (wish.wanted_cards > settings.max_cards and not wish.stays):
        raise RefusalError("cards", settings.max_cards)
    if wish.version == 1 and not evening.next_plan.suits_version_1:
        raise RefusalError("old_client")
    if len(others) >= settings.max_players:
        raise RefusalError("full", settings.max_players)
    if (
        wish.address
        and [s.address for s in others].count(wish.address) >= settings.seats_per_address
    ):
        raise RefusalError("crowded_address", settings.seats_per_address)
    taken = {seat.name.casefold() for seat in evening.seats}
    names = (f"{name} ({n})" if n > 1 else name for n in count(1))
    evening.seats_given += 1
    wish.number, wish.name = (
        evening.seats_given,
        next(n for n in names if n.casefold() not in taken),
    )
    wish.wanted_cards = min(wish.wanted_cards, settings.max_cards)
    evening.seats.append(wish)


def deal(evening: Evening, seats: list[Seat], random: Random) -> None:
    """Give each of `seats` cards that nobody else holds."""
    held = {card for seat in evening.seats for card in seat.cards}
    for seat in seats:
        wanted = min(seat.wanted_cards, evening.settings.max_cards)
        unheld = (card for card in random_cards(evening.plan.variant, random) if card not in held)
        seat.cards, seat.warnings = (), 0
        for card in islice(unheld, wanted):
            held.add(card)
            seat.cards += (card,)


def greeting(evening: Evening, seat: Seat) -> Queued | Dealt:
    if not seat.cards:
        return Queued(id=seat.id, name=seat.name)
    signatures = tuple(_signature(evening, seat, card) for card in seat.cards)
    return Dealt(
        name=seat.name, cards=seat.cards, id=seat.id, signatures=signatures, warnings=seat.warnings
    )


def is_signed(evening: Evening, seat: Seat, card: Card, signature: str) -> bool:
    return signature.isascii() and hmac.compare_digest(_signature(evening, seat, card), signature)


def _signature(evening: Evening, seat: Seat, card: Card) -> str:
    signed = json.dumps([evening.game, seat.id, card])
    return hmac.new(evening.key.encode(), signed.encode(), "sha256").hexdigest()


def plain_text(text: str, longest: int) -> str:
    """One short line, with nothing in it that could steer a terminal or reverse the text."""
    kept = (mark for mark in " ".join(text.split()) if mark.isprintable() or mark in _JOINERS)
    return "".join(kept)[:longest].strip(" " + _JOINERS)
