"""The odds as charts, for the Odds dialog and the HTML PAR sheet."""

import math
from collections.abc import Mapping

from luckyqt.engine.paytable import Paytable
from luckyqt.language import number, tr
from luckyqt.odds.bands import band
from luckyqt.odds.figures import BAND_ROUNDS, Odds
from luckyqt.odds.ranges import ranges_of
from luckyqt.reports.plot import Plot, Tick, round_steps

BandCurve = Mapping[int, tuple[float, float]]
"""The 95% band after each of some numbers of rounds, from the fewest."""

_POINTS_A_DECADE = 4


def win_size_plot(paytable: Paytable, odds: Odds) -> Plot:
    ranges = [own for own in ranges_of(paytable, odds).rounds if own.high != 0]
    while len(ranges) > 1 and not ranges[-1].chance.value:
        ranges.pop()
    bars = {_short(own.low) if own.low else "<1": float(own.rtp) for own in ranges}
    top, y_ticks = _percent_axis(max(bars.values()))
    middles = [(index + 0.5) / len(bars) for index in range(len(bars))]
    title = tr("Return by a round’s win, in stakes")
    if any(own.rtp.interval for own in ranges):
        title = tr("Estimated return by a round’s win, in stakes")
    return Plot(
        title=title,
        x_ticks=list(zip(middles, bars, strict=True)),
        y_ticks=y_ticks,
        bars=[(x, share / top) for x, share in zip(middles, bars.values(), strict=True)],
    )


def band_curve(odds: Odds, played: int = 0) -> BandCurve:
    """Over whole powers of ten, which take in the rounds `played` if there are any."""
    counts = [*BAND_ROUNDS, played] if played else BAND_ROUNDS
    first, last = math.floor(math.log10(min(counts))), math.ceil(math.log10(max(counts)))
    steps = range(first * _POINTS_A_DECADE, last * _POINTS_A_DECADE + 1)
    rounds = {round(10 ** (step / _POINTS_A_DECADE)) for step in steps}
    return {n: band(odds, n) for n in sorted(rounds.union(counts))}


def band_plot(
    odds: Odds, own: tuple[int, float] | None = None, curve: BandCurve | None = None
) -> Plot:
    """`own` is a player's rounds and return. Pass a `curve` that is already worked out."""
    curve = curve or band_curve(odds, own[0] if own else 0)
    first, last = round(math.log10(min(curve))), round(math.log10(max(curve)))
    rtp, highs = float(odds.rtp), [high for _, high in curve.values()]
    top, y_ticks = _percent_axis(max(rtp, own[1] if own else 0, *highs))

    def across(rounds: int) -> float:
        return (math.log10(rounds) - first) / (last - first)

    upper = [(across(rounds), high / top) for rounds, (_, high) in curve.items()]
    lower = [(across(rounds), low / top) for rounds, (low, _) in curve.items()]
    return Plot(
        title=tr("Approximate 95% range of the return, by rounds"),
        x_ticks=[(across(10**power), _power_of_ten(power)) for power in range(first, last + 1)],
        y_ticks=y_ticks,
        area=upper + lower[::-1],
        line=[(0, rtp / top), (1, rtp / top)],
        dot=(across(own[0]), own[1] / top) if own else None,
    )


def _percent_axis(largest: float) -> tuple[float, list[Tick]]:
    """The value at the top of an axis that reaches `largest`, and its ticks."""
    steps = round_steps(math.ceil(largest * 100))
    return steps[-1] / 100, [(step / steps[-1], number(step / 100, ",.0%")) for step in steps]


def _short(stakes: int) -> str:
    return tr("{n}k", n=stakes // 1_000) if stakes >= 1_000 else str(stakes)


def _power_of_ten(power: int) -> str:
    thousands, zeros = divmod(power, 3)
    short = [str(10**zeros), tr("{n}k", n=10**zeros), tr("{n}M", n=10**zeros)]
    return short[thousands] if thousands < len(short) else f"1e{power}"
