"""Fields and grids, each bound to a key of the draft, and forms made of them."""
