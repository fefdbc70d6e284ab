"""The ways to exact odds. Each has a `solve`, which is a `Solver` as `analysis` describes it."""
