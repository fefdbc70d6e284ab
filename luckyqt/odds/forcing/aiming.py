"""Guesses at stops that show a goal, and how near a spin has come. No rule is understood here."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import product
from math import prod
from random import Random

from luckyqt.engine.features import Feature
from luckyqt.engine.paytable import Paytable, parts_of
from luckyqt.engine.prizes import rare_lines_of
from luckyqt.engine.round import Spin, Step
from luckyqt.engine.rules import LineRule, Part
from luckyqt.engine.wins import guarded
from luckyqt.odds.forcing.goals import Goal, has_acted

Stops = tuple[int, ...]
_Symbols = frozenset[str]
_NONE: _Symbols = frozenset()


class Aim:
    """At one goal, on the paid or the free reels. It gives only stops that can come up."""

    def __init__(self, paytable: Paytable, goal: Goal, free: bool, random: Random) -> None:
        self._paytable, self._goal, self._random = paytable, goal, random
        self.free = free
        self._columns = [
            {stop: reel.view(stop, paytable.rows) for stop, w in enumerate(reel.weights) if w}
            for reel in (paytable.free_reels if free else paytable.reels)
        ]
        part = None if goal.part is None else parts_of(paytable)[goal.part]
        rare = rare_lines_of(part) if isinstance(part, Feature) else []
        self._lines = [[*map(frozenset, line)] for line in rare]
        self._is_on_lines = isinstance(part, LineRule) or bool(rare)
        self._example = [frozenset({symbol} - {"*"}) for symbol in goal.symbols]
        self._named = _named_by(part) if part else []
        self._wanted = _NONE.union(*self._example) or frozenset(self._named)
        self._best_stops = cache(self._find_best_stops)

    def every_window(self, most: int) -> Iterator[Stops] | None:
        """Stops for each window that can land, unless there are more than `most`."""
        if patterns := self._paytable.result_patterns:
            return iter(self._random.sample(patterns, len(patterns)))
        reels = [
            [*{view: stop for stop, view in views.items()}.values()] for views in self._columns
        ]
        if prod(map(len, reels)) > most:
            return None
        return product(*(self._random.sample(stops, len(stops)) for stops in reels))

    def guess(self, is_plain: bool) -> Stops:
        """A plain guess has only the goal's own symbols. Others try more, in case they are wild."""
        random = self._random
        if self._paytable.result_patterns:
            return random.choice(self._paytable.result_patterns)
        helpers = _NONE if is_plain else self._some_symbols()
        rows: Sequence[int | None] = [None] * len(self._columns)
        if random.random() < (0.9 if self._is_on_lines else 0.3):
            rows = random.choice(self._paytable.paylines)
        return tuple(
            random.choice(self._best_stops(reel, row, wanted, helpers if wanted else _NONE))
            for reel, (row, wanted) in enumerate(zip(rows, self._some_line(), strict=False))
        )

    def nudged(self, stops: Stops) -> Stops:
        """With another stop on one reel."""
        random = self._random
        if self._paytable.result_patterns:
            return self.guess(is_plain=True)
        reel = random.randrange(len(stops))
        stop, way = stops[reel] + random.choice((-2, -1, 1, 2)), random.random()
        if way < 0.3:
            stop = self.guess(is_plain=way < 0.15)[reel]
        elif way < 0.8 or stop not in self._columns[reel]:
            stop = random.choice(self._best_stops(reel, None, _NONE, _NONE))
        return (*stops[:reel], stop, *stops[reel + 1 :])

    def nearness(self, spin: Spin) -> float:
        """Higher is nearer."""
        return max(map(self._nearness_of, spin.steps))

    def _nearness_of(self, step: Step) -> float:
        window, part, size = step.window, self._goal.part, len(self._example)
        cells = {*window.cells(*self._wanted)} if self._wanted else set()
        if not size:
            return len(cells) / len(window.cells()) + has_acted(part, step)
        # Lesser wins of the same symbol lead the way. They tell what joins up, and what is wild.
        sizes = [len(w.cells) for w in step.wins if w.rule == part and cells.intersection(w.cells)]
        return -min([size, *(abs(size - n) for n in sizes)]) - abs(size - len(cells)) / 2

    def _some_line(self) -> list[_Symbols]:
        """For each reel, the symbols to look for, or none."""
        random, width = self._random, len(self._columns)
        if self._lines:
            return [*random.choice(self._lines), *[_NONE] * width]
        line = self._example[:width]
        if not line:
            symbols = frozenset(self._named) if random.random() < 0.5 else _NONE
            line = [symbols or self._some_symbols()] * random.randint(1, width)
        places = random.choice(
            [range(len(line)), range(len(line)), sorted(random.sample(range(width), len(line)))]
        )
        wanted = dict(zip(places, line, strict=True))
        return [wanted.get(reel, _NONE) for reel in range(width)]

    def _some_symbols(self) -> _Symbols:
        symbols = [*self._paytable.symbols, *self._named]
        return frozenset(self._random.choices(symbols, k=self._random.choice((1, 1, 2))))

    def _find_best_stops(
        self, reel: int, row: int | None, wanted: _Symbols, helpers: _Symbols
    ) -> list[int]:
        worth = Counter(dict.fromkeys(helpers, 2) | dict.fromkeys(wanted, 3))
        worths = {
            stop: sum(map(worth.__getitem__, column)) if row is None else worth[column[row]]
            for stop, column in self._columns[reel].items()
        }
        most = max(worths.values())
        return [stop for stop, value in worths.items() if value == most]


def _named_by(part: Part) -> list[str]:
    return guarded(part, lambda: [*map(str, part.named_symbols())])
