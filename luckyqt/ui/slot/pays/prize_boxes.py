"""A machine's prizes, sorted into the boxes in which they are shown."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from luckyqt.engine.paytable import Paytable
from luckyqt.engine.prizes import prizes_of, shown_name
from luckyqt.engine.rules import Prize

_MOST_ROWS = 7


class PrizeBox(NamedTuple):
    """Prizes for runs of one symbol, or a single prize of any other shape."""

    rule: int
    prizes: Sequence[Prize]
    mark: str
    """What follows the length of each run. Empty for another shape."""

    def count_of(self, prize: Prize) -> str:
        return f"{len(prize.symbols)}{self.mark}"


def boxes_of(paytable: Paytable) -> list[PrizeBox]:
    groups: dict[tuple[int, object], list[Prize]] = {}
    for index, rule in enumerate(paytable.rules):
        for stated in prizes_of(paytable, rule):
            prize = (
                stated if stated.is_run else replace(stated, name=shown_name(paytable, stated.name))
            )
            key = prize.symbols[0] if prize.is_run else prize
            groups.setdefault((index, key), []).append(prize)
    return [box for (rule, _), prizes in groups.items() for box in _boxes(rule, prizes)]


def _boxes(rule: int, prizes: list[Prize]) -> Iterator[PrizeBox]:
    if not prizes[0].is_run:
        yield PrizeBox(rule, prizes[:1], "")
        return
    counts = sorted(len(prize.symbols) for prize in prizes)
    # Where there are gaps, each covers those up to the next.
    mark = "×" if counts[-1] - counts[0] < len(counts) else "+"
    rows = math.ceil(len(prizes) / math.ceil(len(prizes) / _MOST_ROWS))
    for first in range(0, len(prizes), rows):
        yield PrizeBox(rule, prizes[first : first + rows], mark)
