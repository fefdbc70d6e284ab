"""The facts of a round, from the laws of its spins."""

import sys
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import product
from math import prod
from typing import Any

import numpy as np

from luckyqt.engine.limits import WORK_THAT_ENDS_FREE_SPINS
from luckyqt.engine.paytable import Paytable, buy_of
from luckyqt.odds import budget
from luckyqt.odds.budget import Budget
from luckyqt.odds.facts import ByPart, Facts
from luckyqt.odds.forms import Choices, SpinForms
from luckyqt.odds.laws.chain import Chain, Course
from luckyqt.odds.laws.draws import spin_law
from luckyqt.odds.laws.findings import Findings
from luckyqt.odds.laws.free_spins import Moments, for_each_generation, mean_and_square
from luckyqt.odds.laws.shapes import Mixture, shape_facts
from luckyqt.odds.laws.spin_law import Ending, SpinLaw, State, bought_spins
from luckyqt.odds.laws.tables import chances_of
from luckyqt.odds.ledger import Ledger, Real, cap_part
from luckyqt.odds.wager import Wager

Find = Callable[[SpinForms, Choices, int], Findings]
"""For a sort of spin, the symbols chosen for the round, and the rung that the spin starts on."""

_MAX_CHOICES = 2_000
_MOST_OWED = 100
_NEVER = 1e-9
"""So small a chance of meeting the limit on a round's length is left out of the odds."""


def mixture_of(paid: SpinForms, free: SpinForms, wager: Wager, find: Find, time: Budget) -> Mixture:
    """A chain for each way in which the draws of a whole round can come up."""
    tables = {index: chances_of(t) for index, t in (paid.round_draws | free.round_draws).items()}
    budget.require(prod(map(len, tables.values())), _MAX_CHOICES)
    found: dict[Any, Findings] = {}
    laws: dict[Any, SpinLaw] = {}

    def law(forms: SpinForms, choices: Choices, rung: Any) -> SpinLaw:
        own = {index: choices[index] for index in forms.round_draws}
        chosen = {index: choice for index, choice in own.items() if isinstance(choice, str)}
        alike = paid if forms.plays_as(paid) else forms
        if (window := (alike.free, rung, *chosen.values())) not in found:
            found[window] = find(alike, chosen, rung)
        if (key := (forms.free, rung, *own.values())) not in laws:
            time.check()
            laws[key] = spin_law(forms, found[window], own, wager.bet, time)
        return laws[key]

    mixture = []
    for drawn in product(*tables.values()):
        choices = dict(zip(tables, drawn, strict=True))
        first = first_law(paid.paytable, wager, 0) or law(paid, choices, 0)
        chain = chain_from(first, lambda rung: law(free, choices, rung))  # noqa: B023
        mixture.append((prod(tables[i][choice] for i, choice in choices.items()), chain))
    return mixture


def first_law(paytable: Paytable, wager: Wager, state: State) -> SpinLaw | None:
    """That of bought free spins, if they are."""
    buy = buy_of(paytable) if wager.bought else None
    return bought_spins(buy.spins, state) if buy else None


def chain_from(
    first: SpinLaw,
    free_law: Callable[[State], SpinLaw],
    foresee: Callable[[int], object] = lambda states: None,
) -> Chain:
    """With the law of each state in which a free spin can start. `foresee` is told how many of
    those are known to be still to come."""
    free: dict[State, SpinLaw] = {}
    most_owed: dict[State, int] = {}
    waiting: dict[State, int] = {}

    def reach(endings: Iterable[Ending]) -> None:
        for owed, state in endings:
            if owed > most_owed.get(state, 0):
                most_owed[state] = waiting[state] = owed

    reach(first.chances)
    while waiting:
        foresee(len(most_owed) - len(free))
        owed = waiting.pop(state := next(iter(waiting)))
        law = free[state] = free.get(state) or free_law(state)
        for ending in law.chances:
            # Retriggers that can come round again leave any number owed.
            is_endless = ending.award and (ending.state == state or owed > _MOST_OWED)
            reach([Ending(sys.maxsize, ending.state) if is_endless else ending.after(owed)])
    return Chain(first, free)


