"""Cards, and the patterns that win on them."""

import hashlib
import secrets
from collections.abc import Collection
from random import Random

Card = tuple[tuple[int, ...], ...]
"""Five rows of five numbers, with 0 for the free centre."""
Square = tuple[int, int]
"""Row and column."""

LETTERS = "BINGO"
BALLS = range(1, 76)
FREE = 0
CENTRE = (2, 2)
MAX_PAPER_CARDS = 9_999

_FIVE = range(5)
_COLUMNS = [BALLS[15 * column : 15 * column + 15] for column in _FIVE]
_DIAGONALS = [frozenset((i, i) for i in _FIVE), frozenset((i, 4 - i) for i in _FIVE)]
_CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # None that could be read as another.

PATTERNS: dict[str, list[frozenset[Square]]] = {
    "line": [
        *(frozenset((row, column) for column in _FIVE) for row in _FIVE),
        *(frozenset((row, column) for row in _FIVE) for column in _FIVE),
        *_DIAGONALS,
    ],
    "corners": [frozenset({(0, 0), (0, 4), (4, 0), (4, 4)})],
    "x": [_DIAGONALS[0] | _DIAGONALS[1]],
    "coverall": [frozenset((row, column) for row in _FIVE for column in _FIVE)],
}
"""Each pattern's ways to win. Any one of them, fully called, is enough."""


def letter(ball: int) -> str:
    return LETTERS[(ball - 1) // 15]


def random_card(random: Random) -> Card:
    return _from_columns([random.sample(numbers, 5) for numbers in _COLUMNS])


def winning_squares(card: Card, called: Collection[int], pattern: str) -> frozenset[Square]:
    """The squares of every way that `card` has completed: empty if it has not won."""
    covered = {FREE, *called}
    complete = (way for way in PATTERNS[pattern] if all(card[r][c] in covered for r, c in way))
    return frozenset().union(*complete)


def new_set_code() -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(6))


def paper_card(set_code: str, number: int) -> Card:
    """Card `number` of a printed set. Printed cards outlast releases, so this may never change."""
    code = "".join(filter(str.isalnum, set_code)).upper()

    def rank(ball: int) -> bytes:
        return hashlib.sha256(f"luckyqt-bingo-1/{code}/{number}/{ball}".encode()).digest()

    return _from_columns([sorted(numbers, key=rank) for numbers in _COLUMNS])


def _from_columns(columns: list[list[int]]) -> Card:
    return tuple(
        tuple(FREE if (row, column) == CENTRE else columns[column][row] for column in _FIVE)
        for row in _FIVE
    )
