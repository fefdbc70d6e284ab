"""The course of a game of bingo, and its odds. No Qt, no network and no disk."""
