"""Changing a paytable until it has the odds that are asked for.

1. `targets` says what is wanted, and `gauge` measures a design, exactly if it can.
2. `levers` are what may change: `by_weights`, or `by_strips` with the edits of `stops`.
3. `slopes` foretells from a sample what each lever would do, with `probes` for the deviation.
   That only guides the search.
4. `approach` gets near in a few steps, `finish` lands on the return, and `search` runs them.
"""
