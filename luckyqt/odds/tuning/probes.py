"""Exact slopes, for aiming at a deviation: that rests on wins too rare for a sample to price.

Each symbol in turn gets one more stop, and that design is measured.
"""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress

import numpy as np

from luckyqt.engine.errors import PaytableError
from luckyqt.engine.limits import MAX_STOPS
from luckyqt.engine.paytable import Paytable, with_reels
from luckyqt.engine.reel import Reel
from luckyqt.odds.tuning.gauge import Gauge
from luckyqt.odds.tuning.slopes import Place, Slope
from luckyqt.odds.tuning.stops import StopEditor


def probe(
    design: Paytable, places: Iterable[Place], gauge: Gauge, slopes: Mapping[Place, Slope]
) -> None:
    before = gauge.measure(design).figures
    for place in places:
        sorts = [[*design.reels], [*(design.free_spins.reels if design.free_spins else ())]]
        changes = {}
        for strip in _with_one_more(sorts[place.free][place.reel], design.rows):
            sorts[place.free][place.reel] = strip
            with suppress(PaytableError):
                after = gauge.measure(with_reels(design, *sorts)).figures
                changes[strip] = np.expm1(after - before)
        if changes:
            slopes[place].correct(changes)


def _with_one_more(reel: Reel, rows: int) -> Iterator[Reel]:
    editor, weight = StopEditor(reel.symbols, rows, []), max(1, sum(reel.weights) // len(reel))
    for symbol in dict.fromkeys(reel.symbols):
        if len(reel) < MAX_STOPS and (longer := editor.with_more(reel.symbols, symbol)):
            at = next((n for n, s in enumerate(reel.symbols) if s != longer[n]), len(reel))
            yield Reel(longer, (*reel.weights[:at], weight, *reel.weights[at:]))
