"""How often each pay of the `lines` rule comes up on one payline, without listing the lines."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache
from math import prod

from luckyqt.fastforms import LineCounter

from ._best_pays import BestPays
from ._runs import Direction, Run, RunPay, Runs

Reels = Sequence[Mapping[str, int]]
"""The weight of each symbol, for each reel."""
Weights = Counter[tuple[str, int]]
"""The weight of each (name, credits)."""

_MOST_RUNS: dict[Direction, int] = {"left": 20_000, "both": 20_000, "anywhere": 3_000}
"""Symbols × reels × multipliers. A counter has no deadline, so the automata take larger cases."""


def line_counter(runs: Runs, direction: Direction, reels: int, symbols: int) -> LineCounter | None:
    factors = runs.factors(reels, most=_MOST_RUNS[direction] // (reels * symbols))
    if factors is None:
        return None
    counter = _RunCounter(runs, factors)
    return {"left": counter.left, "both": counter.both, "anywhere": counter.anywhere}[direction]


class _RunCounter:
    def __init__(self, runs: Runs, factors: Collection[int]) -> None:
        self._wilds, self._combined, self._factors = runs.wilds, runs.combined, factors
        self._price, self._opened_by = cache(runs.price), cache(runs.opened_by)
        self._followed_by = cache(runs.followed_by)

    def left(self, reels: Reels) -> Weights:
        """Carries the weight of each run that is still open. One that ends on a reel pays with
        its weight, times that of the symbols that end it, times that of all later reels."""
        totals = [sum(reel.values()) for reel in reels]
        found, runs = Weights(), {Run(): 1}
        for index, reel in enumerate(reels):
            rest = prod(totals[index + 1 :])
            longer: defaultdict[Run, int] = defaultdict(int)
            for run, weight in runs.items():
                ending = totals[index]
                for symbol, grown in self._grown(run, reel):
                    longer[grown] += weight * reel[symbol]
                    ending -= reel[symbol]
                found[self._win(run)] += weight * ending * rest
            runs = longer
        for run, weight in runs.items():
            found[self._win(run)] += weight
        return found

    def both(self, reels: Reels) -> Weights:
        """Each end is counted alone. A win that fills the line is then taken off once."""
        found = self.left(reels) + self.left(reels[::-1])
        for from_right, weight in self._filled_by_a_win(reels):
            found[self._win(from_right)] -= weight
        return found

    def anywhere(self, reels: Reels) -> Weights:
        """Reads from the right, as each reel then starts exactly one run."""
        lines = prod(sum(reel.values()) for reel in reels)
        best = BestPays({*self._every_pay(reels)}, lines)
        runs = {Run(): best.start}
        for reel in reversed(reels):
            runs = {
                run: best.after(lanes, self._price(run))
                for run, lanes in self._one_reel_earlier(runs, reel).items()
            }
        return best.weights(sum(runs.values()))

    def _grown(self, run: Run, reel: Mapping[str, int]) -> Iterator[tuple[str, Run]]:
        for symbol in reel.keys() & {run.symbol, *self._wilds} if run.symbol else reel:
            if grown := self._followed_by(run, symbol):
                yield symbol, grown

    def _one_reel_earlier(self, runs: Mapping[Run, int], reel: Mapping[str, int]) -> dict[Run, int]:
        """A symbol that cuts a run short keeps only its opening wilds, so those runs are pooled."""
        earlier: defaultdict[Run, int] = defaultdict(int)
        by_symbol: defaultdict[tuple[str | None, int, int], int] = defaultdict(int)
        by_lead: defaultdict[tuple[int, int], int] = defaultdict(int)
        by_opening: defaultdict[tuple[str, Run], int] = defaultdict(int)
        wilds = reel.keys() & self._wilds.keys()
        for run, weight in runs.items():
            by_symbol[run.symbol, run.lead, run.lead_factor] += weight
            if run.symbol is not None and run.symbol in reel:
                by_opening[run.symbol, self._opened_by(run, run.symbol)] += weight
            for wild in wilds:
                earlier[self._opened_by(run, wild)] += weight * reel[wild]
        for (_, lead, factor), weight in by_symbol.items():
            by_lead[lead, factor] += weight
        for symbol in reel.keys() - self._wilds.keys():
            for (lead, factor), weight in by_lead.items():
                others = weight - by_symbol[symbol, lead, factor]
                by_opening[symbol, Run(symbol, 0, lead + 1, factor)] += others
        # The weights are long, so they are added up first and multiplied once.
        for (symbol, run), weight in by_opening.items():
            earlier[run] = weight * reel[symbol]
        return earlier

    def _every_pay(self, reels: Reels) -> Iterator[RunPay]:
        symbols = {symbol for reel in reels for symbol in reel} - self._wilds.keys()
        for length in range(len(reels) + 1):
            yield self._price(Run(None, length, length))
            for symbol in symbols:
                yield from (self._price(Run(symbol, 0, length, f)) for f in self._factors)

    def _filled_by_a_win(self, reels: Reels) -> Iterator[tuple[Run, int]]:
        """The lines whose left win covers every reel: the run from the right, and its weight."""
        count, tails = len(reels), self._tails(reels)
        yield Run(None, count, count), tails[count].total()
        runs = {Run(): 1}
        for index, reel in enumerate(reels):
            rest = count - 1 - index
            longer: defaultdict[Run, int] = defaultdict(int)
            for run, weight in runs.items():
                for symbol, grown in self._grown(run, reel):
                    longer[grown] += weight * reel[symbol]
                    if symbol in self._wilds:
                        continue
                    # The symbol shows here for the last time: the rest are wilds.
                    for more, tail in tails[rest].items():
                        factor = self._combined(grown.factor, more)
                        if self._price(Run(symbol, grown.lead, count, factor)).length == count:
                            yield Run(symbol, rest, count, factor), weight * reel[symbol] * tail
            runs = longer

    def _tails(self, reels: Reels) -> list[Counter[int]]:
        """For each number of wilds that could end a line, the weight of each multiplier."""
        tails = [Counter({1: 1})]
        for reel in reversed(reels):
            longer = Counter[int]()
            for factor, weight in tails[-1].items():
                for wild in reel.keys() & self._wilds.keys():
                    longer[self._combined(factor, self._wilds[wild])] += weight * reel[wild]
            tails.append(longer)
        return tails

    def _win(self, run: Run) -> tuple[str, int]:
        pay = self._price(run)
        return pay.name, pay.credits
