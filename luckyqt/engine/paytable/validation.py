"""All that keeps a paytable from being played, each problem with the path of its key."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import fields, is_dataclass
from os import PathLike
from typing import Any

from luckyqt.engine import limits
from luckyqt.engine.errors import (
    KeyPath,
    PaytableError,
    Problem,
    describe_exception,
    did_you_mean,
    problems_of,
    under,
)
from luckyqt.engine.limits import is_whole, listed, size_problems, whole_problems
from luckyqt.engine.paytable.appearance import SymbolArt, Theme
from luckyqt.engine.paytable.free_spins import FreeSpins, mean_further_spins
from luckyqt.engine.reel import Reel
from luckyqt.engine.rules import HostPaytable, LineRule, WindowRule
from luckyqt.language import tr, tr_count

Problems = Iterator[Problem]


def text_problems(**texts: Any) -> Problems:
    for key, text in texts.items():
        if not isinstance(text, str):
            yield Problem((key,), tr("must be text."))
        elif key == "id":
            yield from size_problems((key,), text.strip())


def part_problems(symbols: Any, free_spins: Any, theme: Any) -> Problems:
    """Parts of the wrong type, which only a program can give."""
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
        parts.append((("free_spins", "symbol"), free_spins.symbol, str))
        parts.append((("free_spins", "awards"), free_spins.awards, Mapping))
    elif free_spins:
        parts.append((("free_spins",), free_spins, FreeSpins))
    for path, value, kind in parts:
        if not isinstance(value, kind):
            cause = tr("must be a {kind}, not {value}.", kind=kind.__name__, value=repr(value)[:60])
            yield Problem(path, cause)


def theme_problems(theme: Theme) -> Problems:
    for key, colour in vars(theme).items():
        if not re.fullmatch(r"#[0-9a-fA-F]{6}", str(colour)):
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


def rule_problems(
    rules: Sequence[object], symbols: Collection[str], paytable: HostPaytable
) -> Problems:
    yield from size_problems(("rules",), rules)
    for index, rule in enumerate(rules):
        path = ("rules", index)
        if not isinstance(rule, LineRule | WindowRule):
            yield Problem(path, tr("{rule!r} is not a LineRule or a WindowRule.", rule=rule))
            continue
        try:
            for symbol in dict.fromkeys(rule.named_symbols()):
                if symbol not in symbols:
                    place = next(_places_of(symbol, rule), ())
                    yield from _symbol_problems(path + place, symbol, symbols)
            rule.check(paytable)
        except PaytableError as error:
            yield from under(path, problems_of(error))
        except (Exception, SystemExit) as error:
            yield Problem(path, describe_exception(error))


def free_spin_problems(free_spins: FreeSpins, reels: int, symbols: Collection[str]) -> Problems:
    if free_spins.reels:
        yield from _length_problems(("free_spins", "reels"), len(free_spins.reels), reels)
    yield from _symbol_problems(("free_spins", "symbol"), free_spins.symbol, symbols)
    yield from whole_problems(
        ("free_spins", "multiplier"), free_spins.multiplier, 1, limits.MAX_MULTIPLIER
    )


def award_problems(
    free_spins: FreeSpins, reels: Sequence[Reel], rows: int, patterns: Sequence[Sequence[int]]
) -> Problems:
    """Precondition: `rows` is sound, and the `patterns` are on the `reels`."""
    path = ("free_spins", "awards")
    problems = list(size_problems(path, free_spins.awards))
    for count, spins in free_spins.awards.items():
        if not (is_whole(count) and count >= 1):
            cause = tr("a count must be a whole number, 1 or more.")
            problems.append(Problem((*path, str(count)), cause))
        problems += whole_problems((*path, str(count)), spins, 0, limits.MAX_AWARD)
    yield from problems
    if problems or len(reels) > limits.MAX_REELS:
        return
    further = float(mean_further_spins(free_spins, reels, rows, patterns))
    if further > limits.MAX_FURTHER_SPINS:
        cause = tr(
            "the free spins might never end. Each awards {further:.4g} more on average, over "
            "the limit of {limit}. Award fewer, or set retrigger = false.",
            further=further,
            limit=limits.MAX_FURTHER_SPINS,
        )
        yield Problem(path, cause)


def _length_problems(path: KeyPath, length: int, reels: int) -> Problems:
    if length != reels:
        cause = tr_count(
            "has length {length}, but there is {count} reel.",
            "has length {length}, but there are {count} reels.",
            reels,
            length=length,
        )
        yield Problem(path, cause)


def _places_of(symbol: str, value: Any) -> Iterator[KeyPath]:
    """Where a rule's keys name `symbol`."""
    if is_dataclass(type(value)):
        value = {field.name: getattr(value, field.name) for field in fields(value) if field.init}
    elif isinstance(value, dict) and symbol in value:
        yield (symbol,)
    if isinstance(value, str) and value == symbol:
        yield ()
    elif isinstance(value, dict | list | tuple):
        parts = (
            ((str(k), v) for k, v in value.items()) if isinstance(value, dict) else enumerate(value)
        )
        for step, part in parts:
            yield from ((step, *place) for place in _places_of(symbol, part))


def _symbol_problems(path: KeyPath, symbol: str, symbols: Collection[str]) -> Problems:
    if symbol not in symbols:
        cause = tr("the symbol “{symbol}” is on no reel.", symbol=symbol)
        yield Problem(path, cause + did_you_mean(str(symbol), symbols))
