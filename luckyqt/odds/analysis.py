"""A paytable's odds, from the first solver that fits it."""

from fractions import Fraction

from luckyqt.engine.paytable import Paytable
from luckyqt.odds.figures import Odds
from luckyqt.odds.solvers.automata import AutomataSolver
from luckyqt.odds.solvers.played import PlayingSolver
from luckyqt.odds.solvers.solver import Solver
from luckyqt.odds.wager import Wager, wager_on

SOLVERS: list[Solver] = [AutomataSolver(), PlayingSolver()]
"""The best first. The last has to fit every paytable."""


def solver_for(paytable: Paytable, wager: Wager) -> Solver:
    return next(solver for solver in SOLVERS if solver.fits(paytable, wager))


def analyse(paytable: Paytable, wager: Wager | None = None) -> Odds:
    wager = wager or wager_on(paytable)
    return solver_for(paytable, wager).odds(paytable, wager)


def rough_odds(paytable: Paytable, wager: Wager) -> Odds:
    return solver_for(paytable, wager).rough_odds(paytable, wager)


def exact_return(paytable: Paytable, wager: Wager | None = None) -> Fraction | None:
    wager = wager or wager_on(paytable)
    return solver_for(paytable, wager).exact_return(paytable, wager)
