"""The two variants of bingo: their balls, and how their cards are dealt."""

from collections.abc import Iterable, Iterator
from random import Random
from typing import Literal

from luckyqt.bingo.cards.tickets import TICKET_COLUMNS, strip_of_tickets

Variant = Literal[75, 90]
"""The number of balls."""
Card = tuple[tuple[int, ...], ...]
"""Rows of numbers, with 0 for the free centre or a blank."""
Square = tuple[int, int]
"""Row and column."""

VARIANTS: tuple[Variant, ...] = (75, 90)
ROWS: dict[Variant, int] = {75: 5, 90: 3}
COLUMNS: dict[Variant, list[range]] = {
    75: [range(first, first + 15) for first in range(1, 76, 15)],
    90: TICKET_COLUMNS,
}
"""The balls that each column of a card can hold."""
LETTERS = "BINGO"
FREE = 0
CENTRE = (2, 2)


def variant_of(card: Card) -> Variant:
    return 90 if len(card) == ROWS[90] else 75


def squares_of(variant: Variant) -> list[Square]:
    return [(r, c) for r in range(ROWS[variant]) for c in range(len(COLUMNS[variant]))]


def column_of(ball: int, variant: Variant) -> int:
    return (ball - 1) // 15 if variant == 75 else min(ball // 10, 8)


def letter(ball: int, variant: Variant) -> str:
    """Empty in 90-ball, whose columns have none."""
    return LETTERS[column_of(ball, variant)] if variant == 75 else ""


def ball_name(ball: int, variant: Variant) -> str:
    return f"{letter(ball, variant)} {ball}".strip()


def random_cards(variant: Variant, random: Random) -> Iterator[Card]:
    """Without end. Tickets come strip by strip, so the first six share no number."""

    def shuffled(items: Iterable[int]) -> list[int]:
        return random.sample(listed := list(items), len(listed))

    while True:
        if variant == 75:
            yield card_from_columns([random.sample(balls, 5) for balls in COLUMNS[75]])
        else:
            yield from strip_of_tickets(shuffled)


def card_from_columns(columns: list[list[int]]) -> Card:
    """A 75-ball card, of the first five balls in each list."""
    return tuple(
        tuple(FREE if (row, column) == CENTRE else columns[column][row] for column in range(5))
        for row in range(5)
    )
