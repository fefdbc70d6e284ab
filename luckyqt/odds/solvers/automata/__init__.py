"""The solver for spins in which nothing falls or is held.

A machine can have billions of outcomes, but a rule needs to remember little of the reels that it
has read: "a run of two bells, with a wild". So the outcomes are never listed. They are merged,
reel by reel, wherever the rules remember the same.

1. `views` lists what each reel can show. Where a feature ties the reels together, it splits the
   spin into cases in which they are independent again.
2. `compiled_rule` follows each rule's automaton through every state that it can reach, and writes
   its steps down as `tables`. `contexts` does the same for all that the features count.
3. `model` sets each to work on every payline, or on the window, as a *track*. `arrays_of_spins`
   pays spins with them.
4. `rates` finds the return. Means add up, so it needs only one track at a time.
5. The distribution needs all the tracks joined into one automaton. If that is too large, `pairs`
   finds the variance from two at a time, and `walks` the hit frequency and the top win from the
   few states that matter to them. `solver` takes these steps in turn.
"""

from luckyqt.odds.solvers.automata.sampler import AutomataSampler
from luckyqt.odds.solvers.automata.solver import solve

__all__ = ["AutomataSampler", "solve"]
