"""How often each pay of the `lines` rule comes up on one payline, without listing the lines."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import combinations_with_replacement
from math import prod

from ._runs import Pricing, Run

Reels = Sequence[Mapping[str, int]]
"""The weight of each symbol, for each reel."""
Weights = Counter[tuple[str, int]]
"""The weight of each (name, credits)."""


class RunCounter:
    def __init__(self, wild: str | None, price: Pricing) -> None:
        self._wild, self._price = wild, price
        self._opened_by = cache(lambda run, symbol: run.opened_by(symbol, wild))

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
                for symbol in reel.keys() & {run.symbol, self._wild} if run.symbol else reel:
                    if grown := run.followed_by(symbol, self._wild):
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
        """Reads from the right, as each reel then starts exactly one run.

        For each pay it counts the lines on which no run has been better. All these counts are
        lanes of one long integer, the best pay's lowest, so that one operation serves them all.
        A run wipes its lines from the lanes of the pays that it beats. In the end, the difference
        between neighbouring lanes is the weight of the lines whose best run is that pay.
        """
        ranks = sorted({self._price(run).rank for run in self._every_run(reels)}, reverse=True)
        width = prod(sum(reel.values()) for reel in reels).bit_length()
        lanes_up_to = {rank: width * (lane + 1) for lane, rank in enumerate(ranks)}
        mask = cache(lambda rank: (1 << lanes_up_to[rank]) - 1)
        runs = {Run(): sum(1 << width * lane for lane in range(len(ranks)))}
        for reel in reversed(reels):
            runs = {
                run: lanes & mask(self._price(run).rank)
                for run, lanes in self._one_reel_earlier(runs, reel).items()
            }
        total = sum(runs.values())
        at_most = [total >> width * lane & (1 << width) - 1 for lane in range(len(ranks) + 1)]
        return Weights(
            {(name, pay): at_most[i] - at_most[i + 1] for i, (pay, name) in enumerate(ranks)}
        )

    def _one_reel_earlier(self, runs: Mapping[Run, int], reel: Mapping[str, int]) -> dict[Run, int]:
        """A symbol that cuts a run short keeps only its opening wilds, so those runs are pooled."""
        wild = self._wild
        earlier: defaultdict[Run, int] = defaultdict(int)
        by_symbol: defaultdict[tuple[str | None, int], int] = defaultdict(int)
        by_lead: defaultdict[int, int] = defaultdict(int)
        for run, weight in runs.items():
            by_symbol[run.symbol, run.lead] += weight
            for symbol in reel.keys() & {run.symbol, wild}:
                earlier[self._opened_by(run, symbol)] += weight * reel[symbol]
        for (_, lead), weight in by_symbol.items():
            by_lead[lead] += weight
        for symbol in reel.keys() - {wild}:
            for lead, weight in by_lead.items():
                others = weight - by_symbol[symbol, lead]
                earlier[Run(symbol, 0, lead + 1, lead > 0)] += others * reel[symbol]
        return earlier

    def _every_run(self, reels: Reels) -> Iterator[Run]:
        """Enough runs to show every pay."""
        for length in range(len(reels) + 1):
            yield Run(None, length, length, True)
            for symbol in self._symbols(reels):
                yield from (Run(symbol, 0, length, has_wild) for has_wild in (False, True))

    def _filled_by_a_win(self, reels: Reels) -> Iterator[tuple[Run, int]]:
        """The lines whose left win covers every reel: the run from the right, and its weight."""
        count, wilds = len(reels), [reel.get(self._wild or "", 0) for reel in reels]
        yield Run(None, count, count, True), prod(wilds)
        for symbol in self._symbols(reels):
            own = [reel.get(symbol, 0) for reel in reels]
            either = [a + b for a, b in zip(own, wilds, strict=True)]
            # Where the symbol first and last shows. Outside of that are only wilds.
            for first, last in combinations_with_replacement(range(count), 2):
                pay = self._price(Run(symbol, first, count, first > 0))
                if not pay.credits or pay.length < count:
                    continue
                weight = prod(own[reel] for reel in {first, last})
                weight *= prod(wilds[:first] + either[first + 1 : last] + wilds[last + 1 :])
                without_wilds = prod(own) if last - first == count - 1 else 0
                yield Run(symbol, 0, count, False), without_wilds
                yield Run(symbol, count - 1 - last, count, True), weight - without_wilds

    def _symbols(self, reels: Reels) -> set[str]:
        return {symbol for reel in reels for symbol in reel if symbol != self._wild}

    def _win(self, run: Run) -> tuple[str, int]:
        pay = self._price(run)
        return pay.name, pay.credits
