"""What a pay rule is: the classes that a plugin extends and the values that it returns."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields, is_dataclass
from inspect import cleandoc
from typing import Any, ClassVar, TypeAlias

from luckyqt.engine.window import Cell, Window

HostPaytable: TypeAlias = Any
"""The `Paytable` that lists a rule. That class is built on this module, and so cannot be named
here. With a protocol in its place, a rule annotated with `Paytable` would fail type checks."""


@dataclass(frozen=True, slots=True)
class Pay:
    """A rule's answer, when it has more to say than a number of credits."""

    credits: int
    """Credits for each unit bet: a whole number, 0 or more."""
    name: str = ""
    """The winning combination. If left out, it is made from the symbols lit."""
    reels: Sequence[int] | None = None
    """For a `LineRule`, the reels to light, from 0. All, if left out."""
    cells: Sequence[Cell] | None = None
    """For a `WindowRule`, the cells to light. All, if left out."""


Payout = int | Pay | Sequence[Pay] | None


@dataclass(frozen=True, slots=True)
class Prize:
    """One row of the pays on screen. It lights up for a win of the same name."""

    name: str
    credits: int
    symbols: tuple[str, ...] = ()
    """An example to draw, where `"*"` is any symbol."""

    @classmethod
    def run(cls, symbol: str, count: int, credits: int) -> "Prize":
        """The prize for `count` of one symbol, named like `3 × bell`."""
        return cls(f"{count} × {symbol}", credits, (symbol,) * count)

    @property
    def is_run(self) -> bool:
        return bool(self.symbols) and self.name == f"{len(self.symbols)} × {self.symbols[0]}"


class Rule:
    """What all pay rules share. Extend `LineRule` or `WindowRule`, not this.

    A rule is a pure function of the symbols and its keys. To give it keys, make it a dataclass.
    """

    kind: ClassVar[str] = ""
    """The name by which a paytable file asks for this rule."""
    original_keys: ClassVar[tuple[str, ...] | None] = None
    """The keys of its first release. Any other stays out of a paytable's fingerprint while it has
    its default, so that adding one changes no fingerprint."""

    def describe(self) -> str:
        """The rule in words, for players. By default, the first paragraph of its docstring."""
        text = cleandoc(type(self).__doc__ or "")
        # A dataclass without a docstring is given its signature as one.
        if text.startswith(f"{type(self).__name__}("):
            return ""
        return " ".join(text.split("\n\n")[0].split())

    def named_symbols(self) -> Iterable[str]:
        """The symbols that the keys name. Each has to be on a reel."""
        return ()

    def check(self, paytable: HostPaytable) -> None:
        """Raise `PaytableError`, with a `Problem` for each key that does not fit `paytable`."""

    def prizes(self, paytable: HostPaytable) -> Iterable[Prize] | None:
        """The pays to show. By default they are found by trying the rule out."""
        return None


class LineRule(Rule, ABC):
    """A rule that is asked once for each payline."""

    @abstractmethod
    def pay(self, line: tuple[str, ...]) -> Payout:
        """What these symbols, one for each reel from the left, pay for each unit bet."""


class WindowRule(Rule, ABC):
    """A rule that is asked once for each spin."""

    @abstractmethod
    def pay(self, window: Window) -> Payout:
        """What the whole window pays for each unit bet, on top of `window.won`."""


RuleKinds = Mapping[str, type[LineRule | WindowRule]]


def kind_of(rule: Rule) -> str:
    return rule.kind or type(rule).__name__


def keys_of(rule: Rule) -> dict[str, Any]:
    """The settings from which `rule` can be built again."""
    if is_dataclass(rule):
        return {field.name: getattr(rule, field.name) for field in fields(rule) if field.init}
    return {name: value for name, value in vars(rule).items() if not name.startswith("_")}
