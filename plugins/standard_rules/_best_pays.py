"""Counting lines by their best run, with all the counts as lanes of one long integer.

Adding or scaling that integer then serves every lane at once.
"""

from collections import Counter, defaultdict
from collections.abc import Collection

from ._runs import RunPay

_Rank = tuple[int, int]


class BestPays:
    """Runs have to be given from the right, as the first of two equals is the one that pays.

    Each rank, the best lowest, has a lane for the lines on which no run has been better. A run
    wipes its lines from the lanes of the ranks that it beats. In the end, the difference between
    neighbouring ranks is the weight of the lines whose best run has that rank.

    Where several names share a rank, all but one have a further lane: for the lines on which that
    name was the first to reach it.
    """

    def __init__(self, pays: Collection[RunPay], most_weight: int) -> None:
        width = most_weight.bit_length()
        self._one_lane = (1 << width) - 1
        self._ranks = _ranks(pays)
        names: defaultdict[_Rank, set[str]] = defaultdict(set)
        for pay, rank in self._ranks.items():
            names[rank].add(pay.name)
        self._names = {rank: sorted(names[rank]) for rank in sorted(names, reverse=True)}
        self._lanes: dict[tuple[_Rank, str], int] = {}
        self._ends: dict[_Rank, int] = {}
        """Where the lanes of a rank end, and so where that of the next rank begins."""
        self.start = 0
        for rank, sharing in self._names.items():
            self.start |= 1 << len(self._lanes) * width
            for name in sharing:
                self._lanes[rank, name] = len(self._lanes) * width
            self._ends[rank] = len(self._lanes) * width
        self._masks = {rank: (1 << end) - 1 for rank, end in self._ends.items()}

    def after(self, lanes: int, pay: RunPay) -> int:
        """The counts of some lines, once a run with this pay has been seen on them."""
        if not pay.credits:
            return lanes
        rank = self._ranks[pay]
        kept = lanes & self._masks[rank]
        if pay.name == self._names[rank][0]:
            return kept
        return kept + (self._lane(lanes, self._ends[rank]) << self._lanes[rank, pay.name])

    def weights(self, lanes: int) -> Counter[tuple[str, int]]:
        """The weight of each (name, credits), from the counts of whole lines."""
        found = Counter[tuple[str, int]]()
        for rank, (first, *others) in self._names.items():
            at_most = self._lane(lanes, self._lanes[rank, first])
            found[first, rank[0]] += at_most - self._lane(lanes, self._ends[rank])
            for name in others:
                weight = self._lane(lanes, self._lanes[rank, name])
                found[name, rank[0]] += weight
                found[first, rank[0]] -= weight
        return found

    def _lane(self, lanes: int, place: int) -> int:
        return lanes >> place & self._one_lane


def _ranks(pays: Collection[RunPay]) -> dict[RunPay, _Rank]:
    """Length matters only between names that pay the same. Leaving it out saves lanes."""
    names = Counter(credits for credits, _ in {(pay.credits, pay.name) for pay in pays})
    return {pay: pay.rank if names[pay.credits] > 1 else (pay.credits, 0) for pay in pays}
