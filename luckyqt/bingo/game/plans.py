"""What is to be played: a game's stages, an evening's programme, and the host's settings."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from luckyqt.bingo.cards.bundled_patterns import find_pattern
from luckyqt.bingo.cards.patterns import Pattern
from luckyqt.bingo.cards.variants import CENTRE, COLUMNS, Variant
from luckyqt.bingo.errors import BingoError
from luckyqt.language import tr

MAX_STAGES = 6
MAX_GAMES = 100
LONGEST_TEXT = 80
"""Of a title, a game's name or a prize."""
RANGES = {
    "countdown": (0, 3_600),
    "interval": (0, 600),
    "max_players": (1, 5_000),
    "max_cards": (1, 6),
    "seats_per_address": (1, 5_000),
}
_PATTERNS_OF_VERSION_1 = ("line", "corners", "x", "coverall")


@dataclass(frozen=True)
class Stage:
    pattern: Pattern
    prize: str = ""


@dataclass(frozen=True)
class Plan:
    """One game. Its stages play on with the same balls and cards."""

    variant: Variant
    stages: tuple[Stage, ...]
    name: str = ""
    skip_unused: bool = False

    def __post_init__(self) -> None:
        if not 1 <= len(self.stages) <= MAX_STAGES:
            raise BingoError(tr("A game has 1 to {limit} stages.", limit=MAX_STAGES))

    @property
    def pattern_names(self) -> str:
        return ",".join(stage.pattern.name for stage in self.stages)

    @property
    def suits_version_1(self) -> bool:
        if self.variant != 75 or self.pattern_names not in _PATTERNS_OF_VERSION_1:
            return False
        # A file can give such a name to a pattern of its own.
        return self.stages[0].pattern.wins_as(find_pattern(self.pattern_names, 75))

    def with_patterns(self, instead: Mapping[Pattern, Pattern]) -> "Plan":
        stages = (Stage(instead.get(s.pattern, s.pattern), s.prize) for s in self.stages)
        return replace(self, stages=tuple(stages))

    def balls_in_use(self, stage: int = 0) -> list[int]:
        """Those that can be called from that stage on."""
        ways = (way for own in self.stages[stage:] for way in own.pattern.ways)
        free = {CENTRE} if self.variant == 75 else set()
        used = {column for way in ways for _, column in set(way) - free}
        return [
            ball
            for column, balls in enumerate(COLUMNS[self.variant])
            if column in used or not self.skip_unused
            for ball in balls
        ]


def plan_of(
    names: str = "line",
    variant: Variant = 75,
    own: Mapping[str, Pattern] = {},
    skip_unused: bool = False,
) -> Plan:
    """From the names of its stages' patterns, with commas between them."""
    stages = (Stage(find_pattern(name, variant, own)) for name in names.split(","))
    return Plan(variant, tuple(stages), skip_unused=skip_unused)


@dataclass(frozen=True)
class Programme:
    title: str = ""
    games: tuple[Plan, ...] = ()


@dataclass(frozen=True)
class HostSettings:
    countdown: float = 30.0
    interval: float = 6.0
    max_players: int = 100
    max_cards: int = 3
    seats_per_address: int = 4
    auto_mark: bool = True
    """Whether players may have their cards marked for them."""
    plan: Plan = field(default_factory=plan_of)
    """Of every game that no programme decides."""

    def __post_init__(self) -> None:
        for key, (minimum, maximum) in RANGES.items():
            if not minimum <= getattr(self, key) <= maximum:
                raise BingoError(
                    tr(
                        "{key} must be from {minimum} to {maximum:,}.",
                        key=key,
                        minimum=minimum,
                        maximum=maximum,
                    )
                )
