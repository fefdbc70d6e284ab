"""The two bingo windows, and what both show."""
