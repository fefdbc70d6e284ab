"""The solver for spins that are independent of each other.

A machine can have billions of outcomes, but a rule needs to remember little of the reels that it
has read: "a run of two bells, with a wild". So the outcomes are never listed. They are merged,
reel by reel, wherever the rules remember the same.

1. `compiled_rule` follows each rule's automaton through every state that it can reach, and writes
   its steps down as `tables`.
2. `model` places a copy on each payline, or on the window, and can pay arrays of spins.
3. `rates` finds the return. Means add up, so it needs only one copy at a time.
4. `solver` finds the distribution of a spin's win. That needs all the copies joined into one
   automaton. If that is over the budget, it samples spins instead.

`sensitivity` gives tuning the effect of every change of a weight, from the same tables. Inside
this package a spin's win and award travel as one number (`packing`); outside, they never do.
"""

from luckyqt.odds.solvers.automata.sensitivity import Sensitivity
from luckyqt.odds.solvers.automata.solver import AutomataSolver

__all__ = ["AutomataSolver", "Sensitivity"]
