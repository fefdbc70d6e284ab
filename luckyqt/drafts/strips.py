"""Edits of the strips. Here a strip is a list of stops, each with its weight."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from luckyqt.drafts.parts import FREE_SPINS
from luckyqt.engine import limits
from luckyqt.engine.errors import KeyPath, PaytableError
from luckyqt.formats.keys import Keys, list_at, value_at, with_value
from luckyqt.language import tr

_GOLDEN_SHARE = 0.618


class Strip(NamedTuple):
    symbols: list[str]
    weights: list[Any]
    """One for each symbol, as typed."""

    @classmethod
    def even(cls, symbols: Sequence[str]) -> "Strip":
        return cls([*symbols], [1] * len(symbols))

    def spliced(self, start: int, end: int, new: "Strip | None" = None) -> "Strip":
        symbols, weights = new or ([], [])
        return Strip(
            [*self.symbols[:start], *symbols, *self.symbols[end:]],
            [*self.weights[:start], *weights, *self.weights[end:]],
        )

    def only(self, stops: Sequence[int]) -> "Strip":
        return Strip([self.symbols[at] for at in stops], [self.weights[at] for at in stops])

    def without(self, stops: set[int]) -> "Strip":
        return self.only([at for at in range(len(self.symbols)) if at not in stops])


def table_of(free: bool) -> KeyPath:
    return FREE_SPINS if free else ()


def has_own_free_strips(keys: Keys) -> bool:
    return any(value_at(keys, (*FREE_SPINS, key)) is not None for key in ("reels", "weights"))


def strips_in(keys: Keys, free: bool = False) -> list[Strip]:
    table = table_of(free and has_own_free_strips(keys))
    reels = list_at(keys, (*table, "reels")) or list_at(keys, ("reels",))
    strips = []
    for reel in range(len(reels)):
        symbols, weights = list_at(reels, (reel,)), list_at(keys, (*table, "weights", reel))
        if len(weights) != len(symbols):
            weights = (weights + [1] * len(symbols))[: len(symbols)]
        strips.append(Strip(symbols, weights))
    return strips


def with_strips(keys: Keys, strips: Sequence[Strip], free: bool = False) -> Keys:
    """Raises `PaytableError` past a limit. Weights that are all 1 are left out."""
    _refuse_too_many(strips)
    table, symbols = table_of(free), [strip.symbols for strip in strips]
    is_even = all(strip.weights.count(1) == len(strip.weights) for strip in strips)
    only_reweights = has_own_free_strips(keys) and value_at(keys, (*FREE_SPINS, "reels")) is None
    is_as_base = symbols == keys.get("reels")
    if only_reweights and not free and not is_as_base:
        keys = with_value(keys, (*FREE_SPINS, "reels"), keys.get("reels"))
    stays_as_base = free and only_reweights and is_as_base and not is_even
    if not stays_as_base and (any(symbols) or not _is_unread(keys, (*table, "reels"))):
        keys = with_value(keys, (*table, "reels"), symbols)
    if is_even and _is_unread(keys, (*table, "weights")):
        return keys
    weights = None if is_even else [strip.weights for strip in strips]
    return with_value(keys, (*table, "weights"), weights)


def _is_unread(keys: Keys, path: KeyPath) -> bool:
    """Such as a table with a bad cell. Its key and problem stay until something replaces them."""
    return not isinstance(value_at(keys, path), list | None)


def with_own_free_strips(keys: Keys, own: bool) -> Keys:
    if own:
        return with_strips(keys, strips_in(keys), free=True)
    return with_value(
        with_value(keys, (*FREE_SPINS, "reels"), None), (*FREE_SPINS, "weights"), None
    )


def _refuse_too_many(strips: Sequence[Strip]) -> None:
    if len(strips) > limits.MAX_REELS:
        raise PaytableError(tr("A machine has at most {limit} reels.", limit=limits.MAX_REELS))
    _refuse_too_long(max((len(strip.symbols) for strip in strips), default=0))
    refuse_too_many_symbols(len(set[str]().union(*(strip.symbols for strip in strips))))


def refuse_too_many_symbols(symbols: int) -> None:
    if symbols > limits.MAX_SYMBOLS:
        raise PaytableError(tr("A machine has at most {limit} symbols.", limit=limits.MAX_SYMBOLS))


def _refuse_too_long(stops: int) -> None:
    if stops > limits.MAX_STOPS:
        raise PaytableError(tr("A reel has at most {limit:,} stops.", limit=limits.MAX_STOPS))


def laid_out(counts: Mapping[str, int], reel: int) -> list[str]:
    """Each symbol at even distances, and never beside itself unless it fills over half the reel.

    `reel` shifts the symbols against each other, so that no two reels are alike.
    """
    places = [
        ((copy + (order + 1) * (reel + 1) * _GOLDEN_SHARE % 1) / count, symbol)
        for order, (symbol, count) in enumerate(counts.items())
        for copy in range(count)
    ]
    strip = [symbol for _, symbol in sorted(places)]
    if 2 * max(counts.values(), default=0) <= len(strip):
        _part_twins(strip)
    return strip


def _part_twins(strip: list[str]) -> None:
    """Moves one of each pair to the nearest place between two other symbols."""
    at = 0
    while at < len(strip):
        if (symbol := strip[at]) == strip[at - 1]:
            del strip[at]
            near = (at + way * step for step in range(len(strip) + 1) for way in (1, -1))
            places = (place % len(strip) for place in near)
            place = next(p for p in places if symbol not in (strip[p - 1], strip[p]))
            strip.insert(place, symbol)
        else:
            at += 1


def laid_out_afresh(strip: Strip, reel: int) -> Strip:
    """The same stops, each with its weight, in a new order."""
    weights: dict[str, list[Any]] = {}
    for symbol, weight in zip(*strip, strict=True):
        weights.setdefault(symbol, []).append(weight)
    symbols = laid_out({symbol: len(own) for symbol, own in weights.items()}, reel)
    return Strip(symbols, [weights[symbol].pop() for symbol in symbols])


def with_count(strip: Strip, symbol: str, count: int, reel: int) -> Strip:
    """The other symbols keep their order. A reel that had none is laid out."""
    own = [at for at, name in enumerate(strip.symbols) if name == symbol]
    _refuse_too_long(len(strip.symbols) - len(own) + count)
    if count <= len(own):
        return strip.without({*own} - {own[copy * len(own) // count] for copy in range(count)})
    length, more = len(strip.symbols), count - len(own)
    apart = [at for at in range(length) if symbol not in (strip.symbols[at - 1], strip.symbols[at])]
    if len(apart) < more:
        return laid_out_afresh(strip.spliced(0, 0, Strip.even([symbol] * more)), reel)
    shift = (len(own) + reel + 1) * _GOLDEN_SHARE % 1
    places = Counter(apart[int((copy + shift) * len(apart) / more)] for copy in range(more))
    longer = Strip([], [])
    for at, (name, weight) in enumerate(zip(*strip, strict=True)):
        longer.symbols.extend([symbol] * places[at] + [name])
        longer.weights.extend([1] * places[at] + [weight])
    return longer