def round_facts(
    paytable: Paytable, wager: Wager, mixture: Mixture, time: Budget
) -> Iterator[Facts]:
    """The means, and then the distributions."""
    courses = [_course(paytable, chain, time) for _, chain in mixture]
    spins = [(False, chance, chain.paid) for chance, chain in mixture]
    for (chance, chain), course in zip(mixture, courses, strict=True):
        spins += [(True, chance * n, chain.free[state]) for state, n in course.visits.items()]
    unpriced = frozenset[int]().union(*(law.unpriced for _, _, law in spins))
    uncounted = unpriced.union(*(law.uncounted for _, _, law in spins))
    pays, changes = [Ledger(), Ledger()], [Ledger(), Ledger()]
    for free, times, law in spins:
        pays[free].include(law.pays, times)
        changes[free].include(law.changes or Ledger(), times)
    parts = {*range(cap_part(paytable) + 1)}

    def mean(values: Sequence[Real | None]) -> Any:
        pairs = [
            (chance, v) for (chance, _), v in zip(mixture, values, strict=True) if v is not None
        ]
        return sum(chance * v for chance, v in pairs) if len(pairs) == len(mixture) else None

    first_blanks = [c.paid.blanks and sum(c.paid.blanks.values()) for _, c in mixture]
    blank = mean([c.blank for c in courses] if wager.bought else first_blanks)  # type: ignore[arg-type]
    square = None if unpriced else mean([course.square for course in courses])
    facts = Facts(
        credits=by_part([ledger.credits for ledger in pays], parts - unpriced),
        times=by_part([ledger.times for ledger in pays], parts - uncounted),
        changes=by_feature(changes) if all(law.changes for _, _, law in spins) else None,
        trigger=mean([sum(p for e, p in c.paid.chances.items() if e.award) for _, c in mixture]),
        free_spins=sum(times for free, times, _ in spins if free),
        hit=None if blank is None else max(Fraction(0), 1 - blank),
        variance=None if square is None else max(0, square - sum(p.total() for p in pays) ** 2),
    )
    yield facts
    yield replace(facts, **shape_facts(paytable, wager, mixture, time))


def by_part(sums: Sequence[Mapping[Any, Any]], parts: set[int]) -> ByPart:
    """From the rows of paid spins, and of free spins."""
    rows: ByPart = {part: {} for part in parts}
    for free in (False, True):
        for row, value in sums[free].items():
            rows.get(row.part, {})[free, row] = value
    return rows


def by_feature(changes: Sequence[Ledger]) -> dict[tuple[bool, int], tuple[Any, Any]]:
    return {
        (free, row.part): (times, changes[free].credits[row])
        for free in (False, True)
        for row, times in changes[free].times.items()
    }


def _course(paytable: Paytable, chain: Chain, time: Budget) -> Course:
    paid, laws = chain.paid, chain.free.values()
    if not laws:
        return Course({}, paid.square, None)
    # A spin takes a step to land, and each win brings about two more.
    work = max(2 + 3 * float(sum(law.pays.times.values())) for law in laws)
    most_spins = int(WORK_THAT_ENDS_FREE_SPINS / work)
    (state, free), *others = chain.free.items()
    if others or any(ending.state != state for ending in free.chances):
        return chain.course(most_spins, time)
    if paytable.features or paytable.max_win:
        budget.require(_chance_of_more_spins(paid, free, most_spins), _NEVER)
    square = None
    if paid.square is not None and free.square is not None:
        square = mean_and_square(_moments(paid), _moments(free))[1]
    spins = for_each_generation(paid.mean_award, free.mean_award)
    return Course({state: spins}, square, _blank(paid, free))


def _moments(law: SpinLaw) -> Moments:
    wins = (law.wins or {}).items()
    return Moments(
        sum(won for _, won in wins),
        law.square,
        law.mean_award,
        sum(ending.award**2 * chance for ending, chance in law.chances.items()),
        sum(ending.award * won for ending, won in wins),
    )


def _blank(paid: SpinLaw, free: SpinLaw) -> Real | None:
    """The chance that a whole round wins nothing."""
    if paid.blanks is None or free.blanks is None:
        return None
    family: Real = sum(free.blanks.values())
    if free.mean_award:  # A free spin with all that it leads to: a fixed point.
        family, terms = 0.0, [(ending.award, float(p)) for ending, p in free.blanks.items()]
        for _ in range(1_000):
            family = sum(chance * family**award for award, chance in terms)
    return sum(chance * family**ending.award for ending, chance in paid.blanks.items())


def _chance_of_more_spins(paid: SpinLaw, free: SpinLaw, spins: int) -> float:
    """Chernoff's bound. A round that long has been awarded that many by as many spins."""
    tilts = np.geomspace(1e-4, 10, 200)

    def log_mean(law: SpinLaw) -> Any:
        by_award = defaultdict[int, float](float)
        for ending, chance in law.chances.items():
            by_award[ending.award] += float(chance)
        terms = [np.log(p) + award * tilts for award, p in by_award.items() if p]
        return np.logaddexp.reduce(terms)

    return float(np.exp(min(0, (log_mean(paid) + spins * (log_mean(free) - tilts)).min())))
