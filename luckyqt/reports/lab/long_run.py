"""One long run of rounds, whose return closes in on the line that the odds give."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from luckyqt.engine.paytable import Paytable
from luckyqt.language import tr, tr_count
from luckyqt.odds import experiments
from luckyqt.odds.budget import Budget
from luckyqt.reports.entries import percent
from luckyqt.reports.lab.experiment import Subject, names
from luckyqt.reports.lab.forecast import FEWEST_ROUNDS
from luckyqt.reports.odds_plots import expected_series
from luckyqt.reports.plot import Hue, Plot, Series, percent_axis, rounds_axis

_CLOSE_UP = 100
"""It starts this many times sooner than it ends."""
_TALLEST_BAND = 2.5
"""In returns. What is taller runs off the top."""


@dataclass(frozen=True)
class LongRun:
    rounds: int
    """A power of ten."""
    seed: int
    needs_forecast = True

    @cached_property
    def marks(self) -> list[int]:
        return experiments.widening_marks(FEWEST_ROUNDS, self.rounds)

    def play(self, paytable: Paytable, time: Budget) -> Iterator[experiments.Returns]:
        return experiments.long_run(paytable, self.marks, self.seed, time)

    def plot(self, subjects: Sequence[Subject], shown: int, view: int) -> Plot:
        first = self.marks.index(max(FEWEST_ROUNDS, self.rounds // _CLOSE_UP)) if view else 0
        marks, is_alone = self.marks[first:], len(subjects) == 1
        series, levels = [], []
        for hue, subject in zip(Hue, subjects, strict=False):
            assert subject.forecast
            rtp = subject.forecast.rtp
            band, line = expected_series(rtp, subject.forecast.curve, marks, hue)
            levels += [
                float(rtp),
                min(band.lows),
                min(max(band.values), _TALLEST_BAND * float(rtp)),
            ]
            run = Series(tr("This run"), subject.outcome.returns[first:shown], hue=hue)
            levels += subject.outcome.returns[len(self.marks) - 1 : shown]
            if is_alone:
                line = replace(line, hue=Hue.INK)
            else:
                band, line = (
                    replace(own, name=_of(subject, own), key=own.name) for own in (band, line)
                )
                run = replace(run, name=subject.name)
            series += [band, line, run]
        return Plot(
            title=tr("The return so far: all that was won, over all that was staked"),
            note=tr("{machines}. Seed {seed}.", machines=names(subjects), seed=self.seed),
            x=rounds_axis(marks[0], marks[-1]),
            y=percent_axis(tr("Return"), min(levels) if view else 0, max(levels)),
            xs=marks,
            series=series,
        )

    def findings(self, subjects: Sequence[Subject], shown: int) -> list[list[str]]:
        return [[self._words(subject, shown) for subject in subjects]]

    def _words(self, subject: Subject, shown: int) -> str:
        forecast, rounds = subject.forecast, self.marks[shown - 1]
        assert forecast
        returned = subject.outcome.returns[shown - 1]
        band, _ = expected_series(forecast.rtp, forecast.curve, [rounds], Hue.BLUE)
        low, high, rtp = band.lows[0], band.values[0], str(percent(forecast.rtp, 2))
        sentences = [
            tr_count(
                "After {count} round, {name} has paid back {returned:,.2%} of the stakes.",
                "After {count} rounds, {name} has paid back {returned:,.2%} of the stakes.",
                rounds,
                name=subject.name,
                returned=returned,
            ),
            tr("Its return is only estimated: {rtp}.", rtp=rtp)
            if forecast.rtp.interval
            else tr("Its exact return is {rtp}.", rtp=rtp),
            tr(
                "About 19 such runs in 20 end between {low:,.2%} and {high:,.2%}.",
                low=low,
                high=high,
            ),
        ]
        if forecast.is_rough:
            sentences.insert(2, tr("That is a first, rough estimate."))
        if forecast.jackpot_growth:
            sentences.append(tr("Jackpots count at their start."))
        return " ".join(sentences)


def _of(subject: Subject, series: Series) -> str:
    return tr("{machine}: {name}", machine=subject.name, name=series.name)
