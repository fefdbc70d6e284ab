"""One sort of spin on many windows at once. It follows the order of the engine's phases."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, partial
from itertools import chain
from typing import Any, NamedTuple, Protocol

import numpy as np

from luckyqt.engine.limits import MAX_WINDOWS_IN_A_SPIN
from luckyqt.engine.paytable import Paytable
from luckyqt.engine.rules import LineRule
from luckyqt.engine.wins import guarded
from luckyqt.fastforms import (
    BoardWins,
    Chosen,
    Count,
    DrawnFactor,
    Falls,
    Meter,
    ReadFactor,
    Winnings,
)
from luckyqt.fastforms.readings import Reading
from luckyqt.fastforms.rules import has_board_form, has_fast_form
from luckyqt.odds.arrays import BLOCK, Array, distinct_rows
from luckyqt.odds.boards.book import Book
from luckyqt.odds.boards.lines import LineTable, LineWins
from luckyqt.odds.boards.spins import Spins
from luckyqt.odds.boards.windows import CELLS_IN_A_BOARD, Layout, Windows, differing, overlaid
from luckyqt.odds.budget import Budget
from luckyqt.odds.forms import Keyed, SpinForms, has_forms, key_of, readings_of

_SMALL_NUMBERS = 200


class Chance(Protocol):
    weights: Array
    """What each round counts for, so far."""

    def draw(self, table: Mapping[Any, int], rounds: Array) -> Array:
        """The place in `table` of each round's entry."""


def fits_boards(paytable: Paytable) -> bool:
    return (
        len(paytable.reels) * paytable.rows <= CELLS_IN_A_BOARD
        and has_forms(paytable)
        and all(isinstance(rule, LineRule) or has_board_form(rule) for rule in paytable.rules)
    )


class _Wins(NamedTuple):
    """Of some rules, in each window."""

    credits: Array
    cells: Array
    by_rule: list[tuple[int, LineWins | BoardWins]]


