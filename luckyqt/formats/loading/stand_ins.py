"""Checking the rest of a paytable when some of its keys cannot be used.

Stand-ins take the places of those keys. That can cause problems which the file does not have, such
as paylines of the wrong length for stand-in reels. So the paytable is tried with two unlike sets of
stand-ins, and only the problems that come up with both are the file's own.
"""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from luckyqt.engine import limits
from luckyqt.engine.errors import PaytableError, Problem
from luckyqt.engine.features import Feature
from luckyqt.engine.paytable import Paytable
from luckyqt.engine.rules import WindowRule
from luckyqt.engine.window import Window

# While one of these is wrong, a `Paytable` judges no further.
_SHAPE = {"reels", "rows", "paylines", "cost"}
_DECIDE_AWARDS = {"reels", "rows", "weights", "free_spins", "result_patterns"}


class StandInRule(WindowRule):
    """Keeps the place of a rule that could not be made."""

    def pay(self, window: Window) -> None:
        return None


@dataclass
class _Bringing(Feature):
    """A feature that could not be made may have brought any symbol."""

    symbols: list[str]

    def brought_symbols(self) -> list[str]:
        return self.symbols


def sure_problems(
    arguments: Mapping[str, Any], unusable: Collection[str], symbols: Collection[str]
) -> Iterator[Problem]:
    """Those of `Paytable(**arguments)` that do not come from its `unusable` arguments.

    `symbols` are the names that the file mentions.
    """
    first, second = (
        _problems({**arguments, **_stand_ins(arguments, unusable, symbols, lenient)})
        for lenient in (False, True)
    )
    sure = [problem for problem in first if problem in second]
    yield from sure
    keys = {str(problem.path[0]) for problem in first + second}
    in_the_way = {"reels" if key == "symbols" else key for key in keys} & _SHAPE
    if in_the_way - {*unusable}:
        yield from sure_problems(arguments, {*unusable, *in_the_way}, symbols)


def _problems(arguments: Mapping[str, Any]) -> tuple[Problem, ...]:
    try:
        Paytable(**arguments)
    except PaytableError as error:
        return error.problems
    return ()


def _stand_ins(
    arguments: Mapping[str, Any], unusable: Collection[str], symbols: Collection[str], lenient: bool
) -> dict[str, Any]:
    stand_ins: dict[str, Any] = {}
    free_spins = arguments["free_spins"]
    every_symbol = sorted(filter(None, symbols))[: limits.MAX_SYMBOLS] or ["?"]
    if "reels" in unusable:
        stand_ins |= {"reels": [every_symbol] * (5 if lenient else 3), "result_patterns": ()}
        free_spins = free_spins and replace(free_spins, reels=())
    elif "free_reels" in unusable and lenient:
        stand_ins["reels"] = [every_symbol] * len(arguments["reels"])
    if "features" in unusable and lenient:
        stand_ins["features"] = [
            _Bringing(every_symbol) if type(feature) is Feature else feature
            for feature in arguments["features"]
        ]
    if "rows" in unusable:
        stand_ins["rows"] = limits.MAX_ROWS if lenient else 3
    if "paylines" in unusable:
        stand_ins["paylines"] = None
    if "cost" in unusable:
        stand_ins["cost"] = 2 if lenient else 1
    if free_spins and lenient and _DECIDE_AWARDS & {*unusable}:
        free_spins = replace(free_spins, retrigger=False)
    return stand_ins | {"free_spins": free_spins}
