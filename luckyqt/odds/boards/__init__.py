"""Playing many spins at once in NumPy, with each window as the bits of a few integers.

`windows` has those bits, and `lines` pays a line rule on them from a table. `spins` is the state
of spins in play, and `game` takes them through one window after another, as the engine would.
`book` adds up what they pay. The solver for cascades runs all the `starts` through it, and the
sampler random spins.
"""
