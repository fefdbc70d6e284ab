"""The two bingo windows."""
