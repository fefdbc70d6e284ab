"""Adding, removing and moving the stops of one strip, as its designer would.

No stack is split or made too short to fill its reel, and none is made where there is room to avoid
it. No symbol leaves the strip. Those that count wherever they land never crowd a window more.
"""

from collections.abc import Collection, Iterator, Sequence

import numpy as np

from luckyqt.engine.limits import MAX_STOPS
from luckyqt.odds.arrays import Array

Stops = tuple[str, ...]

_PLACES_TRIED = 40
_MOST_SWAPS, _STOPS_BETWEEN_SWAPS = 8, 5


class StopEditor:
    def __init__(self, original: Stops, rows: int, counted: Sequence[Collection[str]]) -> None:
        """Each of `counted` holds symbols that are counted together."""
        self._rows, self._groups = rows, [[*group] for group in counted]
        self.counted = {symbol for group in counted for symbol in group}
        stops = np.array(original)
        self._most_in_view = self._crowding(stops)
        in_stacks = ~_is_alone(stops)
        self.stacked = {s for s in original if rows > 1 and in_stacks[stops == s].mean() >= 0.5}
        self._longest = {s: 2 * _stacks(stops, s)[1].max(initial=1) for s in self.stacked}

    def with_more(self, strip: Stops, symbol: str) -> Stops | None:
        """One stop more, on its shortest stack or far from its kind. None if there is no room."""
        stops = np.array(strip)
        edges = _edges(stops)
        if symbol in self.stacked and len(edges):
            starts, lengths = _stacks(stops, symbol)
            places = starts[lengths < self._longest[symbol]]
        else:
            kin = [*self.counted] if symbol in self.counted else [symbol]
            before, after = _gaps(np.isin(stops, kin))
            room = np.minimum(before, after + 1)[edges]
            places = edges[(-room).argsort(kind="stable")] if len(edges) else np.zeros(1, int)
        options = ((*strip[:at], symbol, *strip[at:]) for at in places[:_PLACES_TRIED].tolist())
        return next(filter(self._is_spaced, options), None)

    def room_in_stacks(self, strip: Stops, symbol: str) -> int:
        """None grows past twice the longest that its symbol had."""
        if symbol not in self.stacked:
            return MAX_STOPS
        return int((self._longest[symbol] - _stacks(np.array(strip), symbol)[1]).sum())

    def with_fewer(self, strip: Stops, symbol: str) -> Stops | None:
        places = self.removable(strip, symbol)[:_PLACES_TRIED].tolist()
        return next(filter(self._is_spaced, (strip[:at] + strip[at + 1 :] for at in places)), None)

    def removable(self, strip: Stops, symbol: str) -> Array:
        """The best first: lone stops that are near their kind, and then the ends of long stacks.

        A symbol's shortest and longest stacks stay as they are.
        """
        stops = np.array(strip)
        is_loose = (_is_alone(stops) & (np.roll(stops, 1) != np.roll(stops, -1))) | (self._rows < 2)
        lone = np.flatnonzero((stops == symbol) & is_loose & (strip.count(symbol) > 1))
        before, _ = _gaps(stops == symbol)
        starts, lengths = (own[:-1] for own in _stacks(stops, symbol))
        long = starts[lengths > lengths[:1].max(initial=self._rows)] if self._rows > 1 else lone[:0]
        return np.concatenate([lone[before[lone].argsort(kind="stable")], long[::-1]])

    def swaps(self, strip: Stops) -> Iterator[int]:
        """Some stops that can each change places with the next."""
        stops = np.array(strip)
        is_free = _is_alone(stops) & ~np.isin(stops, [*self.counted])
        meets_no_twin = stops != np.roll(stops, -2)
        fits = is_free & np.roll(is_free, -1) & meets_no_twin & np.roll(meets_no_twin, 1)
        apart, last = max(_STOPS_BETWEEN_SWAPS, len(strip) // _MOST_SWAPS), -len(strip)
        for stop in np.flatnonzero(fits).tolist() if self._rows > 1 else ():
            if last + apart <= stop <= len(strip) - _STOPS_BETWEEN_SWAPS:
                yield (last := stop)

    def _is_spaced(self, strip: Stops) -> bool:
        return bool((self._crowding(np.array(strip)) <= self._most_in_view).all())

    def _crowding(self, stops: Array) -> Array:
        """The most of each group that one window shows."""
        windows = (np.arange(len(stops))[:, None] + np.arange(self._rows)) % len(stops)
        return np.array([np.isin(stops, own)[windows].sum(axis=1).max() for own in self._groups])


def _edges(stops: Array) -> Array:
    """The stops that differ from the one before."""
    return np.flatnonzero(stops != np.roll(stops, 1))


def _stacks(stops: Array, symbol: str) -> tuple[Array, Array]:
    """Where each begins and how long it is, from the shortest."""
    edges = _edges(stops)
    lengths = np.diff(edges, append=edges[:1] + len(stops))
    own = np.flatnonzero((stops[edges] == symbol) & (lengths > 1))
    own = own[lengths[own].argsort(kind="stable")]
    return edges[own], lengths[own]


def _is_alone(stops: Array) -> Array:
    alone: Array = (stops != np.roll(stops, 1)) & (stops != np.roll(stops, -1))
    return alone


def _gaps(is_marked: Array) -> tuple[Array, Array]:
    """From each stop, how far back the last marked one is, and how far on the next or itself."""
    marked, stops = np.flatnonzero(is_marked), np.arange(len(is_marked))
    around = np.concatenate([marked[-1:] - len(stops), marked, marked[:1] + len(stops)])
    following = around.searchsorted(stops)
    return stops - around[following - 1], around[following] - stops
