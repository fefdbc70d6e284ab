"""Faster forms of a rule, which make the odds of large machines exact and quick.

Public but provisional: a later release may change this module. `pay` stays the truth, and
`luckyqt.testing.check_paytable` holds each form equal to it.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeGuard, TypeVar

from luckyqt.engine.paytable import Paytable
from luckyqt.engine.reel import Column
from luckyqt.engine.rules import LineRule, Rule, WindowRule

__all__ = ["Automaton", "FastLineRule", "FastWindowRule", "LineCounter", "Paid"]

_Shown = TypeVar("_Shown")
_Token = TypeVar("_Token", bound=Hashable)
_State = TypeVar("_State", bound=Hashable)

Paid = tuple[tuple[str, int], ...]
"""Pays as `(name, credits)`. One of 0 credits is no pay."""

LineCounter = Callable[[Sequence[Mapping[str, int]]], Mapping[tuple[str, int], int]]
"""Takes each symbol's weight on each reel of a payline, and gives the weight of each
`(name, credits)`: the sum, over the lines that pay it, of the product of their symbols' weights."""


@dataclass(frozen=True)
class Automaton(Generic[_Shown, _Token, _State]):
    """Reads a payline or a window one reel at a time, from the left, remembering only a state.

    The odds visit every state that it can reach, so the fewer there are, the faster they come.
    """

    start: _State
    token: Callable[[_Shown], _Token]
    """Keeps what matters of a reel: of its symbol on the payline, or its column in the window."""
    step: Callable[[_State, _Token, int], tuple[_State, Paid]]
    """From a state, a token and its reel (from 0), the next state and the pays now certain."""


class FastLineRule(LineRule, ABC):
    """A line rule that the odds need not try on every possible line."""

    @abstractmethod
    def automata(self, paytable: Paytable) -> Sequence[Automaton[str, Any, Any]]:
        """Together they pay what `pay` does, under the same names."""

    def line_counter(self, paytable: Paytable) -> LineCounter | None:
        """Keeps the return exact even where the automata are too large. With one, the names of
        the automata's pays are not used."""
        return None


class FastWindowRule(WindowRule, ABC):
    """A window rule that the odds need not try on every window. It cannot use `window.won`."""

    @abstractmethod
    def automata(self, paytable: Paytable) -> Sequence[Automaton[Column, Any, Any]]:
        """Together they pay what `pay` does, under the same names."""


def has_fast_form(rule: Rule) -> TypeGuard[FastLineRule | FastWindowRule]:
    """False for a subclass that changes `pay` alone, as the form that it inherits is then wrong."""
    nearest = next(cls for cls in type(rule).__mro__ if {"pay", "automata"} & vars(cls).keys())
    return isinstance(rule, FastLineRule | FastWindowRule) and "automata" in vars(nearest)
