"""A hundred players, who each bet the same until they are broke or the rounds are over."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from luckyqt.engine.jackpots import growth_of
from luckyqt.engine.paytable import Paytable
from luckyqt.language import tr, tr_count
from luckyqt.odds import experiments
from luckyqt.odds.budget import Budget
from luckyqt.odds.experiments import PLAYERS, Bankroll, Fates
from luckyqt.reports.lab.experiment import Subject, names
from luckyqt.reports.plot import Hue, Plot, Series, whole_axis

_PATHS_THAT_FIT = 0.95
"""The luckiest may run off the top, or one jackpot would flatten all the rest."""


@dataclass(frozen=True)
class Players:
    bankroll: Bankroll
    rounds: int
    seed: int
    needs_forecast = False

    @cached_property
    def marks(self) -> list[int]:
        return experiments.even_marks(self.rounds)

    def play(self, paytable: Paytable, time: Budget) -> Iterator[Fates]:
        return experiments.players(paytable, self.bankroll, self.marks, self.seed, time)

    def plot(self, subjects: Sequence[Subject], shown: int, view: int) -> Plot:
        series, panels = [], [""]
        if view:
            title, y = (
                tr("How many of 100 players have gone broke"),
                whole_axis(tr("Players"), PLAYERS),
            )
            for hue, subject in zip(Hue, subjects, strict=False):
                broke = np.sort(subject.outcome.broke_in).searchsorted(self.marks[:shown], "right")
                series.append(Series(subject.name, broke.tolist(), hue=hue))
        else:
            peaks = (np.quantile(s.outcome.credits.max(axis=0), _PATHS_THAT_FIT) for s in subjects)
            title = tr("The credits of 100 players")
            y = whole_axis(tr("Credits"), math.ceil(max(1.5 * self.bankroll.credits, *peaks)))
            for panel, subject in enumerate(subjects):
                series += self._paths(subject.outcome, shown, panel)
            if len(subjects) > 1:
                panels = [subject.name for subject in subjects]
        note = tr(
            "{machines}. Credits {credits:,}, stake {stake:,}, seed {seed}.",
            machines=names(subjects),
            credits=self.bankroll.credits,
            stake=self.bankroll.stake,
            seed=self.seed,
        )
        x = whole_axis(tr("Rounds played"), self.rounds, ends_at_top=True)
        return Plot(title=title, note=note, x=x, y=y, xs=self.marks, series=series, panels=panels)

    def findings(self, subjects: Sequence[Subject], shown: int) -> list[list[str]]:
        return [[self._words(subject, shown) for subject in subjects]]

    def _words(self, subject: Subject, shown: int) -> str:
        fates: Fates = subject.outcome
        rounds, credits, start = (
            self.marks[shown - 1],
            fates.credits[shown - 1],
            self.bankroll.credits,
        )
        ends = np.sort(fates.broke_in[fates.broke_in <= rounds])
        ahead = int((credits.round(6) > start).sum())
        sentences = [
            tr_count(
                "After {count} round of {name}, {broke} in 100 had gone broke, and {ahead} had "
                "made a profit.",
                "After {count} rounds of {name}, {broke} in 100 had gone broke, and {ahead} had "
                "made a profit.",
                rounds,
                name=subject.name,
                broke=len(ends),
                ahead=ahead,
            )
        ]
        if len(ends):
            sentences.append(tr("The first went broke in round {n:,}.", n=int(ends[0])))
        if len(ends) >= PLAYERS // 2:
            sentences.append(tr("Half were broke by round {n:,}.", n=int(ends[PLAYERS // 2 - 1])))
        sentences.append(
            tr(
                "Each began with {start:,} credits. The average was then {mean:,.0f}, and the "
                "best {most:,.0f}.",
                mean=float(credits.mean()),
                start=start,
                most=float(credits.max()),
            )
        )
        paytable = subject.paytable
        if self.bankroll.bet_on(paytable) * paytable.cost != self.bankroll.stake:
            sentences.append(tr("Its wins are scaled to the same stake."))
        if growth_of(paytable):
            sentences.append(tr("Jackpots count at their start."))
        return " ".join(sentences)

    def _paths(self, fates: Fates, shown: int, panel: int) -> list[Series]:
        hue, credits = Hue(panel), fates.credits[:shown].round(2)
        in_play, broke = tr("Still playing"), tr("Broke")
        paths = []
        for player, path in enumerate(credits.T.tolist()):
            name, last = tr("Player {n}", n=player + 1), fates.broke_in[player]
            if last > self.marks[shown - 1]:
                paths.append(Series(name, path, "thread", hue, panel=panel, key=in_play))
            else:
                lived = path[: np.searchsorted(self.marks, last) + 1]
                ending = tr("broke in round {n:,}", n=int(last))
                paths.append(
                    Series(name, lived, "thread", Hue.GREY, panel=panel, key=broke, ending=ending)
                )
        start = [self.bankroll.credits] * len(self.marks)
        return [
            *paths,
            Series(tr("At the start"), start, "dashes", Hue.INK, panel=panel),
            Series(tr("Average"), credits.mean(axis=1).round(2).tolist(), hue=hue, panel=panel),
        ]
