"""Windows to try a rule on."""

from collections.abc import Iterable, Sequence
from itertools import product
from math import prod
from random import Random

from luckyqt.engine.reel import Column

Columns = tuple[Column, ...]
_CANDIDATES = 64


def samples(views: Sequence[Sequence[Column]], tries: int) -> Iterable[Columns]:
    """Every window made of `views` if there are at most `tries`, else that many."""
    if prod(map(len, views)) <= tries:
        return product(*views)
    random = Random(0)
    return (_rich_window(views, random) for _ in range(tries))


def _rich_window(views: Sequence[Sequence[Column]], random: Random) -> Columns:
    """One that favours a few symbols, as fair windows would seldom reach the larger pays."""
    favoured = {
        random.choice(random.choice(random.choice(views))) for _ in range(random.randint(1, 3))
    }
    greed = random.choice([0, 0.7, 0.95])
    return tuple(
        max(
            random.choices(
                columns, k=min(len(columns), _CANDIDATES if random.random() < greed else 1)
            ),
            key=lambda column: sum(map(favoured.__contains__, column)),
        )
        for columns in views
    )
