"""A paytable's odds: exact as far as the solvers get within the budget, and sampled from there."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction

from luckyqt.engine.paytable import Paytable
from luckyqt.odds.assembly import Assembly
from luckyqt.odds.budget import Budget, OverBudgetError
from luckyqt.odds.facts import Depth, Facts
from luckyqt.odds.figures import Figure, Headline, Odds
from luckyqt.odds.solvers import automata
from luckyqt.odds.wager import Wager, wager_on

Solver = Callable[[Paytable, Wager, Budget], Iterator[Facts]]
"""Yields exact facts, more each time, and nothing if it does not fit. It may stop at any point
with `OverBudgetError`."""

_EXACT_SHARE = 0.8
_DETAIL_SHARE = 0.2
"""Once the headline is exact, the rest gets only this much before it is sampled."""


def analyse(paytable: Paytable, wager: Wager | None = None, time: Budget | None = None) -> Odds:
    return assembled(paytable, wager, time, Depth.WHOLE).odds()


def headline(
    paytable: Paytable, wager: Wager | None = None, time: Budget | None = None
) -> Headline:
    return assembled(paytable, wager, time, Depth.HEADLINE).headline()


def exact_return(
    paytable: Paytable, wager: Wager | None = None, time: Budget | None = None
) -> Fraction | float | None:
    wager = wager or wager_on(paytable)
    facts = exact_facts(paytable, wager, time or Budget(), Depth.RETURN)
    return rtp.value if (rtp := _return_in(facts, paytable, wager)) else None


def exact_facts(paytable: Paytable, wager: Wager, time: Budget, depth: Depth) -> Facts:
    known, whole_seconds = Facts(), time.seconds
    time = time.part(time.left)

    def has_return() -> bool:
        return known.reaches(Depth.RETURN, paytable)

    for solve in _solvers(has_return):
        with suppress(OverBudgetError):
            for facts in solve(paytable, wager, time):
                before, known = known, facts.filled_from(known)
                if known.reaches(depth, paytable):
                    return known
                if not before.reaches(Depth.RETURN, paytable):
                    time.report(rtp=_return_in(known, paytable, wager))
                if known.reaches(Depth.HEADLINE, paytable):
                    time.shorten(_DETAIL_SHARE * whole_seconds)
    return known


def _solvers(has_return: Callable[[], bool]) -> Iterator[Solver]:
    """The quickest first. Most paytables need no other, and so those are imported late."""
    yield automata.solve
    from luckyqt.odds.solvers import every_draw, falls

    if not has_return():  # No other figure is worth so much time.
        yield falls.solve
    yield every_draw.solve


def assembled(
    paytable: Paytable, wager: Wager | None, time: Budget | None, depth: Depth
) -> Assembly:
    wager, time = wager or wager_on(paytable), time or Budget()
    facts = exact_facts(paytable, wager, time.part(_EXACT_SHARE * time.left), depth)
    if not facts.reaches(depth, paytable):
        from luckyqt.odds.sampling import sampled_facts

        needs_return = not facts.reaches(Depth.RETURN, paytable)
        facts = facts.filled_from(sampled_facts(paytable, wager, time, needs_return))
    return Assembly(paytable, wager, facts)


def _return_in(facts: Facts, paytable: Paytable, wager: Wager) -> Figure | None:
    return Assembly(paytable, wager, facts).rtp() if facts.reaches(Depth.RETURN, paytable) else None
