"""Spins in play, as arrays whose last axis has an entry for each."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from luckyqt.odds.arrays import Array


@dataclass
class Spins:
    planes: Array
    """The window as it landed."""
    places: Array
    """For each reel, how far up its strip the falls have come."""
    turning_into: Array
    """For each `Reveal`, the planes of what its symbol becomes."""
    weight: Array
    """What it counts for, where every outcome is played."""
    round: Array
    """The number of its round in a sample, or of its root."""
    falls: Array
    rung: Array
    won: Array
    """The rules' credits so far, with the factors of each window."""
    award: Array
    changed: Array
    """A bit for each feature that has changed the window, by its place among the features."""
    keys: Array
    """For each keyed form, its key so far. Floats, as factors have no bound."""
    choices: Array
    """For each `Chosen`, the place of the round's symbol in its pays."""

    def __len__(self) -> int:
        return len(self.weight)

    def at(self, places: Array) -> "Spins":
        return Spins(*(array.take(places, -1, mode="clip") for array in vars(self).values()))

    def where(self, is_wanted: Array) -> "Spins":
        return self.at(np.flatnonzero(is_wanted))

    @classmethod
    def joined(cls, batches: Sequence["Spins"]) -> "Spins":
        if len(batches) == 1:
            return batches[0]
        fields = zip(*(vars(spins).values() for spins in batches), strict=True)
        return cls(*(np.concatenate(arrays, axis=-1) for arrays in fields))
