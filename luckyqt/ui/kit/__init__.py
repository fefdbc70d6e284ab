"""The half of `luckyqt.testing` that needs Qt."""
