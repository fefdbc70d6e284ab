"""Printed cards. Each derives from its set's code and its number, which may never change."""

import hashlib
import re
import secrets
from collections.abc import Collection, Iterable
from functools import lru_cache
from itertools import count, groupby

from luckyqt.bingo.cards.patterns import Pattern
from luckyqt.bingo.cards.tickets import TICKETS_IN_A_STRIP, strip_of_tickets
from luckyqt.bingo.cards.variants import COLUMNS, Card, Variant, card_from_columns
from luckyqt.bingo.errors import BingoError
from luckyqt.language import tr

MAX_PAPER_CARDS = 9_999
_CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # None that could be read as another.
_RUN = re.compile(r"([0-9]{1,9})(?:-([0-9]{1,9}))?")


def new_set_code() -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(6))


@lru_cache(MAX_PAPER_CARDS)
def paper_card(set_code: str, number: int, variant: Variant = 75) -> Card:
    """Tickets 1 to 6 of a 90-ball set are one strip, 7 to 12 the next, and so on."""
    code = "".join(filter(str.isalnum, set_code)).upper()
    if variant == 90:
        strip, place = divmod(number - 1, TICKETS_IN_A_STRIP)
        return _strip(code, strip)[place]

    def rank(ball: int) -> bytes:
        return _digest(f"luckyqt-bingo-1/{code}/{number}/{ball}")

    return card_from_columns([sorted(balls, key=rank) for balls in COLUMNS[75]])


@lru_cache(1)
def cards_that_have_won(
    set_code: str, numbers: frozenset[int], pattern: Pattern, balls: tuple[int, ...]
) -> tuple[int, ...]:
    cards = ((n, paper_card(set_code, n, pattern.variant)) for n in sorted(numbers))
    return tuple(number for number, card in cards if pattern.winning_squares(card, balls))


@lru_cache(1)
def _strip(code: str, strip: int) -> list[Card]:
    # Python's own shuffle is free to change between its releases.
    ranks = (_digest(f"luckyqt-bingo-90-1/{code}/{strip}/{draw}") for draw in count())
    return strip_of_tickets(lambda items: sorted(items, key=lambda _: next(ranks)))


def _digest(text: str) -> bytes:
    return hashlib.sha256(text.encode()).digest()


def numbers_in(text: str) -> frozenset[int]:
    """The card numbers in a text such as `1-40, 55`. Raises `BingoError`."""
    numbers: set[int] = set()
    for run in re.findall(r"[^,;\s]+", re.sub(r"\s*[-–]\s*", "-", text)):
        found = _RUN.fullmatch(run)
        first, last = (int(found[1]), int(found[2] or found[1])) if found else (0, 0)
        if not 1 <= first <= last <= MAX_PAPER_CARDS:
            raise BingoError(
                tr(
                    "“{run}” is not a card number, or a run such as 1-40, up to {limit}.",
                    run=run[:20],
                    limit=MAX_PAPER_CARDS,
                )
            )
        numbers.update(range(first, last + 1))
    return frozenset(numbers)


def as_runs(numbers: Collection[int]) -> str:
    """The text that `numbers_in` reads."""

    def ends(run: Iterable[tuple[int, int]]) -> str:
        first, *rest = (number for _, number in run)
        return f"{first}-{rest[-1]}" if rest else str(first)

    runs = groupby(enumerate(sorted(numbers)), lambda pair: pair[1] - pair[0])
    return ", ".join(ends(run) for _, run in runs)
