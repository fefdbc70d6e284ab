"""The odds as charts, for the Odds dialog, the lab and the HTML PAR sheet."""

import math
from collections.abc import Mapping, Sequence

import numpy as np

from luckyqt.engine.paytable import Paytable
from luckyqt.language import tr
from luckyqt.odds.bands import band
from luckyqt.odds.experiments import widening_marks
from luckyqt.odds.figures import BAND_ROUNDS, Figure, Odds, WinRange
from luckyqt.odds.ranges import ranges_of
from luckyqt.reports.plot import Axis, Hue, Plot, Series, percent_axis, rounds_axis
from luckyqt.reports.sections.wins import range_name

BandCurve = Mapping[int, tuple[float, float]]
"""The 95% band after each of some numbers of rounds, from the fewest."""

_POINTS_A_DECADE = 4


def win_size_plot(paytable: Paytable, odds: Odds) -> Plot:
    ranges = [own for own in ranges_of(paytable, odds).rounds if own.high != 0]
    while len(ranges) > 1 and not ranges[-1].chance.value:
        ranges.pop()
    shares = [float(own.rtp) for own in ranges]
    title = tr("Return by a round’s win, in stakes")
    if any(own.rtp.interval for own in ranges):
        title = tr("Estimated return by a round’s win, in stakes")
    return Plot(
        title=title,
        x=win_size_axis(ranges),
        y=percent_axis("", 0, max(shares)),
        xs=range(len(ranges)),
        series=[Series(tr("Return"), shares, "bars", Hue.ORANGE, key="")],
    )


def win_size_axis(ranges: Sequence[WinRange]) -> Axis:
    def tick(own: WinRange) -> str:
        if own.low >= 1_000:
            return tr("{n}k", n=own.low // 1_000)
        return "<1" if own.high and not own.low else str(own.low)

    def write(place: float) -> str:
        return range_name(ranges[int(place)])

    ticks = [*enumerate(map(tick, ranges))]
    return Axis(tr("Win, in stakes"), -0.5, len(ranges) - 0.5, ticks, write, is_named=True)


def band_curve(odds: Odds, counts: Sequence[int] = BAND_ROUNDS) -> BandCurve:
    """Over whole powers of ten, which take in those numbers of rounds."""
    first, last = math.floor(math.log10(min(counts))), math.ceil(math.log10(max(counts)))
    steps = range(first * _POINTS_A_DECADE, last * _POINTS_A_DECADE + 1)
    rounds = {round(10 ** (step / _POINTS_A_DECADE)) for step in steps}
    return {n: band(odds, n) for n in sorted(rounds.union(counts))}


def expected_series(rtp: Figure, curve: BandCurve, marks: Sequence[int], hue: Hue) -> list[Series]:
    """The band and the return. Round an estimate, the band also allows for its being out."""
    value = float(rtp)
    known = np.array([*curve])
    edges = []
    for edge, end in zip(np.array([*curve.values()]).T, rtp.interval or (value,) * 2, strict=True):
        # Times the root of the rounds, a band's width hardly changes, and so interpolates well.
        scaled = np.interp(np.log(marks), np.log(known), (edge - value) * np.sqrt(known))
        reach = scaled / np.sqrt(marks)
        doubt = np.copysign(np.hypot(reach, end - value) - abs(reach), end - value)
        edges.append(np.maximum(0, value + reach + doubt).tolist())
    name = tr("Estimated return") if rtp.interval else tr("Exact return")
    return [
        Series(tr("19 runs in 20"), edges[1], "band", hue, lows=edges[0]),
        Series(name, [value] * len(marks), "dashes", hue),
    ]


def own_marks(curve: BandCurve, played: int) -> list[int]:
    """The numbers of rounds at which `band_plot` has its points."""
    return sorted({*widening_marks(min(curve), max(curve)), played or min(curve)})


def band_plot(rtp: Figure, curve: BandCurve, played: int = 0, own: Sequence[float] = ()) -> Plot:
    """`own` is a player's return at the first of `own_marks`."""
    marks = own_marks(curve, played)
    series = expected_series(rtp, curve, marks, Hue.ORANGE)
    # The first few rounds may run off the top, or one early win would flatten all the rest.
    settled = marks.index(BAND_ROUNDS[0])
    top = max(float(rtp), *series[0].values[settled:], *own[settled:], *own[-1:])
    if own:
        series.append(Series(tr("Your return"), own))
    return Plot(
        title=tr("Approximate 95% range of the return, by rounds"),
        x=rounds_axis(marks[0], marks[-1]),
        y=percent_axis("", 0, max(top, 2 * float(rtp)) if own else top),
        xs=marks,
        series=series,
    )
