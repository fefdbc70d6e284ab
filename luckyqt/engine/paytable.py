"""A whole game: its strips, its rules and its look."""

import hashlib
import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Final

from luckyqt.engine.reel import Reel
from luckyqt.engine.rules import LineRule, WindowRule, keys_of, kind_of
from luckyqt.engine.validation import validate


@dataclass(frozen=True)
class SymbolArt:
    """How a symbol is shown. Without an `image` (SVG or PNG) it gets a generated tile."""

    label: str = ""
    image: Path | None = None


@dataclass(frozen=True, kw_only=True)
class Theme:
    """A machine's colours, each as `#rrggbb`."""

    cabinet: str = "#5c0f22"
    trim: str = "#f2c14e"
    reel: str = "#fffaf0"


@dataclass(frozen=True)
class FreeSpins:
    """Spins awarded by how many of `symbol` are in the window."""

    symbol: str
    awards: Mapping[int, int]
    multiplier: int = 1
    retrigger: bool = True
    reels: Sequence[Reel] = ()
    """The strips of the free spins. The base reels, if left out."""


class Paytable:
    """A game's definition. The arguments are the keys of a paytable file, with their defaults.

    Invariants: a paytable never changes, and is within the limits of the format. `symbols` has
    an entry with a label for every symbol on a reel.
    """

    def __init__(
        self,
        *,
        id: str,
        reels: Iterable[Reel | Iterable[str]],
        rules: Iterable[LineRule | WindowRule],
        name: str = "",
        description: str = "",
        cabinet: str = "reels",
        rows: int = 1,
        paylines: Iterable[Iterable[int]] | None = None,
        cost: int | None = None,
        max_bet: int = 3,
        starting_credits: int | None = None,
        result_patterns: Iterable[Iterable[int]] = (),
        symbols: Mapping[str, SymbolArt] | None = None,
        free_spins: FreeSpins | None = None,
        theme: Theme | None = None,
    ) -> None:
        """Precondition: the arguments meet the invariants, else `PaytableError` names the key."""
        self.id: Final = id
        self.name: Final = name or id
        self.description: Final = description
        self.cabinet: Final = cabinet
        self.reels: Final = tuple(reel if isinstance(reel, Reel) else Reel(reel) for reel in reels)
        self.rules: Final = tuple(rules)
        self.rows: Final = rows
        middle = [[rows // 2] * len(self.reels)]
        self.paylines: Final = tuple(map(tuple, middle if paylines is None else paylines))
        self.cost: Final = len(self.paylines) if cost is None else cost
        self.max_bet: Final = max_bet
        self.starting_credits: Final = (
            10 * self.cost if starting_credits is None else starting_credits
        )
        self.result_patterns: Final = tuple(map(tuple, result_patterns))
        self.free_spins: Final = free_spins
        self.free_reels: Final = tuple(free_spins.reels if free_spins else ()) or self.reels
        self.theme: Final = theme or Theme()
        art = dict(symbols or {})
        on_reels = (name for reel in self.reels + self.free_reels for name in reel.symbols)
        self.symbols: Final[Mapping[str, SymbolArt]] = {
            name: _labelled(name, art.get(name, SymbolArt())) for name in dict.fromkeys(on_reels)
        }
        validate(self)

    def __repr__(self) -> str:
        return f"<Paytable {self.id}>"

    @cached_property
    def fingerprint(self) -> str:
        """A digest of all that decides the odds, and of nothing that only changes the look."""
        free = self.free_spins
        facts = [
            [(reel.symbols, reel.weights) for reel in self.reels + self.free_reels],
            [self.rows, self.paylines, self.cost, self.result_patterns],
            [(kind_of(rule), keys_of(rule)) for rule in self.rules],
            free and [free.symbol, free.awards, free.multiplier, free.retrigger],
        ]
        return hashlib.sha256(json.dumps(_canonical(facts)).encode()).hexdigest()[:16]


def _labelled(name: str, art: SymbolArt) -> SymbolArt:
    return SymbolArt(str(art.label or name), art.image and Path(art.image))


def _canonical(value: object) -> object:
    """`value` as JSON that is the same in every process, whatever the order of its keys."""
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, Mapping):
        return _canonical(value.items())
    if isinstance(value, Sequence):
        return [_canonical(item) for item in value]
    if isinstance(value, Iterable):
        return sorted(map(_canonical, value), key=json.dumps)
    return _canonical(getattr(value, "__dict__", None) or str(value))
