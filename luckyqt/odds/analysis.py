"""A paytable's odds, from the first solver that fits it."""

from fractions import Fraction

from luckyqt.engine.paytable import Paytable
from luckyqt.odds.figures import Odds
from luckyqt.odds.solvers.automata import AutomataSolver
from luckyqt.odds.solvers.solver import Solver

SOLVERS: list[Solver] = [AutomataSolver()]
"""The best first. The last has to fit every paytable."""


def solver_for(paytable: Paytable) -> Solver:
    return next(solver for solver in SOLVERS if solver.fits(paytable))


def analyse(paytable: Paytable) -> Odds:
    return solver_for(paytable).odds(paytable)


def exact_return(paytable: Paytable) -> Fraction | None:
    return solver_for(paytable).exact_return(paytable)
