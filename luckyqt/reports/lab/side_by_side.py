"""The odds of two machines, or of one, with nothing played."""

from collections.abc import Iterator, Sequence

from luckyqt.engine.paytable import Paytable
from luckyqt.language import tr
from luckyqt.odds.budget import Budget
from luckyqt.reports.entries import Entry, Number, decimal, one_in, percent
from luckyqt.reports.lab.experiment import Subject
from luckyqt.reports.lab.forecast import Forecast
from luckyqt.reports.odds_plots import win_size_axis
from luckyqt.reports.plot import Hue, Plot, Series, percent_axis

_AN_EVENING = 1_000
"""Rounds."""


class SideBySide:
    marks = ()
    needs_forecast = True

    def play(self, paytable: Paytable, time: Budget) -> Iterator[object]:
        return iter(())

    def plot(self, subjects: Sequence[Subject], shown: int, view: int) -> Plot:
        tables = [subject.forecast.ranges for subject in subjects if subject.forecast]
        first = 0 if view else 1  # No win has a chance, but brings no return.
        last = max([1, *(n for own in tables for n, size in enumerate(own) if size.chance.value)])
        tables = [own[first : last + 1] for own in tables]
        figures = [[size.chance if view else size.rtp for size in own] for own in tables]
        series = [
            Series(subject.name, [*map(float, own)], "bars", hue)
            for hue, subject, own in zip(Hue, subjects, figures, strict=False)
        ]
        is_sampled = any(figure.interval for own in figures for figure in own)
        return Plot(
            title=tr("How often each size of win comes")
            if view
            else tr("What each size of win adds to the return"),
            note=tr("Some of these figures are estimates.") if is_sampled else "",
            x=win_size_axis(tables[0]),
            y=percent_axis("", 0, max(max(own.values) for own in series)),
            xs=range(len(tables[0])),
            series=series,
        )

    def findings(self, subjects: Sequence[Subject], shown: int) -> list[list[str]]:
        columns = [_figures(subject.forecast) for subject in subjects if subject.forecast]
        rows = [[name, *(column[name] for column in columns)] for name in columns[0]]
        return [["", *(subject.name for subject in subjects)], *rows]


def _figures(forecast: Forecast) -> dict[str, str]:
    low, high = forecast.curve[_AN_EVENING]
    figures = {
        tr("Return to player"): percent(forecast.rtp, 2),
        tr("Hit frequency"): percent(forecast.hit_frequency, 2),
        tr("Volatility (standard deviation)"): decimal(forecast.std_dev),
        tr("Chance of starting free spins, 1 in"): one_in(forecast.trigger_chance),
        tr("Usual return after {n:,} rounds", n=_AN_EVENING): tr(
            "{low:,.0%} to {high:,.0%}", low=low, high=high
        ),
    }
    return {name: _with_margin(entry) for name, entry in figures.items()}


def _with_margin(entry: Entry) -> str:
    return (
        f"{entry.text} {entry.margin}" if isinstance(entry, Number) and entry.margin else str(entry)
    )
