"""The keys of a paytable file, with their types and defaults.

A required key has a default too, so that the rest can be checked without it.
"""

from dataclasses import dataclass, field
from typing import Any

from luckyqt.engine.counted import CountBy
from luckyqt.engine.paytable import Buy, Theme
from luckyqt.formats.strips import TableKeys

FIRST_FORMAT = 1
"""What a file is if it does not say."""
NEWEST_FORMAT = 2
"""Every format up to this one is read."""

Strips = list[list[str | int]] | str | TableKeys
Weights = list[list[int]] | str | TableKeys


@dataclass
class SymbolKeys:
    label: str = ""
    image: str | None = None


@dataclass
class ThemeKeys:
    cabinet: str = Theme.cabinet
    trim: str = Theme.trim
    reel: str = Theme.reel
    backdrop: str | None = None


@dataclass
class FreeSpinKeys:
    required = ("symbol", "awards")

    symbol: str | list[str] = ""
    awards: dict[int, int] = field(default_factory=dict)
    multiplier: int = 1
    retrigger: bool = True
    reels: Strips | None = None
    weights: Weights | None = None
    on_reels: list[int] | None = None
    count: CountBy = "cells"
    retrigger_awards: dict[int, int] | None = None
    buy: Buy | None = None

    @property
    def symbols(self) -> list[str]:
        return [self.symbol] if isinstance(self.symbol, str) else self.symbol


@dataclass
class PaytableKeys:
    required = ("reels", "rules")

    reels: Strips | None = None
    rules: list[Any] | None = None
    format: int = FIRST_FORMAT
    id: str | None = None
    name: str = ""
    description: str = ""
    cabinet: str = "reels"
    weights: Weights | None = None
    rows: int = 1
    paylines: list[list[int]] | None = None
    cost: int | None = None
    max_bet: int = 3
    starting_credits: int | None = None
    result_patterns: list[list[int]] | str | None = None
    symbols: dict[str, SymbolKeys] = field(default_factory=dict)
    free_spins: FreeSpinKeys | None = None
    theme: ThemeKeys = field(default_factory=ThemeKeys)
    features: list[Any] = field(default_factory=list)
    max_win: int | None = None


@dataclass
class PatternFileKeys:
    patterns: list[list[int]]
