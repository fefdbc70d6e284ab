"""Estimates, for whatever no solver can find in time.

1. `tilts` draws the stops, and `luck` the rest of a round's chance, with what is rare brought up
   more often: importance sampling. Each round counts for its fair chance over its real one.
2. `on_boards` plays rounds in NumPy, and `played` plays any other through the real engine.
3. `samplers` chooses between them, `estimate` runs batches on all cores, and `tally` makes facts.
"""

from luckyqt.odds.sampling.estimate import sampled_facts

__all__ = ["sampled_facts"]
