"""From what an exact solver finds out about single spins to the facts of a whole round.

1. The automata and the falls know the rules' credits in each *context*: all else that the window
   decides. `draws` adds what is drawn, which is independent of that, and gives a `SpinLaw`.
2. `rounds` joins the laws of paid and free spins: by the formulas of `free_spins` where spins are
   independent, and through `chain` where one leaves something to the next.
"""
