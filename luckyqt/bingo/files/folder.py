"""Bingo's part of the data folder."""

from pathlib import Path

from luckyqt.storage.files import data_folder


def bingo_folder() -> Path:
    """It may not exist yet."""
    return data_folder() / "bingo"
