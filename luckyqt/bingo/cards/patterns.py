"""What wins on a card."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import count, islice

from luckyqt.bingo.cards.variants import (
    CENTRE,
    FREE,
    Card,
    Square,
    Variant,
    squares_of,
    variant_of,
)
from luckyqt.bingo.errors import BingoError
from luckyqt.language import tr

MAX_WAYS = 100
Way = tuple[Square, ...]


@dataclass(frozen=True)
class Pattern:
    name: str
    """For files and the command line."""
    title: str
    variant: Variant
    ways: tuple[Way, ...]
    need: int = 1
    """How many of the ways have to be complete."""

    def __post_init__(self) -> None:
        if not 1 <= len(self.ways) <= MAX_WAYS:
            raise BingoError(tr("A pattern has 1 to {limit} ways to win.", limit=MAX_WAYS))
        on_the_card = set(squares_of(self.variant))
        for number, way in enumerate(self.ways, 1):
            if not ({*way} - {CENTRE} and on_the_card.issuperset(way)):
                raise BingoError(
                    tr("Way {number} needs a square other than the free centre.", number=number)
                )
        if not 1 <= self.need <= len(self.ways):
            raise BingoError(tr("The ways needed must be from 1 to {limit}.", limit=len(self.ways)))

    def winning_squares(self, card: Card, called: Collection[int]) -> frozenset[Square]:
        """The squares of every way that `card` has completed: empty if it has not won."""
        if variant_of(card) != self.variant:
            return frozenset()
        covered = {FREE, *called}
        complete = [way for way in self.ways if all(card[r][c] in covered for r, c in way)]
        return frozenset().union(*complete) if len(complete) >= self.need else frozenset()

    def wins_as(self, other: "Pattern | None") -> bool:
        """Whatever they are called, and in whichever language."""
        return other is not None and (self.ways, self.need) == (other.ways, other.need)

    def example(self, which: int = 0) -> frozenset[Square]:
        """The squares of one win, to show."""
        first = which % len(self.ways)
        return frozenset().union(*islice(self.ways * 2, first, first + self.need))


def free_name(stem: str, taken: Collection[str]) -> str:
    names = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    return next(name for name in names if name not in taken)


def way_of(squares: Iterable[Square]) -> Way:
    return tuple(sorted(set(squares)))


def drawn(rows: Sequence[str]) -> Way:
    """From a picture with an X for each square."""
    return way_of(
        (r, c) for r, row in enumerate(rows) for c, mark in enumerate(row) if mark in "Xx"
    )


def picture(way: Way) -> list[str]:
    return ["".join("X" if (r, c) in way else "." for c in range(5)) for r in range(5)]


def turned(way: Way) -> list[Way]:
    """Each different quarter turn of a way on a 75-ball card, itself first."""
    turns = [way]
    for _ in range(3):
        turns.append(way_of((column, 4 - row) for row, column in turns[-1]))
    return list(dict.fromkeys(turns))


def moved(way: Way) -> list[Way]:
    """Each place on a 75-ball card where its shape fits."""
    shifts = [(down, across) for down in range(-4, 5) for across in range(-4, 5)]
    copies = (way_of((r + down, c + across) for r, c in way) for down, across in shifts)
    return [copy for copy in copies if set(copy) <= set(squares_of(75))]
