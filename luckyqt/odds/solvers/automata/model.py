"""One sort of spin as automata: each rule on each payline or on the window."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial

from luckyqt.engine.errors import RuleError
from luckyqt.engine.reel import Column
from luckyqt.engine.rules import LineRule, Rule
from luckyqt.fastforms.rule_check import disagreement
from luckyqt.odds.arrays import Array
from luckyqt.odds.budget import Budget
from luckyqt.odds.forms import SpinForms
from luckyqt.odds.ledger import Ledger
from luckyqt.odds.solvers.automata.compiled_rule import CompiledRule, compile_rule
from luckyqt.odds.solvers.automata.tables import Track
from luckyqt.odds.solvers.automata.views import is_listed, views_of

_SPOT_CHECKS = 32


@dataclass(frozen=True)
class Placement:
    """A compiled rule at work on one payline, or on the window."""

    compiled: CompiledRule
    tokens: Sequence[Array]
    """For each reel, the token of each view."""

    @property
    def track(self) -> Track:
        return self.compiled.tables, self.tokens


class SpinModel:
    def __init__(self, forms: SpinForms, time: Budget) -> None:
        self.forms, self.paytable, self._time = forms, forms.paytable, time
        self.views, self.cases, self.total = views_of(forms, time)
        landed = [[view.landed for view in views] for views in self.views]
        check = partial(disagreement, self.paytable, landed, _SPOT_CHECKS)
        if mistake := time.kept("spot check", check):
            raise RuleError(mistake)
        self._placements: dict[int, list[Placement] | None] = {}
        self.is_listed = is_listed(self.paytable)
        # These are kept once found, as they are the same whichever symbol is chosen.
        self.rates: tuple[Ledger, frozenset[int]] | None = None
        self.square: float | None = None

    def columns_for(self, rule: Rule) -> list[list[Column]]:
        """What it sees of each view."""
        is_scatter = rule.counts_as_scatter
        return [[view.landed if is_scatter else view.shown for view in own] for own in self.views]

    def placements(self, index: int) -> list[Placement] | None:
        """None for a *slow* rule, which has to be asked spin by spin."""
        if index not in self._placements:
            rule = self.paytable.rules[index]
            self._placements[index] = None if self.is_listed else self._placed(rule)
        return self._placements[index]

    @cached_property
    def slow_rules(self) -> list[int]:
        return [index for index, _ in self.forms.rules if self.placements(index) is None]

    @cached_property
    def tracks(self) -> list[Track]:
        return [own.track for index, _ in self.forms.rules for own in self.placements(index) or ()]

    def _placed(self, rule: Rule) -> list[Placement] | None:
        paytable, columns = self.paytable, self.columns_for(rule)
        compile_on = partial(compile_rule, rule, paytable, self.forms.free, time=self._time)
        if not isinstance(rule, LineRule):
            if (automata := compile_on(columns)) is None:
                return None
            return [
                Placement(compiled, [compiled.tokens(*reel) for reel in enumerate(columns)])
                for compiled in automata
            ]
        cells = {cell for payline in paytable.paylines for cell in enumerate(payline)}
        symbols = {(reel, row): [column[row] for column in columns[reel]] for reel, row in cells}
        alphabets = [
            sorted({name for cell in cells if cell[0] == reel for name in symbols[cell]})
            for reel in range(len(columns))
        ]
        if (automata := compile_on(alphabets)) is None:
            return None
        placements = []
        for compiled in automata:
            tokens = {cell: compiled.tokens(cell[0], symbols[cell]) for cell in cells}
            placements += [
                Placement(compiled, [tokens[cell] for cell in enumerate(payline)])
                for payline in paytable.paylines
            ]
        return placements
