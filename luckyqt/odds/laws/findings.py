"""What a solver finds out about the windows of one sort of spin, before anything is drawn."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from math import prod
from typing import Any, NamedTuple

from luckyqt.fastforms import ReadFactor
from luckyqt.odds.figures import TopWin
from luckyqt.odds.forms import SpinForms
from luckyqt.odds.laws.spin_law import share
from luckyqt.odds.ledger import Ledger, Real


class Context(NamedTuple):
    """All that the window decides, but for the rules' credits."""

    award: int
    rung: int
    changed: int
    """A bit for each feature that has changed the window."""
    keys: tuple[int, ...]
    """One for each of the keyed forms."""

    def factor(self, forms: SpinForms) -> int:
        """That of all the multipliers that are read off the window."""
        keyed = zip(forms.keyed.values(), self.keys, strict=True)
        return prod(key for form, key in keyed if isinstance(form, ReadFactor))


@dataclass(frozen=True, kw_only=True)
class Findings:
    """All is before the multiplier of the free spins. None is not known."""

    pays: Ledger
    unpriced: frozenset[int] = frozenset()
    chances: Mapping[Context, Real]
    means: Mapping[Context, Real] | None = None
    """The parts of the mean credits that go with each context. Exact, if a factor is read."""
    blanks: Mapping[Context, Real] | None = None
    square: Real | None = None
    """The mean square of the credits times their context's factor."""
    top: TopWin | None = None
    wins: Mapping[Context, Mapping[int, int | float]] | None = None
    """The weight of each number of credits."""
    total: int = 1

    def with_wins(self, wins: Mapping[tuple[int, Context], int | float], total: int) -> "Findings":
        by_context = defaultdict[Context, dict[int, Any]](dict)
        for (won, context), weight in wins.items():
            by_context[context][won] = weight
        means = {c: sum(won * n for won, n in own.items()) for c, own in by_context.items()}
        return replace(
            self,
            chances={c: share(sum(own.values()), total) for c, own in by_context.items()},
            means={context: share(mean, total) for context, mean in means.items()},
            blanks={context: share(own.get(0, 0), total) for context, own in by_context.items()},
            wins=by_context,
            total=total,
        )

    def square_of_wins(self, forms: SpinForms) -> Real | None:
        if self.wins is None:
            return self.square
        squares = (
            context.factor(forms) ** 2 * sum(won * won * weight for won, weight in own.items())
            for context, own in self.wins.items()
        )
        return share(sum(squares), self.total)