class BoardGame:
    """It does not change, so threads can share it. Each keeps its own `Book`."""

    def __init__(self, forms: SpinForms, time: Budget) -> None:
        self.forms, self.layout = forms, Layout(forms.paytable)
        paytable, reels = forms.paytable, range(self.layout.reels)
        self._above = paytable.rows * MAX_WINDOWS_IN_A_SPIN if forms.falls else 0
        self._columns = [self.layout.columns(at, forms.reels[at], self._above) for at in reels]
        alphabets = tuple(tuple(sorted(forms.symbols_on(reel))) for reel in reels)
        self.line_tables = {
            index: time.kept(
                (
                    "lines",
                    id(rule),
                    forms.free and not has_fast_form(rule),
                    alphabets,
                    *paytable.symbols,
                ),
                partial(LineTable, rule, paytable, forms.free, alphabets, time),
            )
            for index, rule in forms.rules
            if isinstance(rule, LineRule)
        }
        self._keys = {index: cache(partial(key_of, form)) for index, form in forms.keyed.items()}

    def blank(self, count: int) -> Spins:
        """Spins whose reels are still to be placed."""
        layout, forms = self.layout, self.forms
        return Spins(
            planes=np.zeros((layout.planes, count), layout.dtype),
            places=np.zeros((layout.reels if forms.falls else 0, count), np.int16),
            turning_into=np.zeros((len(forms.reveals), layout.planes, count), layout.dtype),
            weight=np.ones(count),
            round=np.zeros(count, np.int32),
            falls=np.zeros(count, np.uint8),
            rung=np.zeros(count, np.int16),
            won=np.zeros(count),
            award=np.zeros(count, np.int32),
            changed=np.zeros(count, np.int32),
            keys=np.zeros((len(forms.keyed), count)),
            choices=np.zeros((len(forms.of(Chosen)), count), np.intp),
        )

    def place(self, spins: Spins, reel: int, stops: Array) -> None:
        spins.planes &= self.layout.whole ^ self.layout.on([reel])
        spins.planes |= self._columns[reel].take(stops + self._above, 1, mode="clip")
        if self.forms.falls:
            spins.places[reel] = stops + self._above

    def reveal(self, spins: Spins, new: Array | int, chance: Chance | None) -> None:
        """Turn the mystery symbols among the `new` cells."""
        for into, (index, form) in zip(spins.turning_into, self.forms.reveals.items(), strict=True):
            cells = Windows(self.layout, spins.planes).of(form.symbol) & new
            if form.each == "cell":
                assert chance
                drawn = self.layout.filled(form.draw)
                for cell in range(self.layout.cells):
                    own = np.flatnonzero((cells & 1 << cell) != 0)
                    symbols = drawn[:, chance.draw(form.draw, spins.round[own])]
                    into[:, own] = overlaid(into[:, own], symbols, 1 << cell)
            before, spins.planes = spins.planes, overlaid(spins.planes, into, cells)
            self.note_change(spins, index, differing(before, spins.planes))

    def note_change(self, spins: Spins, index: int, cells: Array) -> None:
        spins.changed |= (cells != 0) * np.int32(1 << index - len(self.forms.paytable.rules))

    def played(
        self,
        arrivals: Iterable[Spins],
        book: Book,
        finish: Callable[[Spins], Spins | None],
        chance: Chance | None = None,
        reels_drawn: int | None = None,
    ) -> Iterator[Spins]:
        """Play all to their end, where `finish` takes them and may give more.

        Reels from `reels_drawn` on only stand for others that count alike. A spin that comes to
        depend on which they are is yielded as it stands.
        With no `chance`, drawn factors count as 1.
        """
        waiting: list[Spins] = []
        for arrival in chain(arrivals, [None]):
            waiting += [arrival] if arrival else []
            # The few that fall on wait for company, as a small batch costs as much as a large.
            while waiting and (arrival is None or sum(map(len, waiting)) >= BLOCK // 2):
                spins = Spins.joined(waiting)
                unsure, ended, fallen = self._play_window(spins, book, chance, reels_drawn)
                waiting = [*filter(None, [fallen, ended and finish(ended)])]
                if unsure:
                    yield unsure

    def _play_window(
        self, spins: Spins, book: Book, chance: Chance | None, reels_drawn: int | None
    ) -> tuple[Spins | None, Spins, Spins | None]:
        """Returns the spins that need another reel, those that end, and those that fall."""
        forms, falls = self.forms, self.forms.falls
        landed = shown = Windows(self.layout, spins.planes)
        for index, spread in forms.spreads.items():
            before, shown = shown, Windows(self.layout, landed.spread_over(shown.planes, spread))
            self.note_change(spins, index, differing(before.planes, shown.planes))
        wins = self._wins(shown, False, reels_drawn)
        scatters = self._wins(landed, True, reels_drawn)
        awards, keys, triggering = self._triggers(landed, shown)
        gone = wins.cells if falls else landed.of()
        if falls and not falls.scatters_stay:
            gone = gone | scatters.cells | triggering
        gone = gone * (spins.falls < MAX_WINDOWS_IN_A_SPIN - 1)
        is_sure = self._is_sure(gone, [*wins.by_rule, *scatters.by_rule], reels_drawn)
        unsure = None if is_sure.all() else spins.where(~is_sure)
        are_counted = is_sure & (gone == 0) if falls and falls.scatters_stay else is_sure
        weights = _weights(spins, chance)
        book.add_wins(wins.by_rule, weights * is_sure)
        book.add_wins(scatters.by_rule, weights * are_counted)
        won = wins.credits * is_sure + scatters.credits * are_counted
        spins.won += self._multiplied(won, spins, landed, book, chance)
        spins.award += awards * are_counted
        spins.keys += keys * are_counted
        self._read_keys(spins, landed, shown)
        if not falls:
            return unsure, spins.where(is_sure) if unsure else spins, None
        falling = np.flatnonzero(is_sure & (gone != 0))
        fallen = self._fallen(spins.at(falling), gone[falling], chance)
        return unsure, spins.where(is_sure & (gone == 0)), fallen

    def _wins(self, windows: Windows, scatters: bool, reels_drawn: int | None) -> _Wins:
        found = _Wins(np.zeros(windows.planes.shape[1]), windows.of(), [])
        for index, rule in self.forms.rules:
            if rule.counts_as_scatter != scatters:
                continue
            if has_board_form(rule):
                cost = self.forms.paytable.cost
                for wins in guarded(rule, lambda: [*rule.wins_on(windows, cost)]):  # noqa: B023
                    np.add.at(found.credits, wins.window, wins.credits)
                    if self.forms.falls:
                        np.bitwise_or.at(found.cells, wins.window, wins.cells)
                    found.by_rule.append((index, wins))
            else:
                lines = self.line_tables[index].wins(
                    windows, are_reads_noted=reels_drawn is not None
                )
                found.credits[:] += lines.credits
                found.cells[:] |= lines.cells
                found.by_rule.append((index, lines))
        return found

    def _triggers(self, landed: Windows, shown: Windows) -> tuple[Array, Array, Array]:
        """The free spins, the keys of the winnings that trigger, and the cells that give either."""
        numbers, cells = landed.counted(self.forms.trigger)
        awards = _applied(self.forms.award, [numbers]).astype(np.int32)
        triggering, keys = cells * (awards != 0), np.zeros((len(self._keys), len(awards)))
        for row, (index, form) in enumerate(self.forms.keyed.items()):
            if isinstance(form, Winnings) and not form.at_the_end:
                read = [_read(reading, landed, shown) for reading in form.reads]
                keys[row] = _applied(self._keys[index], [numbers for numbers, _ in read])
                for _, cells in read:
                    triggering |= cells * (keys[row] != 0)
        return awards, keys, triggering

    def _is_sure(
        self, gone: Array, wins: list[tuple[int, LineWins | BoardWins]], reels_drawn: int | None
    ) -> Array:
        if reels_drawn is None:
            return np.ones(len(gone), bool)
        is_sure: Array = (gone & self.layout.on(range(reels_drawn, self.layout.reels))) == 0
        for _, own in wins:
            if isinstance(own, LineWins):
                is_sure &= own.reels_read <= reels_drawn
        return is_sure

    def _multiplied(
        self, won: Array, spins: Spins, landed: Windows, book: Book, chance: Chance | None
    ) -> Array:
        for index, form in self.forms.all.items():
            if isinstance(form, Falls) and max(form.multipliers) > 1:
                factors = np.array(form.multipliers, float).take(spins.rung, mode="clip")
            elif isinstance(form, ReadFactor) and form.each == "window":
                factors = self._key(index, form, landed, landed)
            elif isinstance(form, DrawnFactor) and form.each == "window" and chance:
                factors, winners = np.ones(len(won)), np.flatnonzero(won)
                factors[winners] = np.array([*form.draw])[
                    chance.draw(form.draw, spins.round[winners])
                ]
            else:
                continue
            won = book.multiplied(index, form.name, won, factors, _weights(spins, chance))
        return won

    def _read_keys(self, spins: Spins, landed: Windows, shown: Windows) -> None:
        """Those of the first window are kept. Those of the last replace the window's before."""
        choices = iter(spins.choices)
        for keys, (index, form) in zip(spins.keys, self.forms.keyed.items(), strict=True):
            if isinstance(form, Chosen):
                choice = next(choices)
                for place, symbol in enumerate(form.pays):
                    if (is_own := (choice == place) & (spins.falls == 0)).any():
                        keys += is_own * self._key(index, form, landed, shown, symbol)
            elif isinstance(form, Meter):
                keys += (spins.falls == 0) * self._key(index, form, landed, shown)
            elif isinstance(form, ReadFactor):
                keys[:] = 1 if form.each == "window" else self._key(index, form, landed, shown)
            elif form.at_the_end:
                keys[:] = self._key(index, form, landed, shown)

    def _key(
        self, index: int, form: Keyed, landed: Windows, shown: Windows, choice: str | None = None
    ) -> Array:
        numbers = [_read(reading, landed, shown)[0] for reading in readings_of(form, choice)]
        return _applied(self._keys[index], numbers)

    def _fallen(self, spins: Spins, gone: Array, chance: Chance | None) -> Spins:
        layout = self.layout
        spins.planes, empty = layout.fallen(spins.planes, gone)
        for reel, columns in enumerate(self._columns):
            if (own := empty & layout.on([reel])).any():
                spins.places[reel] -= np.bitwise_count(own)
                spins.planes |= columns.take(spins.places[reel], 1, mode="clip") & own
        spins.falls += 1
        spins.rung += 1
        self.note_change(spins, next(iter(self.forms.of(Falls))), gone)
        self.reveal(spins, empty, chance)
        return spins


def _weights(spins: Spins, chance: Chance | None) -> Array:
    return chance.weights[spins.round] if chance else spins.weight


def _read(reading: Reading, landed: Windows, shown: Windows) -> tuple[Array, Array]:
    return landed.counted(reading) if isinstance(reading, Count) else shown.matched(reading)


def _applied(function: Callable[..., int], numbers: list[Array]) -> Array:
    """`function` of each window's numbers, which is asked once for each that differs."""
    if len(numbers) == 1 and (most := int(numbers[0].max())) < _SMALL_NUMBERS:
        return np.array([*map(function, range(most + 1))], float).take(numbers[0], mode="clip")
    rows, examples = distinct_rows(numbers)
    return np.array([*map(function, *(own[examples].tolist() for own in numbers))], float)[rows]
