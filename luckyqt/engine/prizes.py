"""The pays to show, taken from the rules that really pay."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import product
from math import prod

from luckyqt.engine.errors import RuleError
from luckyqt.engine.paytable import Paytable
from luckyqt.engine.rules import LineRule, Part, Prize
from luckyqt.engine.wins import guarded, line_pays

_MAX_LINES_TRIED = 20_000


def prizes_of(paytable: Paytable, rule: Part) -> list[Prize]:
    """A part's own list of prizes or, for a line rule without one, what it is seen to pay."""

    def stated() -> list[Prize] | None:
        prizes = rule.prizes(paytable)
        return None if prizes is None else [Prize(p.name, p.credits, p.symbols) for p in prizes]

    prizes = guarded(rule, stated)
    if prizes is not None or not isinstance(rule, LineRule):
        return prizes or []
    found: dict[tuple[str, int], Prize] = {}
    for line in _lines_to_try(paytable):
        # A line on which the rule fails pays nothing, and is reported when it comes up.
        with suppress(RuleError):
            for name, credits, reels, _ in line_pays(rule, line):
                example = tuple(line[reel] for reel in reels)
                found.setdefault((name, credits), Prize(name, credits, example))
    return sorted(found.values(), key=lambda prize: -prize.credits)


def _lines_to_try(paytable: Paytable) -> Iterable[tuple[str, ...]]:
    alphabets = [dict.fromkeys(reel.symbols) for reel in paytable.reels]
    if prod(map(len, alphabets)) <= _MAX_LINES_TRIED:
        return product(*alphabets)
    width, symbols = len(alphabets), list(paytable.symbols)
    return (
        (symbol,) * count + (filler,) * (width - count)
        for symbol, filler in product(symbols, symbols[:3])
        for count in range(1, width + 1)
    )
