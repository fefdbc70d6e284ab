"""The game itself, with no Qt and no I/O. Private: `luckyqt` exports what is public."""
