"""Adding up what each rule and feature pays in many spins, each by its weight."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

import numpy as np

from luckyqt.fastforms import BoardWins
from luckyqt.odds.arrays import Array
from luckyqt.odds.boards.lines import LineTable, LineWins
from luckyqt.odds.ledger import Ledger, Row


class Book:
    """All is before the multiplier of the free spins."""

    def __init__(self, line_tables: Mapping[int, LineTable]) -> None:
        self._tables, self._ledger = line_tables, Ledger()
        self._endings = {rule: np.zeros(len(table.endings)) for rule, table in line_tables.items()}
        self._named = defaultdict[tuple[int, tuple[str, ...]], Array | int](int)

    def add_wins(self, found: Iterable[tuple[int, LineWins | BoardWins]], weights: Array) -> None:
        for rule, wins in found:
            if isinstance(wins, LineWins):
                for windows, endings in wins.endings:
                    np.add.at(self._endings[rule], endings, weights[windows])
            elif len(own := weights[wins.window]):
                sums = (
                    np.bincount(wins.name, w, len(wins.names)) for w in (own, own * wins.credits)
                )
                self._named[rule, tuple(wins.names)] += np.array([*sums])

    def multiplied(self, part: int, name: str, won: Array, factors: Array, weights: Array) -> Array:
        """`won` by `factors`. The gain is the feature's."""
        more: Array = won * factors
        self._ledger.add(
            Row(part, name), float(weights @ (more > won)), float(weights @ (more - won))
        )
        return more

    def add(self, row: Row, times: float, credits: float) -> None:
        self._ledger.add(row, times, credits)

    def ledger(self) -> Ledger:
        ledger = Ledger()
        ledger.include(self._ledger)
        for rule, weights in self._endings.items():
            for ending in np.flatnonzero(weights).tolist():
                weight = float(weights[ending])
                for name, pay, *_ in self._tables[rule].endings[ending].pays:
                    ledger.add(Row(rule, name, pay), weight, weight * pay)
        for (rule, names), sums in self._named.items():
            for name, (times, credits) in zip(names, np.transpose(sums).tolist(), strict=True):
                ledger.add(Row(rule, name), times, credits)
        return ledger


class NoBook(Book):
    """For when only the wins of whole rounds are wanted."""

    def add_wins(self, found: Iterable[tuple[int, LineWins | BoardWins]], weights: Array) -> None:
        pass

    def multiplied(self, part: int, name: str, won: Array, factors: Array, weights: Array) -> Array:
        more: Array = won * factors
        return more
