"""All that keeps a paytable from being played, each problem with the path of its key."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from os import PathLike
from typing import Any

from luckyqt.engine import limits
from luckyqt.engine.errors import (
    KeyPath,
    Problem,
    did_you_mean,
    under,
)
from luckyqt.engine.limits import is_whole, listed, size_problems, whole_problems
from luckyqt.engine.paytable.appearance import SymbolArt, Theme
from luckyqt.engine.paytable.free_spins import Buy, FreeSpins, award_chances, trigger_of
from luckyqt.engine.reel import Reel
from luckyqt.language import tr, tr_count

Problems = Iterator[Problem]


def text_problems(**texts: Any) -> Problems:
    for key, text in texts.items():
        if not isinstance(text, str):
            yield Problem((key,), tr("must be text."))
        elif key == "id":
            yield from size_problems((key,), text.strip())


def type_problems(symbols: Any, free_spins: Any, theme: Any) -> Problems:
    """Arguments of the wrong type, which only a program can give."""
    parts: list[tuple[KeyPath, object, type]] = [
        (("symbols",), symbols or {}, Mapping),
        (("theme",), theme or Theme(), Theme),
    ]
    for name, art in symbols.items() if isinstance(symbols, Mapping) else ():
        parts.append((("symbols", str(name)), art, SymbolArt))
        if isinstance(art, SymbolArt) and art.image and not isinstance(art.image, str):
            parts.append((("symbols", str(name), "image"), art.image, PathLike))
    if isinstance(free_spins, FreeSpins):
        reels = listed(("free_spins", "reels"), free_spins.reels or ())
        parts += [(("free_spins", "reels", at), reel, Reel) for at, reel in enumerate(reels)]
        parts += _free_spin_types(free_spins)
    elif free_spins:
        parts.append((("free_spins",), free_spins, FreeSpins))
    for path, value, kind in parts:
        if not isinstance(value, kind):
            cause = tr("must be a {kind}, not {value}.", kind=kind.__name__, value=repr(value)[:60])
            yield Problem(path, cause)


def _free_spin_types(free_spins: FreeSpins) -> Iterator[tuple[KeyPath, object, type]]:
    always = {"symbol": str, "awards": Mapping, "other_symbols": Sequence, "count": str}
    if_given = {"retrigger_awards": Mapping, "on_reels": Sequence, "buy": Buy}
    for key, kind in (always | if_given).items():
        if (value := getattr(free_spins, key)) is not None or key in always:
            yield ("free_spins", key), value, kind
    for name in free_spins.other_symbols if isinstance(free_spins.other_symbols, Sequence) else ():
        yield ("free_spins", "other_symbols"), name, str


def theme_problems(theme: Theme) -> Problems:
    for key in ("cabinet", "trim", "reel"):
        if not re.fullmatch(r"#[0-9a-fA-F]{6}", str(getattr(theme, key))):
            yield Problem(("theme", key), tr("must be a colour such as “#5c0f22”."))


def cabinet_problems(cabinet: str, known: Collection[str]) -> Problems:
    if cabinet not in known:
        cause = tr("unknown cabinet “{name}”.", name=cabinet) + did_you_mean(cabinet, known)
        yield Problem(("cabinet",), cause)


def payline_problems(paylines: Sequence[Sequence[int]], reels: int, rows: int) -> Problems:
    yield from size_problems(("paylines",), paylines, limits.MAX_PAYLINES)
    for index, payline in enumerate(paylines[: limits.MAX_PAYLINES]):
        yield from _length_problems(("paylines", index), len(payline), reels)
        for reel, row in enumerate(payline, 1):
            if not (is_whole(row) and 0 <= row < rows):
                cause = tr(
                    "{row!r} on reel {reel} is off the window, which has 0 to {last}.",
                    row=row,
                    reel=reel,
                    last=rows - 1,
                )
                yield Problem(("paylines", index), cause)


def pattern_problems(
    patterns: Sequence[Sequence[int]], reels: Sequence[Reel], free_spins: FreeSpins | None
) -> Problems:
    is_weighted = any(set(reel.weights) != {1} for reel in reels)
    if patterns and (is_weighted or (free_spins and free_spins.reels)):
        yield patterns_with_weights()
    for index, stops in enumerate(patterns):
        yield from _length_problems(("result_patterns", index), len(stops), len(reels))
        for place, (stop, reel) in enumerate(zip(stops, reels, strict=False), 1):
            if not (is_whole(stop) and 0 <= stop < len(reel)):
                cause = tr(
                    "{stop!r} on reel {reel} is off the strip, which has 0 to {last}.",
                    stop=stop,
                    reel=place,
                    last=len(reel) - 1,
                )
                yield Problem(("result_patterns", index), cause)


def patterns_with_weights() -> Problem:
    return Problem(("result_patterns",), tr("cannot be used with weights or free-spin reels."))


def free_spin_problems(free_spins: FreeSpins, reels: int, symbols: Collection[str]) -> Problems:
    path, trigger = ("free_spins",), trigger_of(free_spins)
    if free_spins.reels:
        yield from _length_problems((*path, "reels"), len(free_spins.reels), reels)
    for symbol in trigger.counted_symbols:
        yield from symbol_problems((*path, "symbol"), symbol, symbols)
    yield from under(path, trigger.counting_problems(reels))
    yield from whole_problems(
        (*path, "multiplier"), free_spins.multiplier, 1, limits.MAX_MULTIPLIER
    )
    yield from _award_problems(free_spins)
    if buy := free_spins.buy:
        yield from whole_problems((*path, "buy", "price"), buy.price, 1, limits.MAX_AMOUNT)
        yield from whole_problems((*path, "buy", "spins"), buy.spins, 1, limits.MAX_AWARD)


def _award_problems(free_spins: FreeSpins) -> Problems:
    yield from size_problems(("free_spins", "awards"), free_spins.awards)
    for key in ("awards", "retrigger_awards"):
        for count, spins in (getattr(free_spins, key) or {}).items():
            path = ("free_spins", key, str(count))
            if not (is_whole(count) and count >= 1):
                yield Problem(path, tr("a count must be a whole number, 1 or more."))
            yield from whole_problems(path, spins, 0, limits.MAX_AWARD)


def runaway_problems(
    free_spins: FreeSpins, reels: Sequence[Reel], rows: int, patterns: Sequence[Sequence[int]]
) -> Problems:
    """Precondition: `rows` is sound, and the `patterns` are on the `reels`."""
    if any(_award_problems(free_spins)) or len(reels) > limits.MAX_REELS:
        return
    chances = award_chances(free_spins, True, reels, rows, patterns)
    further = float(sum(spins * chance for spins, chance in chances.items()))
    if further > limits.MAX_FURTHER_SPINS:
        cause = tr(
            "the free spins might never end. Each awards {further:.4g} more on average, over "
            "the limit of {limit}. Award fewer, or set retrigger = false.",
            further=further,
            limit=limits.MAX_FURTHER_SPINS,
        )
        key = "awards" if free_spins.retrigger_awards is None else "retrigger_awards"
        yield Problem(("free_spins", key), cause)


def _length_problems(path: KeyPath, length: int, reels: int) -> Problems:
    if length != reels:
        cause = tr_count(
            "has length {length}, but there is {count} reel.",
            "has length {length}, but there are {count} reels.",
            reels,
            length=length,
        )
        yield Problem(path, cause)


def symbol_problems(path: KeyPath, symbol: str, symbols: Collection[str]) -> Problems:
    if symbol not in symbols:
        cause = tr("the symbol “{symbol}” is on no reel.", symbol=symbol)
        yield Problem(path, cause + did_you_mean(str(symbol), symbols))
