"""The rules of bingo. No Qt and no network."""
