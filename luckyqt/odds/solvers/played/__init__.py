"""The solver that fits every paytable, a stranger's features included: it plays real rounds.

1. `every_path` plays a small game once for each way that its stops and draws can come up.
2. `sample` plays a larger one at random, with `tilts` that bring rare windows up more often.
3. Either way `tally` adds the rounds up by their weights, and `figures` makes the odds of that.
"""

from luckyqt.odds.solvers.played.solver import PlayingSolver

__all__ = ["PlayingSolver"]
