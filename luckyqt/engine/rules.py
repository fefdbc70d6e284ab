"""What a pay rule is: the classes that a plugin extends and the values that it returns."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields, is_dataclass
from inspect import cleandoc
from pathlib import Path
from typing import Any, ClassVar, TypeAlias

from luckyqt.engine.window import Cell, Line, Window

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
    """For a `WindowRule` or a feature, the cells to light. All, if left out."""
    staying: Sequence[int] = ()
    """For a `LineRule`, those of the lit reels whose symbols a cascade leaves."""


Payout = int | Pay | Sequence[Pay] | None


@dataclass(frozen=True, slots=True)
class Win:
    """One winning combination in a window."""

    rule: int
    """The index of the rule that pays it. The features follow on after the rules."""
    name: str
    credits: int
    """Credits for each unit bet, before any multiplier. Above 0."""
    cells: tuple[Cell, ...]
    payline: int | None = None
    """The index of its payline, if it has one."""
    staying: tuple[Cell, ...] = field(default=(), compare=False, repr=False)
    """Those of its cells that a cascade leaves."""


@dataclass(frozen=True, slots=True)
class Note:
    """One thing that a player needs to know, for the pays on screen and for Help."""

    text: str
    title: str = ""
    """A word or two, such as “Wild”."""
    symbols: Sequence[str] = ()
    """Those to picture beside it."""
    image: Path | None = None
    """A picture for a note that has no symbols."""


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
        return cls(run_name(symbol, count), credits, (symbol,) * count)

    @property
    def is_run(self) -> bool:
        return bool(self.symbols) and self.name == run_name(self.symbols[0], len(self.symbols))


class Part:
    """What rules and features share. To give one keys, make it a dataclass."""

    kind: ClassVar[str] = ""
    """The name by which a paytable file asks for it."""
    original_keys: ClassVar[tuple[str, ...] | None] = None
    """The keys of its first release. Any other stays out of a paytable's fingerprint while it has
    its default, so that adding one changes no fingerprint."""

    def describe(self) -> str:
        """What it does, for players. By default, the first paragraph of its docstring."""
        text = cleandoc(type(self).__doc__ or "")
        # A dataclass without a docstring is given its signature as one.
        if text.startswith(f"{type(self).__name__}("):
            return ""
        return " ".join(text.split("\n\n")[0].split())

    def help_notes(self, paytable: HostPaytable) -> Iterable[Note]:
        """The same with titles and pictures, and in several notes if need be."""
        return [Note(self.describe())]

    def named_symbols(self) -> Iterable[str]:
        """The symbols that the keys name. Each has to be on a reel."""
        return ()

    def check(self, paytable: HostPaytable) -> None:
        """Raise `PaytableError`, with a `Problem` for each key that does not fit `paytable`."""

    def prizes(self, paytable: HostPaytable) -> Iterable[Prize] | None:
        """The pays to show. Those of a `LineRule` are otherwise found by trying it out."""
        return None


class Rule(Part):
    """A pure function of the symbols and its keys. Extend `LineRule` or `WindowRule`, not this."""

    counts_as_scatter: ClassVar[bool] = False
    """A scatter sees the window as it landed, and waits for a cascade in which scatters stay."""


class LineRule(Rule, ABC):
    """A rule that is asked once for each payline."""

    @abstractmethod
    def pay(self, line: Line) -> Payout:
        """What these symbols, one for each reel from the left, pay for each unit bet."""


class WindowRule(Rule, ABC):
    """A rule that is asked once for each window."""

    @abstractmethod
    def pay(self, window: Window) -> Payout:
        """What the whole window pays for each unit bet, on top of `window.won`."""


RuleKinds = Mapping[str, type[LineRule | WindowRule]]


def run_name(symbol: str, count: int) -> str:
    return f"{count} × {symbol}"


def kind_of(part: Part) -> str:
    return part.kind or type(part).__name__


def keys_of(part: Part) -> dict[str, Any]:
    """The settings from which `part` can be built again."""
    if is_dataclass(part):
        return {key.name: getattr(part, key.name) for key in fields(part) if key.init}
    return {name: value for name, value in vars(part).items() if not name.startswith("_")}
