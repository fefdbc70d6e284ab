"""NumPy arrays of whole numbers that never overflow, and finding which rows are alike."""

from collections.abc import Callable, Iterable
from typing import Any, TypeAlias

import numpy as np

from luckyqt.odds import budget

Array: TypeAlias = np.ndarray[Any, np.dtype[Any]]
INT64_ROOM = 2**62
EXACT_FLOATS = 2**53
"""Below this, a float holds every whole number."""
BLOCK = 32_768
"""So many spins at a time stay in the processor's cache."""
Urn: TypeAlias = Callable[["np.random.Generator", int], Array]
"""Draws that many places in some weights."""
_MAX_TICKETS = 1_000_000


def whole_type(largest: int) -> type:
    """int64 while `largest` provably fits, and otherwise Python's own integers."""
    return np.int64 if largest < INT64_ROOM else object


def urn_of(weights: Array) -> Urn:
    """A ticket for each unit of weight or, if those would be too many, their running totals."""
    if weights.sum() > _MAX_TICKETS:
        totals = weights.cumsum()
        return lambda random, n: totals.searchsorted(random.integers(totals[-1], size=n), "right")
    if (weights == 1).all():
        return lambda random, n: random.integers(len(weights), size=n, dtype=np.uint32).view(
            np.int32
        )
    tickets = np.repeat(np.arange(len(weights), dtype=np.int32), weights)
    return lambda random, n: tickets.take(
        random.integers(len(tickets), size=n, dtype=np.uint32), mode="clip"
    )


def number_distinct_rows(
    columns: Iterable[tuple[Array, int]], maximum: int = INT64_ROOM
) -> tuple[Array, Array]:
    """Number the distinct rows of some columns, each given with a bound on its values.

    Returns each row's number, and for each number one row that has it. Gives up as soon as it
    has seen more than `maximum`.
    """
    # The columns are the digits of one key. When that would overflow, it is first renumbered.
    key: Any = 0
    span = 1
    for column, bound in columns:
        if span * bound >= INT64_ROOM:
            key, span = _renumbered(key, span, maximum)
        if span * bound >= INT64_ROOM:
            column, bound = _renumbered(column, bound, maximum)
        key, span = key * bound + column.astype(np.int64), span * bound
    numbers, count = _renumbered(key, span, maximum)
    examples = np.empty(count, np.int64)
    examples[numbers] = np.arange(len(numbers))
    return numbers.astype(np.int32), examples


def distinct_rows(columns: Iterable[Array]) -> tuple[Array, Array]:
    """The same, for columns of whole numbers that come with no bound."""
    return number_distinct_rows((column, int(column.max(initial=0)) + 1) for column in columns)


def _renumbered(key: Array, span: int, maximum: int) -> tuple[Array, int]:
    if span <= 4 * np.size(key):  # Ticking them off is then far quicker than sorting.
        is_used = np.zeros(span, bool)
        is_used[key] = True
        numbers, count = (is_used.cumsum() - 1)[key], int(is_used.sum())
    else:
        distinct, numbers = np.unique(key, return_inverse=True)
        count = len(distinct)
    budget.require(count, maximum)
    return numbers, count
