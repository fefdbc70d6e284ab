"""The keys of a paytable file, with their types and defaults.

A required key has a default too, so that the rest can be checked without it.
"""

from dataclasses import dataclass, field
from typing import Any

from luckyqt.engine.paytable import Theme

FIRST_FORMAT = 1
"""What a file is if it does not say."""
NEWEST_FORMAT = 1
"""Every format up to this one is read."""

Strips = list[list[str | int]] | str


@dataclass
class SymbolKeys:
    label: str = ""
    image: str | None = None


@dataclass
class FreeSpinKeys:
    required = ("symbol", "awards")

    symbol: str = ""
    awards: dict[int, int] = field(default_factory=dict)
    multiplier: int = 1
    retrigger: bool = True
    reels: Strips | None = None
    weights: list[list[int]] | None = None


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
    weights: list[list[int]] | None = None
    rows: int = 1
    paylines: list[list[int]] | None = None
    cost: int | None = None
    max_bet: int = 3
    starting_credits: int | None = None
    result_patterns: list[list[int]] | str | None = None
    symbols: dict[str, SymbolKeys] = field(default_factory=dict)
    free_spins: FreeSpinKeys | None = None
    theme: Theme | None = None


@dataclass
class PatternFileKeys:
    patterns: list[list[int]]
