"""From the `reels` and `weights` of a file, or of its free spins, to `Reel`s."""

from collections.abc import Callable, Collection
from dataclasses import replace
from functools import partial
from typing import TypeVar

from luckyqt.engine import limits
from luckyqt.engine.errors import KeyPath, PaytableError, refuse
from luckyqt.engine.reel import Reel
from luckyqt.formats.loading.findings import Findings
from luckyqt.formats.schema import Strips, Weights
from luckyqt.formats.strips import TableKeys, read_strips, read_weights, respell
from luckyqt.language import tr_count

T = TypeVar("T")


def strips_of(
    found: Findings, table: KeyPath, strips: Strips | None, known: Collection[str]
) -> list[list[str]]:
    """`table` holds the key. Empty if they cannot be read."""
    path = (*table, "reels")
    if isinstance(strips, str | TableKeys):
        return _from_file(found, path, strips, partial(read_strips, known=known)) or []
    if strips is not None:
        with found.noting(path):
            refuse(limits.size_problems((), strips, limits.MAX_REELS))
            return respell([[str(symbol) for symbol in strip] for strip in strips], known)
    return []


def weights_of(found: Findings, table: KeyPath, weights: Weights | None) -> list[list[int]] | None:
    if isinstance(weights, str | TableKeys):
        return _from_file(found, (*table, "weights"), weights, read_weights)
    return weights


def reels_of(
    found: Findings, table: KeyPath, strips: list[list[str]], weights: Weights | None
) -> list[Reel]:
    """A reel with bad weights goes without them. Empty if a strip is bad."""
    weights = weights_of(found, table, weights)
    if strips and weights is not None and len(weights) != len(strips):
        cause = tr_count(
            "has {count} list for {reels} reels.",
            "has {count} lists for {reels} reels.",
            len(weights),
            reels=len(strips),
        )
        found.note((*table, "weights"), cause)
        weights = None
    reels = []
    for index, strip in enumerate(strips):
        with found.noting((*table, "reels", index)):
            reels.append(Reel(strip))
            if weights is not None:
                reels[-1] = _weighted(found, (*table, "weights"), index, reels[-1], weights[index])
    return reels if len(reels) == len(strips) else []


def _from_file(
    found: Findings, path: KeyPath, place: str | TableKeys, read: Callable[..., T]
) -> T | None:
    keys = TableKeys(place) if isinstance(place, str) else place
    try:
        warn = partial(found.warn, path, keys.file)
        return read(found.other_file(keys.file), warn=warn, keys=keys)
    except PaytableError as error:
        found.lost.add(path)
        for problem in error.problems:
            found.note(path + problem.path, f"{keys.file}: {problem.cause}")
    return None


def _weighted(found: Findings, path: KeyPath, index: int, reel: Reel, weights: list[int]) -> Reel:
    try:
        return Reel(reel.symbols, weights)
    except PaytableError as error:
        found.lost.add(path)
        found.problems += (replace(p, path=(*path, index, *p.path[1:])) for p in error.problems)
    return reel
