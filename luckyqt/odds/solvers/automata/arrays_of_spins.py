"""Paying arrays of spins on a machine with no features. A spin is a view number for each reel."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property, lru_cache

import numpy as np

from luckyqt.engine.rules import LineRule
from luckyqt.engine.window import Window
from luckyqt.engine.wins import LinePay, WindowPay, line_pays, window_pays
from luckyqt.odds import budget
from luckyqt.odds.arrays import Array, whole_type
from luckyqt.odds.budget import Budget
from luckyqt.odds.solvers.automata.compiled_rule import ONE_CREDIT
from luckyqt.odds.solvers.automata.model import SpinModel
from luckyqt.odds.solvers.automata.tables import AutomatonTables, Track, combined

_LINES_REMEMBERED = 100_000
_Stage = AutomatonTables | Track | int


class Answers:
    """What the slow rules have paid, spin by spin."""

    def __init__(self) -> None:
        self.kinds: dict[tuple[tuple[str, int], ...], int] = {}
        self.by_rule = defaultdict[int, list[int]](list)
        """For each spin, the number of its pays in `kinds`."""


class SpinPayer:
    def __init__(self, model: SpinModel, context: Track, time: Budget) -> None:
        """What `context` pays comes out below `ONE_CREDIT`."""
        self._model, self._context, self._time = model, context, time
        self._line_pays = lru_cache(_LINES_REMEMBERED)(self._ask_line)

    def stop_views(self, reel: int) -> Array:
        """The view at each stop, or -1 for one that cannot come up."""
        numbers = {view.landed: number for number, view in enumerate(self._model.views[reel])}
        strip, rows = self._model.forms.reels[reel], self._model.paytable.rows
        return np.array([numbers.get(strip.view(stop, rows), -1) for stop in range(len(strip))])

    @cached_property
    def pattern_spins(self) -> list[Array]:
        stops = np.array(self._model.paytable.result_patterns).T
        return [self.stop_views(reel)[own] for reel, own in enumerate(stops)]

    def values(self, spins: Sequence[Array], answers: Answers | None = None) -> Array:
        total: Array = np.zeros(len(spins[0]), np.int64)
        largest = 0
        for stage in self._stages:
            if isinstance(stage, int):
                gain = self._ask(stage, spins, total // ONE_CREDIT, answers)
                largest += int(gain.max())
            elif isinstance(stage, AutomatonTables):
                gain, largest = stage.run(spins), largest + stage.largest
            else:
                tokens = [own.take(views) for own, views in zip(stage[1], spins, strict=True)]
                gain, largest = stage[0].run(tokens), largest + stage[0].largest
            total = total.astype(whole_type(largest), copy=False) + gain
        return total

    @cached_property
    def _stages(self) -> list[_Stage]:
        """Tables and slow rules, in an order that lets each rule see what those before it pay."""
        stages: list[_Stage] = []
        waiting = [self._context]
        for index, _ in self._model.forms.rules:
            if (placements := self._model.placements(index)) is not None:
                waiting += (placement.track for placement in placements)
            else:
                stages += [*self._grouped(waiting, budget.MAX_CELLS), index]
                waiting = []
        return [*stages, *self._grouped(waiting, budget.MAX_CELLS)]

    def _grouped(self, tracks: Sequence[Track], max_cells: int) -> list[_Stage]:
        """The tracks as one automaton or, if that is too large, as halves that share its room."""
        try:
            return [combined(tracks, max_cells, self._time)] if tracks else []
        except budget.OverBudgetError:
            if len(tracks) == 1 or self._time.left < 0:
                return [*tracks]
        halves = tracks[: len(tracks) // 2], tracks[len(tracks) // 2 :]
        return [stage for half in halves for stage in self._grouped(half, max_cells // 2)]

    def _ask_line(self, index: int, line: tuple[str, ...]) -> list[LinePay]:
        rule = self._model.paytable.rules[index]
        assert isinstance(rule, LineRule)
        return line_pays(rule, line, self._model.forms.free)

    def _ask(
        self, index: int, spins: Sequence[Array], won: Array, answers: Answers | None
    ) -> Array:
        paytable, free = self._model.paytable, self._model.forms.free
        rule, gains = paytable.rules[index], []
        shown = [
            [views[number].landed for number in own.tolist()]
            for views, own in zip(self._model.views, spins, strict=True)
        ]
        for columns, before in zip(zip(*shown, strict=True), won.tolist(), strict=True):
            pays: Sequence[LinePay | WindowPay]
            if isinstance(rule, LineRule):
                lines = (tuple(map(tuple.__getitem__, columns, rows)) for rows in paytable.paylines)
                pays = [pay for line in lines for pay in self._line_pays(index, line)]
            else:
                pays = window_pays(rule, Window(columns, paytable.cost, before, free))
            gains.append(sum(pay[1] for pay in pays) * ONE_CREDIT)
            if answers:
                kind = tuple([pay[:2] for pay in pays])
                answers.by_rule[index].append(answers.kinds.setdefault(kind, len(answers.kinds)))
        return np.array(gains, whole_type(max(gains)))
