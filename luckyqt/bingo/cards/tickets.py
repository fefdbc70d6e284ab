"""A strip of 90-ball tickets. Printed ones outlast releases, so these steps may never change."""

from collections.abc import Callable, Iterable

TICKETS_IN_A_STRIP = 6
TICKET_COLUMNS = [range(1, 10), *(range(n, n + 10) for n in range(10, 80, 10)), range(80, 91)]

_Shuffle = Callable[[Iterable[int]], list[int]]
_Ticket = tuple[tuple[int, ...], ...]
_ROWS, _COLUMNS = range(3), range(len(TICKET_COLUMNS))


def strip_of_tickets(shuffled: _Shuffle) -> list[_Ticket]:
    """Six tickets of 15 numbers, five to a row, that hold each of the 90 once."""
    sizes = _column_sizes(shuffled)
    piles = [shuffled(balls) for balls in TICKET_COLUMNS]
    return [
        _lay_out([sorted(piles[c].pop() for _ in range(own[c])) for c in _COLUMNS], shuffled)
        for own in sizes
    ]


def _column_sizes(shuffled: _Shuffle) -> list[list[int]]:
    """For each ticket, how many numbers each column has: one, and six more spread among them."""
    spare = [c for c in _COLUMNS for _ in TICKET_COLUMNS[c][TICKETS_IN_A_STRIP:]]
    while True:
        dealt = shuffled(spare)
        hands = [dealt[first::TICKETS_IN_A_STRIP] for first in range(TICKETS_IN_A_STRIP)]
        sizes = [[1 + hand.count(column) for column in _COLUMNS] for hand in hands]
        if max(map(max, sizes)) <= len(_ROWS):
            return sizes


def _lay_out(columns: list[list[int]], shuffled: _Shuffle) -> _Ticket:
    """Each column takes the emptiest rows, which keeps them within one of each other."""
    rows = [[0 for _ in _COLUMNS] for _ in _ROWS]
    for column in shuffled(_COLUMNS):
        balls = columns[column]
        emptiest = sorted(shuffled(_ROWS), key=lambda row: -rows[row].count(0))
        for row, ball in zip(sorted(emptiest[: len(balls)]), balls, strict=True):
            rows[row][column] = ball
    return tuple(map(tuple, rows))
