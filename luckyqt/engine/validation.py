"""Whether a paytable can be played. Each refusal starts with the key to mend."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from typing import TYPE_CHECKING

from luckyqt.engine import limits
from luckyqt.engine.errors import PaytableError, describe_exception, did_you_mean
from luckyqt.engine.limits import check_count, check_whole
from luckyqt.engine.reel import view_weights
from luckyqt.engine.rules import LineRule, WindowRule, by_count
from luckyqt.language import tr

if TYPE_CHECKING:
    from luckyqt.engine.paytable import FreeSpins, Paytable


@contextmanager
def located(prefix: str) -> Iterator[None]:
    """Put the place of a mistake, such as a file or a key, before its message."""
    try:
        yield
    except PaytableError as error:
        raise PaytableError(f"{prefix}{error}") from error


def validate(paytable: "Paytable") -> None:
    _check_texts(paytable)
    check_count("reels", paytable.reels, limits.MAX_REELS)
    check_count("symbols", paytable.symbols, limits.MAX_SYMBOLS)
    check_whole("rows", paytable.rows, 1, limits.MAX_ROWS)
    check_count("paylines", paytable.paylines, limits.MAX_PAYLINES)
    check_whole("cost", paytable.cost, 1, limits.MAX_AMOUNT)
    check_whole("max_bet", paytable.max_bet, 1, None)
    check_whole("starting_credits", paytable.starting_credits, 0, None)
    heights = [paytable.rows] * len(paytable.reels)
    _check_positions("paylines", paytable.paylines, heights, tr("off the window"))
    _check_result_patterns(paytable)
    _check_rules(paytable)
    if paytable.free_spins:
        with located("free_spins."):
            _check_free_spins(paytable, paytable.free_spins)


def _check_texts(paytable: "Paytable") -> None:
    for key in ("id", "name", "description", "cabinet"):
        if not isinstance(getattr(paytable, key), str):
            raise PaytableError(tr("{key}: must be text.", key=key))
    check_count("id", paytable.id.strip())
    for key, colour in vars(paytable.theme).items():
        if not re.fullmatch(r"#[0-9a-fA-F]{6}", str(colour)):
            raise PaytableError(tr("theme.{key}: must be a colour such as “#5c0f22”.", key=key))


def _check_positions(
    key: str, lists: Iterable[Sequence[int]], sizes: Sequence[int], outside: str
) -> None:
    """Check lists that pick one position, below its size, on each reel."""
    for index, positions in enumerate(lists):
        with located(f"{key}[{index}]: "):
            _check_one_for_each_reel(len(positions), len(sizes))
            for reel, (position, size) in enumerate(zip(positions, sizes, strict=True), 1):
                if not (limits.is_whole(position) and 0 <= position < size):
                    raise PaytableError(
                        tr(
                            "{position!r} on reel {reel} is {outside}, which has 0 to {last}.",
                            position=position,
                            reel=reel,
                            outside=outside,
                            last=size - 1,
                        )
                    )


def _check_one_for_each_reel(length: int, reels: int) -> None:
    if length != reels:
        raise PaytableError(
            tr("has length {length}, but there are {reels} reels.", length=length, reels=reels)
        )


def _check_result_patterns(paytable: "Paytable") -> None:
    if not paytable.result_patterns:
        return
    lengths = [len(reel) for reel in paytable.reels]
    _check_positions("result_patterns", paytable.result_patterns, lengths, tr("off the strip"))
    weighted = any(set(reel.weights) != {1} for reel in paytable.reels)
    if weighted or (paytable.free_spins and paytable.free_spins.reels):
        raise PaytableError(tr("result_patterns: cannot be used with weights or free-spin reels."))


def _check_rules(paytable: "Paytable") -> None:
    check_count("rules", paytable.rules)
    for index, rule in enumerate(paytable.rules):
        with located(f"rules[{index}]: "):
            if not isinstance(rule, LineRule | WindowRule):
                raise PaytableError(tr("{rule!r} is not a LineRule or a WindowRule.", rule=rule))
            try:
                rule.check(paytable)
                named = list(rule.named_symbols())
            except (Exception, SystemExit) as error:
                raise PaytableError(describe_exception(error)) from error
            for symbol in named:
                _check_on_a_reel(paytable, symbol)


def _check_on_a_reel(paytable: "Paytable", symbol: str) -> None:
    if symbol not in paytable.symbols:
        raise PaytableError(
            tr("the symbol “{symbol}” is on no reel.", symbol=symbol)
            + did_you_mean(str(symbol), paytable.symbols)
        )


def _check_free_spins(paytable: "Paytable", free: "FreeSpins") -> None:
    with located("reels: "):
        _check_one_for_each_reel(len(paytable.free_reels), len(paytable.reels))
    with located("symbol: "):
        _check_on_a_reel(paytable, free.symbol)
    check_whole("multiplier", free.multiplier, 1, limits.MAX_MULTIPLIER)
    check_count("awards", free.awards)
    for count, spins in free.awards.items():
        check_whole(tr("awards (a count)"), count, 1, None)
        check_whole(f"awards.{count}", spins, 0, limits.MAX_AWARD)
    further = float(_mean_award(paytable, free)) if free.retrigger else 0
    if further > limits.MAX_FURTHER_SPINS:
        raise PaytableError(
            tr(
                "awards: the free spins might never end. Each awards {further:.4g} more on "
                "average, over the limit of {limit}. Award fewer, or set retrigger = false.",
                further=further,
                limit=limits.MAX_FURTHER_SPINS,
            )
        )


def _mean_award(paytable: "Paytable", free: "FreeSpins") -> Fraction:
    """How many more spins one free spin awards, on average."""
    if paytable.result_patterns:
        counts = Counter(
            sum(
                reel.view(stop, paytable.rows).count(free.symbol)
                for reel, stop in zip(paytable.reels, stops, strict=True)
            )
            for stops in paytable.result_patterns
        )
    else:
        counts = Counter({0: 1})
        for reel in paytable.free_reels:
            on_reel: Counter[int] = Counter()
            for column, weight in view_weights(reel, paytable.rows).items():
                on_reel[column.count(free.symbol)] += weight
            before, counts = counts, Counter()
            for so_far, ways in before.items():
                for count, weight in on_reel.items():
                    counts[so_far + count] += ways * weight
    awarded = sum(by_count(free.awards, count) * ways for count, ways in counts.items())
    return Fraction(awarded, counts.total())
