"""Exact if every path can be played within the budget, and otherwise sampled."""

from fractions import Fraction

import numpy as np

from luckyqt.engine.chance import RandomOutcomes
from luckyqt.engine.paytable import Paytable
from luckyqt.odds.arrays import Array
from luckyqt.odds.budget import OverBudgetError
from luckyqt.odds.figures import Odds
from luckyqt.odds.solvers.played.every_path import tally_every_path
from luckyqt.odds.solvers.played.figures import odds_of
from luckyqt.odds.solvers.played.sample import tally_batches
from luckyqt.odds.solvers.played.table import Table
from luckyqt.odds.solvers.played.tally import Tally
from luckyqt.odds.solvers.solver import RoundSampler, Solver
from luckyqt.odds.wager import Wager

_ROUGHLY = 0.1


class PlayingSolver(Solver):
    plays_whole_rounds = True

    def fits(self, paytable: Paytable, wager: Wager) -> bool:
        return True

    def odds(self, paytable: Paytable, wager: Wager) -> Odds:
        table = Table(paytable, wager)
        return _exact_odds(table) or _sampled_odds(table, 1)

    def rough_odds(self, paytable: Paytable, wager: Wager) -> Odds:
        table = Table(paytable, wager)
        return _exact_odds(table) or _sampled_odds(table, _ROUGHLY)

    def exact_return(self, paytable: Paytable, wager: Wager) -> Fraction | None:
        odds = _exact_odds(Table(paytable, wager))
        return odds.rtp.exact if odds else None

    def sampler(self, paytable: Paytable, wager: Wager) -> RoundSampler:
        table = Table(paytable, wager)

        def wins(random: np.random.Generator, count: int) -> Array:
            fair = RandomOutcomes(int(random.integers(2**63)))
            return np.array([table.play(fair, fair).won / wager.bet for _ in range(count)])

        return RoundSampler(wins, is_slow=True)


def _exact_odds(table: Table) -> Odds | None:
    try:
        return odds_of(table.paytable, table.wager, tally_every_path(table))
    except OverBudgetError:
        return None


def _sampled_odds(table: Table, share_of_budget: float) -> Odds:
    whole, batches = Tally(table.paytable), tally_batches(table, share_of_budget)
    for batch in batches:
        whole.include(batch)
    return odds_of(table.paytable, table.wager, whole, batches)
