"""NumPy arrays of whole numbers that never overflow."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
INT64_ROOM = 2**62


def whole_type(largest: int) -> type:
    """int64 while `largest` provably fits, and otherwise Python's own integers."""
    return np.int64 if largest < INT64_ROOM else object
