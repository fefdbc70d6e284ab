"""Faster forms of a rule: automata for exact odds, and boards for many windows at once."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, Protocol, TypeGuard, TypeVar

from luckyqt.engine.paytable import Paytable
from luckyqt.engine.reel import Column
from luckyqt.engine.rules import LineRule, Rule, WindowRule
from luckyqt.fastforms.readings import Count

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


class Boards(Protocol):
    """Many windows. A *board* is a NumPy array of unsigned integers, one for each window, in which
    the cell `(reel, row)` is bit `reel * rows + row`."""

    reels: int
    rows: int

    def of(self, *symbols: str) -> Any:
        """The board of the cells that show any of `symbols`. Do not change it."""

    def on(self, reels: Iterable[int]) -> int:
        """The bits of these reels."""

    def counted(self, count: Count) -> tuple[Any, Any]:
        """Each window's number, and the board of the cells that give it."""


class BoardWins(NamedTuple):
    """Some wins. All but `names` are NumPy arrays, with an entry for each win."""

    names: Sequence[str]
    name: Any
    """Its place in `names`."""
    window: Any
    credits: Any
    cells: Any


class BoardRule(WindowRule, ABC):
    """A window rule that can pay many windows at once, as a cascade's odds need."""

    @abstractmethod
    def wins_on(self, boards: Boards, cost: int) -> Iterable[BoardWins]:
        """What `pay` gives, under the same names and on the same cells."""


def has_fast_form(rule: Rule) -> TypeGuard[FastLineRule | FastWindowRule]:
    return isinstance(rule, FastLineRule | FastWindowRule) and _is_current(rule, "automata")


def has_board_form(rule: Rule) -> TypeGuard[BoardRule]:
    return isinstance(rule, BoardRule) and _is_current(rule, "wins_on")


def _is_current(rule: Rule, form: str) -> bool:
    """False for a subclass that changes `pay` alone, as the form that it inherits is then wrong."""
    return form in vars(next(c for c in type(rule).__mro__ if {"pay", form} & vars(c).keys()))
