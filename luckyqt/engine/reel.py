"""One reel: a cyclic strip of symbols."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import accumulate
from random import Random
from typing import Final

from luckyqt.engine import limits
from luckyqt.engine.errors import OutcomeError, PaytableError, Problem, refuse
from luckyqt.language import tr, tr_count

Column = tuple[str, ...]


class Reel:
    """A cyclic strip of symbol names, with a weight for each stop.

    Invariants: a reel never changes. It has 1 to 10,000 stops and as many weights, each a whole
    number up to 10^9, and at least one of them above 0.
    """

    def __init__(self, symbols: Iterable[str], weights: Iterable[int] | None = None) -> None:
        """Precondition: the arguments meet the invariants, else `PaytableError`.

        Postcondition: with no `weights`, every stop has weight 1.
        """
        names = limits.listed((), symbols)
        if isinstance(symbols, str) or not all(isinstance(name, str) and name for name in names):
            raise PaytableError(tr("a reel must be a list of symbol names, none of them empty."))
        self.symbols: Final = tuple(map(str, names))
        self.weights: Final = (
            (1,) * len(names) if weights is None else limits.listed(("weights",), weights)
        )
        refuse(_problems(len(names), self.weights))
        self._cumulative = tuple(accumulate(self.weights))

    def __len__(self) -> int:
        return len(self.symbols)

    def __repr__(self) -> str:
        return f"Reel({self.symbols!r}, {self.weights!r})"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Reel):
            return NotImplemented
        return (self.symbols, self.weights) == (other.symbols, other.weights)

    def __hash__(self) -> int:
        return hash((self.symbols, self.weights))

    def view(self, stop: int, rows: int = 1) -> Column:
        """The symbols that a window `rows` high shows, from the top.

        Precondition: `0 <= stop < len(self)`, else `OutcomeError`.
        Postcondition: the symbol at `stop` is on row `rows // 2`.
        """
        size = len(self.symbols)
        if not (limits.is_whole(stop) and 0 <= stop < size):
            raise OutcomeError(
                tr("Stop {stop!r} is off a strip of stops 0 to {last}.", stop=stop, last=size - 1)
            )
        top = stop - rows // 2
        if 0 <= top <= size - rows:
            return self.symbols[top : top + rows]
        return tuple([self.symbols[(top + row) % size] for row in range(rows)])

    def draw(self, random: Random) -> int:
        """Pick a stop. Postcondition: its chance was exactly its share of the weights."""
        return bisect_right(self._cumulative, random.randrange(self._cumulative[-1]))


def _problems(stops: int, weights: tuple[int, ...]) -> Iterator[Problem]:
    if not stops:
        yield Problem((), tr("a reel must have at least one stop."))
    elif stops > limits.MAX_STOPS:
        cause = tr("{n:,} stops are over the limit of {limit:,}.", n=stops, limit=limits.MAX_STOPS)
        yield Problem((), cause)
    elif len(weights) != stops:
        cause = tr_count(
            "{count} weight does not match {stops} stops.",
            "{count} weights do not match {stops} stops.",
            len(weights),
            stops=stops,
        )
        yield Problem((), cause)
    elif not any(weights):
        yield Problem(("weights",), tr("at least one must be above 0."))
    for stop, weight in enumerate(weights[: limits.MAX_STOPS]):
        yield from limits.whole_problems(("weights", stop), weight, 0, limits.MAX_AMOUNT)


def has_uneven_weights(reel: Reel) -> bool:
    return len({*reel.weights}) > 1


def view_weights(reel: Reel, rows: int) -> Counter[Column]:
    """The total weight of each column that `reel` can show."""
    weights: Counter[Column] = Counter()
    for stop, weight in enumerate(reel.weights):
        if weight:
            weights[reel.view(stop, rows)] += weight
    return weights
