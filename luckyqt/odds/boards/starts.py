"""Every way that a spin can start, with the later reels drawn only when they are asked for."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import product
from math import prod
from typing import NamedTuple

import numpy as np

from luckyqt.engine.reel import Column
from luckyqt.engine.rules import LineRule
from luckyqt.engine.wins import guarded
from luckyqt.fastforms import Chosen, Count
from luckyqt.fastforms.readings import Reading
from luckyqt.fastforms.rules import FastWindowRule, has_fast_form
from luckyqt.odds import budget
from luckyqt.odds.arrays import BLOCK, Array
from luckyqt.odds.boards.game import BoardGame
from luckyqt.odds.boards.lines import HEAD
from luckyqt.odds.boards.spins import Spins
from luckyqt.odds.boards.windows import overlaid
from luckyqt.odds.forms import readings_of, turned

_MAX_STARTS = 100_000


class _Reel(NamedTuple):
    """Its starts: each a stop, with what its mystery symbols become.

    Those that count alike are side by side, as a *class*. On a reel that is drawn at once, each
    is a class of its own.
    """

    stops: Array
    turning_into: Array
    weights: Array
    firsts: Array
    sizes: Array
    class_weights: Array


class Starts:
    """A *root* has a class on each reel. A spin keeps the number of its root in `round`."""

    def __init__(self, game: BoardGame, draws: Sequence[Mapping[str, int]]) -> None:
        """`draws` has a table for each `Reveal`, which each reel draws from for itself."""
        self.game, self._draws, forms = game, draws, game.forms
        rules = [rule for _, rule in forms.rules if not isinstance(rule, LineRule)]
        self._automata = [
            automaton
            for rule in rules
            if has_fast_form(rule) and isinstance(rule, FastWindowRule)
            for automaton in guarded(rule, partial(rule.automata, forms.paytable))
        ]
        is_sideways = any(spread.left or spread.right for spread in forms.spreads.values())
        can_wait = all(map(has_fast_form, rules)) and not is_sideways
        self.drawn_at_first = min(HEAD, game.layout.reels) if can_wait else game.layout.reels
        budget.require(prod(map(len, draws)) * max(map(len, forms.reels)), _MAX_STARTS)
        self._reels = [*map(self._reel, range(game.layout.reels))]
        self._shape = [len(reel.firsts) for reel in self._reels]
        self.root_count = prod(self._shape)
        self.total = prod(sum(map(int, reel.weights)) for reel in self._reels)

    def roots(self, numbers: Array) -> Spins:
        spins = self.game.blank(len(numbers))
        spins.round = numbers
        for place, classes in enumerate(np.unravel_index(numbers, self._shape)):
            spins.weight *= self._reels[place].class_weights[classes]
            self._place(spins, place, self._reels[place].firsts[classes])
        self.game.reveal(spins, self.game.layout.whole, None)
        return spins

    def with_reel_drawn(self, batches: Iterable[Spins], place: int) -> Iterator[Spins]:
        """Each spin once for every start in its class on that reel."""
        reel, later_roots = self._reels[place], prod(self._shape[place + 1 :])
        at_once = max(1, BLOCK // int(reel.sizes.max()))
        for batch in batches:
            all_classes = batch.round // later_roots % len(reel.sizes)
            batch.weight /= reel.class_weights[all_classes]
            for first in range(0, len(batch), at_once):
                classes = all_classes[first : first + at_once]
                sizes = reel.sizes[classes]
                spins = batch.at(np.repeat(np.arange(first, first + len(sizes)), sizes))
                offsets = reel.firsts[classes] - (sizes.cumsum() - sizes)
                starts = np.arange(len(spins)) + np.repeat(offsets, sizes)
                spins.weight *= reel.weights[starts]
                self._place(spins, place, starts)
                self.game.reveal(spins, self.game.layout.on([place]), None)
                yield spins

    def _place(self, spins: Spins, place: int, starts: Array) -> None:
        reel, cells = self._reels[place], self.game.layout.on([place])
        self.game.place(spins, place, reel.stops[starts])
        if self._draws:
            spins.turning_into = overlaid(spins.turning_into, reel.turning_into[..., starts], cells)

    def _reel(self, place: int) -> _Reel:
        forms, layout = self.game.forms, self.game.layout
        strip, classes = forms.reels[place], defaultdict[Hashable, list[tuple[int, ...]]](list)
        draws = [*product(*self._draws)]
        for (stop, weight), drawn in product(enumerate(strip.weights), range(len(draws))):
            columns = [strip.view(stop, layout.rows)]
            for form, symbol in zip(forms.reveals.values(), draws[drawn], strict=True):
                columns.append(turned(columns[-1], form.symbol, symbol))
            key = (stop, drawn) if place < self.drawn_at_first else self._class_of(place, columns)
            if weight := weight * prod(map(lambda t, s: t[s], self._draws, draws[drawn])):
                classes[key].append((stop, drawn, weight))
        stops, drawn_tables, weights = zip(
            *(s for own in classes.values() for s in own), strict=True
        )
        planes = [layout.filled(draws[n][k] for n in drawn_tables) for k in range(len(self._draws))]
        sizes = np.array([len(own) for own in classes.values()])
        firsts, floats = sizes.cumsum() - sizes, np.array(weights, float)
        return _Reel(
            np.array(stops),
            np.array(planes),
            floats,
            firsts,
            sizes,
            np.add.reduceat(floats, firsts),
        )

    def _class_of(self, place: int, columns: Sequence[Column]) -> Hashable:
        """From a column as it comes, and after each `Reveal`."""
        forms, column = self.game.forms, columns[-1]
        if any(spread.cells.rows_on(place, column) for spread in forms.spreads.values()):
            return tuple(columns)
        readings: list[Reading] = [forms.trigger]
        for form in forms.keyed.values():
            for choice in form.pays if isinstance(form, Chosen) else [None]:
                readings += readings_of(form, choice)
        return (
            tuple(map(tuple.__ne__, columns, columns[1:])),
            tuple(automaton.token(column) for automaton in self._automata),
            tuple(
                reading.on(place, column)
                if isinstance(reading, Count)
                else tuple(symbol in reading.wanted[place] for symbol in column)
                for reading in readings
            ),
        )
