"""What can go wrong in bingo."""

from luckyqt.engine.errors import LuckyQtError


class BingoError(LuckyQtError):
    """A bingo game cannot be set up, hosted or joined."""
