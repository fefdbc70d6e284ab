"""Levers that leave no weights. A symbol's adds or removes its stops, and a stop's swaps it with
the next."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from math import gcd

import numpy as np

from luckyqt.engine.counted import Counted
from luckyqt.engine.errors import PaytableError
from luckyqt.engine.limits import MAX_STOPS
from luckyqt.engine.paytable import Paytable, parts_of
from luckyqt.engine.paytable.free_spins import trigger_of
from luckyqt.engine.reel import Reel
from luckyqt.odds.arrays import Array
from luckyqt.odds.tuning.levers import Edit, Key, Levers, Which, strides
from luckyqt.odds.tuning.slopes import Place, Slope
from luckyqt.odds.tuning.stops import StopEditor, Stops

_USUALLY_SPELLED_OUT, _LONGEST_SPELLED_OUT = 300, 2_000
_MOST_ADDED = 100
"""Of one symbol, or else as many as the strip had stops."""
_COST_OF_COUNTED, _COST_OF_A_SWAP = 4, 0.5


class ByStrips(Levers):
    SCALES = (1, 2, 4, 10, 30, 100)

    def __init__(self, paytable: Paytable, which: Which, scale: int) -> None:
        super().__init__(paytable, which, scale)
        counting: list[Counted] = [part for part in parts_of(paytable) if isinstance(part, Counted)]
        counting += [trigger_of(paytable.free_spins)] if paytable.free_spins else []
        groups = {frozenset(own.counted_symbols) for own in counting}
        groups |= {frozenset().union(*groups)} if groups else set()
        self._editors, self._starts = dict[Place, StopEditor](), dict[Place, Stops]()
        for place, reel in self.originals.items():
            self._editors[place] = editor = StopEditor(reel.symbols, paytable.rows, [*groups])
            self._starts[place] = _spelled_out(reel, editor, paytable.rows) * self._scale_of(place)

    def _strip(self, place: Place, amounts: Mapping[Key, int]) -> Reel:
        return _edited(self._editors[place], self._starts[place], frozenset(amounts.items()))

    def _steps(
        self, place: Place, amounts: Mapping[Key, int], slope: Slope
    ) -> Iterator[tuple[Key, int, Array]]:
        editor, start = self._editors[place], self._starts[place]
        strip = self._strip(place, amounts).symbols
        for symbol, count in Counter(strip).items():
            amount, stride = amounts.get(symbol, 0), max(1, count // 3)
            room = min(MAX_STOPS - len(strip), max(_MOST_ADDED, len(start)) - amount)
            room = min(room, editor.room_in_stacks(strip, symbol))
            spare = max(amount, len(editor.removable(strip, symbol)))
            for by in strides(min(stride, spare), min(stride, room)):
                in_a_stack = symbol in editor.stacked
                yield (
                    symbol,
                    by,
                    slope.worth_of_another(symbol, in_a_stack) * by / (len(strip) + by),
                )
        for stop in editor.swaps(start):
            yield stop, -1 if stop in amounts else 1, np.zeros(4)

    def _cost(self, place: Place, key: Key, amount: int) -> float:
        if isinstance(key, int):
            return amount * _COST_OF_A_SWAP
        # It grows ever faster, so that the changes are spread over symbols and reels.
        cost = abs(amount) * (1 + abs(amount) / self._starts[place].count(key))
        return cost * (_COST_OF_COUNTED if key in self._editors[place].counted else 1)

    def _edits(self, place: Place, amounts: Mapping[Key, int]) -> Iterator[Edit]:
        before = Counter(self.originals[place].symbols)
        after = Counter(self._strip(place, amounts).symbols)
        for symbol, count in before.items():
            if after[symbol] != count:
                yield Edit("count", place, (symbol,), (count, after[symbol]))
        for stop in _swapped(amounts.items()):
            yield Edit("swap", place, self._starts[place][stop : stop + 2])
        if after.total() != before.total():
            yield Edit("length", place, (), (before.total(), after.total()))


def _swapped(amounts: Iterable[tuple[Key, int]]) -> list[int]:
    """A second swap undoes the first."""
    return sorted(key for key, amount in amounts if isinstance(key, int) and amount % 2)


@lru_cache(500)
def _edited(editor: StopEditor, start: Stops, amounts: frozenset[tuple[Key, int]]) -> Reel:
    swapped = [*start]
    for stop in _swapped(amounts):
        swapped[stop : stop + 2] = swapped[stop + 1], swapped[stop]
    strip: Stops | None = tuple(swapped)
    changes = [(key, amount) for key, amount in amounts if isinstance(key, str)]
    # Stops are added first, and the counted ones last of those, as each makes room for the next.
    for symbol, amount in sorted(changes, key=lambda c: (c[1] < 0, c[0] in editor.counted, c)):
        for _ in range(abs(amount)):
            strip = strip and (editor.with_more if amount > 0 else editor.with_fewer)(strip, symbol)
    if not strip:
        raise PaytableError
    return Reel(strip)


def _spelled_out(reel: Reel, editor: StopEditor, rows: int) -> Stops:
    """Without weights, and with each symbol about as likely as it was."""
    weights = Counter[str]()
    for symbol, weight in zip(reel.symbols, reel.weights, strict=True):
        weights[symbol] += weight
    # In a taller window, a stop that is never drawn still shows beside those that are.
    strip = tuple(s for s, n in zip(reel.symbols, reel.weights, strict=True) if n or rows > 1)
    for_the_rarest = min(_LONGEST_SPELLED_OUT, weights.total() // min((+weights).values()))
    length = min(
        weights.total() // gcd(*reel.weights), max(_USUALLY_SPELLED_OUT, for_the_rarest, len(strip))
    )
    lacking = {s: round(n * length / weights.total()) - strip.count(s) for s, n in weights.items()}
    # Each symbol's new stops come at even turns, so that they mingle with the others'.
    turns = [
        (s in editor.counted, (n + 0.5) / lacking[s], s) for s in lacking for n in range(lacking[s])
    ]
    for *_, symbol in sorted(turns):
        strip = editor.with_more(strip, symbol) or strip
    return strip
