"""One set of reels with its rules, in a form that pays many spins at once.

A reel's distinct columns are its *views*, and a spin is one view number for each reel.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import prod

import numpy as np

from luckyqt.engine.errors import RuleError
from luckyqt.engine.paytable import Paytable, lineup_of
from luckyqt.engine.reel import view_weights
from luckyqt.engine.rules import LineRule
from luckyqt.engine.window import Window
from luckyqt.engine.wins import LinePay, WindowPay, line_pays, window_pays
from luckyqt.fastforms import has_fast_form
from luckyqt.odds import budget
from luckyqt.odds.arrays import Array, whole_type
from luckyqt.odds.fast_form_check import disagreement
from luckyqt.odds.solvers.automata.compiled_rule import (
    CompiledRule,
    compile_awards,
    compile_rule,
)
from luckyqt.odds.solvers.automata.packing import ONE_CREDIT, award_of, win_of
from luckyqt.odds.solvers.automata.tables import AutomatonTables, combined

Tally = Counter[tuple[int, str, int]]
"""The weight with which each (rule, name, credits) came up."""

_MAX_TICKETS_LISTED = 1_000_000
_LINES_REMEMBERED = 100_000
_WINDOWS_A_BLOCK = 4_096
_SPOT_CHECKS = 32


@dataclass(frozen=True)
class Placement:
    """A compiled rule at work on one payline, or on the window."""

    compiled: CompiledRule
    tokens: Sequence[Array]
    """For each reel, the token of each view."""

    @property
    def largest(self) -> int:
        return self.compiled.tables.largest

    def run(self, spins: Sequence[Array]) -> Array:
        tokens = [own.take(views) for own, views in zip(self.tokens, spins, strict=True)]
        return self.compiled.tables.run(tokens)


class SpinModel:
    def __init__(self, paytable: Paytable, free: bool, deadline: budget.Deadline) -> None:
        self.paytable, self.free = paytable, free
        self.reels = reels = paytable.free_reels if free else paytable.reels
        counted = [view_weights(reel, paytable.rows) for reel in reels]
        self.views = [list(views) for views in counted]
        self.weights = [np.array(list(views.values())) for views in counted]
        if mistake := disagreement(paytable, self.views, _SPOT_CHECKS):
            raise RuleError(mistake)
        self.cycle = len(paytable.result_patterns) or prod(views.total() for views in counted)
        self.awards = self._on_the_window(compile_awards(paytable, free, self.views))
        self.placements: dict[int, list[Placement]] = {}
        """For each rule that could be compiled. The others are *slow*: asked spin by spin."""
        in_play = dict(lineup_of(paytable, free).rules)
        for index in range(len(paytable.rules)):
            if index not in in_play:
                self.placements[index] = []
            elif not paytable.result_patterns:
                self._add_rule(index, deadline)
        self.slow_rules = [i for i in range(len(paytable.rules)) if i not in self.placements]
        self._line_pays = lru_cache(_LINES_REMEMBERED)(self._ask_line)

    def _add_rule(self, index: int, deadline: budget.Deadline) -> None:
        paytable, rule = self.paytable, self.paytable.rules[index]
        if not isinstance(rule, LineRule):
            # Its own time, so that a costly rule before it cannot make its return an estimate.
            deadline = budget.Deadline(budget.EXACT_SECONDS)
            compiled_rules = compile_rule(rule, paytable, self.free, self.views, deadline)
            if compiled_rules is not None:
                self.placements[index] = [
                    self._on_the_window(compiled) for compiled in compiled_rules
                ]
            return
        rows = [sorted(set(used)) for used in zip(*paytable.paylines, strict=True)]
        symbols = [
            list(dict.fromkeys(view[row] for view in views for row in used))
            for views, used in zip(self.views, rows, strict=True)
        ]
        if (compiled_rules := compile_rule(rule, paytable, self.free, symbols, deadline)) is None:
            return
        self.placements[index] = []
        for compiled in compiled_rules:
            tokens = {
                (reel, row): compiled.tokens(reel, [view[row] for view in self.views[reel]])
                for reel, used in enumerate(rows)
                for row in used
            }
            self.placements[index] += [
                Placement(compiled, [tokens[cell] for cell in enumerate(payline)])
                for payline in paytable.paylines
            ]

    def _on_the_window(self, compiled: CompiledRule) -> Placement:
        return Placement(
            compiled, [compiled.tokens(reel, views) for reel, views in enumerate(self.views)]
        )

    @cached_property
    def all_placements(self) -> list[Placement]:
        return [placement for placements in self.placements.values() for placement in placements]

    def joint_tables(
        self, tally: Tally, deadline: budget.Deadline, awards: bool = True
    ) -> AutomatonTables:
        """One automaton for all the rules. What slow rules pay is also added to `tally`.

        With a slow rule nothing can be merged, so every window is paid and kept.
        """
        if not self.slow_rules:
            placements = self.all_placements + [self.awards] * awards
            budget.require(1, len(placements))
            return _combine(placements, budget.MAX_CELLS)
        sizes = [len(views) for views in self.views]
        budget.require(count := prod(sizes), budget.MAX_PYTHON_CALLS)
        blocks = []
        for start in range(0, count, _WINDOWS_A_BLOCK):
            deadline.check()
            spins = np.unravel_index(np.arange(start, min(count, start + _WINDOWS_A_BLOCK)), sizes)
            mass = prod(
                w.astype(object)[views] for w, views in zip(self.weights, spins, strict=True)
            )
            blocks.append(self.values(spins, tally, np.asarray(mass)))
        values = np.concatenate(blocks)
        return _tree(values if awards else values - award_of(values), sizes)

    def draw(self, random: np.random.Generator, count: int) -> list[Array]:
        """`count` fair spins."""
        if self.paytable.result_patterns:
            picks = random.integers(self.cycle, size=count)
            return [views[picks] for views in self.pattern_spins]
        return [
            urn.take(random.integers(len(urn), size=count, dtype=np.uint32))
            if is_listed
            else urn.searchsorted(random.integers(urn[-1], size=count), side="right")
            for is_listed, urn in self._urns
        ]

    @cached_property
    def _urns(self) -> list[tuple[bool, Array]]:
        """For each reel, a ticket with its view for each unit of weight or, if those would be too
        many, the running totals of the weights."""
        return [
            (True, np.repeat(np.arange(len(weights), dtype=np.int32), weights))
            if weights.sum() <= _MAX_TICKETS_LISTED
            else (False, weights.cumsum())
            for weights in self.weights
        ]

    @cached_property
    def pattern_spins(self) -> list[Array]:
        stops = np.array(self.paytable.result_patterns).T
        return [self.stop_views(reel)[stops[reel]] for reel in range(len(self.reels))]

    def stop_views(self, reel: int) -> Array:
        """The view at each stop, or -1 for one that cannot come up."""
        numbers = {view: number for number, view in enumerate(self.views[reel])}
        strip, rows = self.reels[reel], self.paytable.rows
        return np.array([numbers.get(strip.view(stop, rows), -1) for stop in range(len(strip))])

    def values(
        self, spins: Sequence[Array], tally: Tally | None = None, mass: Array | None = None
    ) -> Array:
        """The value of each spin. What slow rules pay is added to `tally`, by `mass` or by 1."""
        total: Array = np.zeros(len(spins[0]), np.int64)
        largest = 0
        for stage in self._stages:
            if isinstance(stage, int):
                gain = self._ask(stage, spins, win_of(total), tally, mass)
                largest += int(gain.max())
            else:
                gain, largest = stage.run(spins), largest + stage.largest
            total = total.astype(whole_type(largest), copy=False) + gain
        return total

    @cached_property
    def _stages(self) -> list[AutomatonTables | Placement | int]:
        """Tables and slow rules, in an order that lets each rule see what those before it pay."""
        stages: list[AutomatonTables | Placement | int] = []
        waiting = [self.awards]
        for index in range(len(self.paytable.rules)):
            if index in self.placements:
                waiting += self.placements[index]
            else:
                stages += [*_grouped(waiting, budget.MAX_CELLS), index]
                waiting = []
        return [*stages, *_grouped(waiting, budget.MAX_CELLS)]

    def _ask_line(self, index: int, line: tuple[str, ...]) -> list[LinePay]:
        rule = self.paytable.rules[index]
        assert isinstance(rule, LineRule)
        return line_pays(rule, line, self.free)

    def _ask(
        self,
        index: int,
        spins: Sequence[Array],
        won: Array,
        tally: Tally | None,
        mass: Array | None,
    ) -> Array:
        paytable, rule = self.paytable, self.paytable.rules[index]
        shown = [
            map(views.__getitem__, s.tolist()) for views, s in zip(self.views, spins, strict=True)
        ]
        weights = [1] * len(won) if mass is None else mass.tolist()
        gains = []
        for columns, before, weight in zip(
            zip(*shown, strict=True), won.tolist(), weights, strict=True
        ):
            pays: Sequence[LinePay | WindowPay]
            if isinstance(rule, LineRule):
                lines = (tuple(map(tuple.__getitem__, columns, rows)) for rows in paytable.paylines)
                pays = [pay for line in lines for pay in self._line_pays(index, line)]
            else:
                pays = window_pays(rule, Window(columns, paytable.cost, before, self.free))
            gains.append(sum(pay[1] for pay in pays) * ONE_CREDIT)
            if tally is not None:
                for pay in pays:
                    tally[index, pay.name, pay.credits] += weight
        return np.array(gains, whole_type(max(gains)))


def models_of(paytable: Paytable, deadline: budget.Deadline) -> tuple[SpinModel, SpinModel]:
    """For paid spins and for free spins: one object twice, if nothing tells them apart."""
    paid = SpinModel(paytable, False, deadline)
    is_same = not paytable.free_spins or (
        paytable.free_reels == paytable.reels and not _plays_free_spins_otherwise(paytable)
    )
    return paid, paid if is_same else SpinModel(paytable, True, deadline)


def _plays_free_spins_otherwise(paytable: Paytable) -> bool:
    """A plain rule may look at whether its spin is free."""
    paid, free = ([index for index, _ in lineup_of(paytable, f).rules] for f in (False, True))
    has_own_awards = paytable.free_spins and paytable.free_spins.retrigger_awards is not None
    return bool(paid != free or has_own_awards or not all(map(has_fast_form, paytable.rules)))


def _combine(placements: Sequence[Placement], max_cells: int) -> AutomatonTables:
    return combined(
        [(placement.compiled.tables, placement.tokens) for placement in placements], max_cells
    )


def _grouped(placements: Sequence[Placement], max_cells: int) -> list[AutomatonTables | Placement]:
    """The placements as one automaton or, if that is too large, as halves that share its room."""
    try:
        return [_combine(placements, max_cells)] if placements else []
    except budget.OverBudgetError:
        if len(placements) == 1:
            return [placements[0]]
    half = len(placements) // 2
    return _grouped(placements[:half], max_cells // 2) + _grouped(placements[half:], max_cells // 2)


def _tree(values: Array, sizes: Sequence[int]) -> AutomatonTables:
    """The automaton that remembers every view, and pays from `values` on the last reel."""
    shapes = [(prod(sizes[:reel]), size) for reel, size in enumerate(sizes)]
    moves = [np.arange(prod(shape), dtype=np.int32).reshape(shape) for shape in shapes[:-1]]
    pays = [np.zeros(shape, values.dtype) for shape in shapes[:-1]]
    return AutomatonTables(
        [*moves, np.zeros(shapes[-1], np.int32)], [*pays, values.reshape(shapes[-1])]
    )
