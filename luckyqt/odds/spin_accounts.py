"""Reading the steps of a real spin into the rows of a ledger."""

from collections.abc import Generator, Iterator
from typing import Any, NamedTuple

from luckyqt.engine.features import Bonus, Jackpot, Multiplier
from luckyqt.engine.paytable import Paytable
from luckyqt.engine.round import Spin, Step
from luckyqt.engine.rules import LineRule
from luckyqt.engine.wins import LinePay, line_pays
from luckyqt.odds.figures import Credits
from luckyqt.odds.laws.spin_law import per_unit
from luckyqt.odds.ledger import Ledger, Row, cap_row

_CHANGING_STEPS = ("change", "hold", "expand", "fall")
_LINES_REMEMBERED = 300_000


class Account(NamedTuple):
    """Of one spin, in credits for each unit bet."""

    won: Credits
    pays: tuple[tuple[Row, Credits], ...]
    changed_by: frozenset[int]


class Accountant:
    def __init__(self, paytable: Paytable, bet: int) -> None:
        self._paytable, self._bet, self._cap = paytable, bet, cap_row(paytable)
        self._line_rules = {i for i, r in enumerate(paytable.rules) if isinstance(r, LineRule)}
        self._line_pays: dict[tuple[int, tuple[str, ...], bool], list[LinePay]] = {}

    def ask_line(self, rule: LineRule, line: tuple[str, ...], free: bool) -> list[LinePay]:
        """As `line_pays`, but it remembers."""
        pays = self._line_pays.get(key := (id(rule), line, free))
        if pays is None:
            pays = line_pays(rule, line, free)
            if len(self._line_pays) < _LINES_REMEMBERED:
                self._line_pays[key] = pays
        return pays

    def account_of(self, spin: Spin) -> Account:
        if len(spin.steps) == 1:
            return _NOTHING
        pays: list[tuple[Row, Credits]] = [*self._pays(spin)]
        won: Credits = spin.pay
        if over := sum([credits for _, credits in pays]) - won:
            pays.append((self._cap, -over))
        changed_by = set[int]()
        for step in spin.steps:
            if step.kind in _CHANGING_STEPS:
                changed_by.update(step.by)
            elif isinstance(jackpot := step.effect, Jackpot):
                pays.append((Row(step.by[0], jackpot.name), per_unit(jackpot.credits, self._bet)))
                won += pays[-1][1]
        return Account(won, tuple(pays), frozenset(changed_by))

    def enter(self, account: Account, pays: Ledger, changes: Ledger, weight: Any) -> None:
        for row, credits in account.pays:
            pays.add(row, weight, weight * credits)
        for feature in account.changed_by:
            before_the_cap = sum(credits for row, credits in account.pays if row != self._cap)
            changes.add(Row(feature, ""), weight, weight * before_the_cap)

    def _pays(self, spin: Spin) -> Iterator[tuple[Row, int]]:
        """Before the cap. A window's factors come just before its rules' wins, a spin's after."""
        multiplied, prizes, factors = 0, dict[Row, int](), list[Step]()
        for step in spin.steps:
            if isinstance(step.effect, Multiplier):
                factors.append(step)
                continue
            won = spin.multiplier * sum([win.credits for win in step.wins]) * (step.kind == "win")
            if won and step.wins[0].rule < len(self._paytable.rules):
                won = yield from _gains(factors, won)
            else:
                multiplied = yield from _gains(
                    [f for f in factors if f.kind != "climb"], multiplied
                )
            multiplied, factors = multiplied + won, []
            if isinstance(bonus := step.effect, Bonus):
                row = Row(step.by[0], bonus.name)
                prizes[row] = prizes.get(row, 0) + bonus.credits
                continue
            for win in step.wins:
                row = Row(win.rule, win.name, win.credits * (win.rule in self._line_rules))
                yield row, win.credits * spin.multiplier
        yield from _gains([step for step in factors if step.kind != "climb"], multiplied)
        yield from prizes.items()


_NOTHING = Account(0, (), frozenset())


def _gains(factors: list[Step], won: int) -> Generator[tuple[Row, int], None, int]:
    """What each adds in its turn. Returns what `won` has then become."""
    for step in factors:
        assert isinstance(step.effect, Multiplier)
        if step.effect.factor > 1:
            yield Row(step.by[0], step.effect.name), won * (step.effect.factor - 1)
            won *= step.effect.factor
    return won
