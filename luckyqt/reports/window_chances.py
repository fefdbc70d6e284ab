"""How often each symbol is in the window as the reels land, before any feature changes it."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from math import prod
from typing import NamedTuple

from luckyqt.engine.paytable import Paytable
from luckyqt.engine.reel import Reel, view_weights


class WindowChance(NamedTuple):
    """Of showing at least one of a symbol."""

    by_reel: list[Fraction]
    anywhere: Fraction


def window_chances(paytable: Paytable, reels: Sequence[Reel]) -> dict[str, WindowChance]:
    """For each symbol on `reels`."""
    shown, anywhere = [Counter[str]() for _ in reels], Counter[str]()
    patterns = Counter(paytable.result_patterns)
    for stops, times in patterns.items():
        columns = [{*reel.view(n, paytable.rows)} for reel, n in zip(reels, stops, strict=True)]
        for counts, column in zip(
            [anywhere, *shown], [set().union(*columns), *columns], strict=True
        ):
            counts.update(dict.fromkeys(column, times))
    for reel, counts in () if patterns else zip(reels, shown, strict=True):
        for view, weight in view_weights(reel, paytable.rows).items():
            for symbol in {*view}:
                counts[symbol] += weight
    totals = [patterns.total() or sum(reel.weights) for reel in reels]
    on_strips, chances = {symbol for reel in reels for symbol in reel.symbols}, {}
    for symbol in filter(on_strips.__contains__, paytable.symbols):
        by_reel = [Fraction(own[symbol], n) for own, n in zip(shown, totals, strict=True)]
        # Patterns tie the reels together. Otherwise they stop independently.
        nowhere = prod((1 - chance for chance in by_reel), start=Fraction(1))
        somewhere = Fraction(anywhere[symbol], totals[0]) if patterns else 1 - nowhere
        chances[symbol] = WindowChance(by_reel, somewhere)
    return chances
